#include "ui/workspace/settings/Settings.h"

#include "tests/support/Registry.h"
#include "tests/window/WindowDriver.h"
#include "ui/shell/LabDialogs.h"
#include "ui/shell/Theme.h"
#include "ui/shell/Workbench.h"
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
        QCOMPARE(window.findChild<ui::Workbench*>()->saveState(), released.value("window/panes").toByteArray());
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
