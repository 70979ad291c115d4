#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>

namespace tenscope::test {

/// The window's models keep the contract of QAbstractItemModel while their tensors change.
class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void everyModelPassesQtsTester()
    {
        forgetSettings();
        WindowDriver user;
        QSet<QByteArray> tested;
        for (const QAbstractItemView* view : user.window.findChildren<QAbstractItemView*>()) {
            if (QAbstractItemModel* model = view->model();
                model != nullptr && model->inherits("QAbstractTableModel") && !view->inherits("QHeaderView")) {
                new QAbstractItemModelTester(model, model);
                tested << model->metaObject()->className();
            }
        }
        QVERIFY(tested.contains("tenscope::ui::SliceModel") && tested.contains("tenscope::ui::EntryModel"));

        const Scratch scratch;
        user.answerDialog(Qt::Key_O, scratch.write("a.tns", "1 1 1 1\n2 3 2 5\n4 2 2 0\n"));
        for (const char* step : {"map 2 * v", "cast complex", "select 3 2", "reduce sum 1", "erase :"}) {
            user.document().addStep(step);
            user.settle();
            user.openTab("Table");
            user.openTab("Entries");
        }
        QCOMPARE(user.find<QAbstractItemView>("Entries")->model()->rowCount(), 0);
        user.workspace.close(&user.document());
        user.settle();
    }
};

TENSCOPE_TEST(ModelsTest);

} // namespace tenscope::test

#include "ModelsTest.moc"
