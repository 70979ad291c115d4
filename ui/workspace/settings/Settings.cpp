#include "ui/workspace/settings/Settings.h"

#include <QCoreApplication>
#include <QSettings>
#include <QThreadPool>

namespace tenscope::ui {
namespace {

struct SettingsStore {
    SettingsStore()
    {
        writer.setMaxThreadCount(1);
        qAddPostRoutine(waitForSettings);
    }

    /// Takes up what other windows have saved, except during a write, when `QSettings` would make a reader wait too.
    QVariantHash& current()
    {
        if (writer.waitForDone(0)) {
            const QSettings settings;
            values.clear();
            for (const QString& key : settings.allKeys()) {
                values.insert(key, settings.value(key));
            }
        }
        return values;
    }

    QVariantHash values;
    QThreadPool writer;
};

SettingsStore& settingsStore()
{
    static SettingsStore store;
    return store;
}

} // namespace

QVariant savedSetting(const QString& key, const QVariant& fallback)
{
    return settingsStore().current().value(key, fallback);
}

void saveSetting(const QString& key, const QVariant& value)
{
    settingsStore().current().insert(key, value);
    settingsStore().writer.start([key, value] { QSettings().setValue(key, value); });
}

void waitForSettings()
{
    settingsStore().writer.waitForDone();
}

} // namespace tenscope::ui
