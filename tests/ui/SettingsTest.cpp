#include "ui/workspace/settings/Settings.h"

#include "tests/support/Registry.h"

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
};

TENSCOPE_TEST(SettingsTest);

} // namespace tenscope::test

#include "SettingsTest.moc"
