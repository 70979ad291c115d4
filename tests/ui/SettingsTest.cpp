#include "ui/workspace/settings/Settings.h"

#include "tests/support/Registry.h"
#include "tests/window/WindowDriver.h"
#include "ui/shell/Inspector.h"
#include "ui/shell/Theme.h"
#include "ui/shell/dialogs/LabDialogs.h"
#include "ui/workspace/settings/Preferences.h"

#include <QDialog>
#include <QLineEdit>
#include <QLockFile>
#include <QSettings>
#include <QTest>

namespace tenscope::test {

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void areReadBackWhileTheirWritingWaits()
    {
        ui::saveSetting("kept", "old");
        ui::waitForSettings();
        QFile file(QSettings().fileName());
        QLockFile busy(file.fileName() + ".lock");
        QVERIFY(busy.lock());

        ui::saveSetting("changed", "first");
        ui::saveSetting("changed", "second");
        QCOMPARE(ui::savedSetting("changed").toString(), "second");
        QCOMPARE(ui::savedSetting("kept").toString(), "old");
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), "[General]\nkept=old\n");
        file.close();

        busy.unlock();
        ui::waitForSettings();
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), "[General]\nchanged=second\nkept=old\n");
    }

    void followWhatOthersSave()
    {
        QCOMPARE(ui::savedSetting("shared", 1).toInt(), 1);
        QSettings().setValue("shared", 2);
        QCOMPARE(ui::savedSetting("shared", 1).toInt(), 2);
    }

    void thoseOfTheFirstReleaseStillApply()
    {
        forgetSettings();
        const QSettings released(TENSCOPE_SOURCE_DIR "/tests/data/released/tenscope.conf", QSettings::IniFormat);
        QFile::remove(QSettings().fileName());
        QVERIFY(QFile::copy(released.fileName(), QSettings().fileName()));
        QCOMPARE(ui::savedTheme(), ui::Theme::Dark);
        QCOMPARE(ui::savedNumbering(), Numbering::NumPy);
        QCOMPARE(ui::RecentFiles::paths(), (QStringList{"/tmp/tensors/trips.csv", "/tmp/tensors/a.mtx"}));

        ui::Workspace workspace;
        ui::MainWindow window(workspace);
        QCOMPARE(window.height(), 620);
        // The inspector is as wide as the last of the three panes was.
        QDataStream panes(released.value("window/panes").toByteArray());
        qint32 skipped = 0;
        QList<int> widths;
        panes >> skipped >> skipped >> widths;
        QCOMPARE(widths.size(), 3);
        workspace.opener().generate(findGenerator("banded"));
        window.show();
        QTRY_COMPARE(window.findChild<ui::Inspector*>()->width(), widths.last());
        ui::askForCommand(&window, workspace);
        QStringList fields;
        for (const QLineEdit* field : window.findChild<QDialog*>()->findChildren<QLineEdit*>()) {
            fields << field->text();
        }
        QCOMPARE(fields, (QStringList{"sh script.sh {level=2} {seed}", "/tmp/tensors"}));
    }
};

TENSCOPE_TEST(SettingsTest);

} // namespace tenscope::test

#include "SettingsTest.moc"
