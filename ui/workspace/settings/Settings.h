#pragma once

#include <QVariant>

namespace tenscope::ui {

/// `QSettings` for the GUI thread. Writing them waits for the disk, for seconds if that is busy, so another thread does
/// it. A saved value can be read at once, and is written before the application ends.
QVariant savedSetting(const QString& key, const QVariant& fallback = {});
void saveSetting(const QString& key, const QVariant& value);

void waitForSettings();

} // namespace tenscope::ui
