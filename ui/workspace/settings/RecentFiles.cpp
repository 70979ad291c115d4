#include "ui/workspace/settings/RecentFiles.h"

#include "ui/workspace/settings/Settings.h"

#include <QFileInfo>

namespace tenscope::ui {
namespace {

constexpr auto kRecentFilesKey = "recentFiles";
constexpr qsizetype kMostRecentFiles = 10;

} // namespace

QStringList RecentFiles::paths()
{
    return savedSetting(kRecentFilesKey).toStringList();
}

void RecentFiles::add(const QString& path)
{
    const QFileInfo file(path);
    if (!file.isFile()) {
        return;
    }
    QStringList list = paths();
    list.removeAll(file.absoluteFilePath());
    list.prepend(file.absoluteFilePath());
    saveSetting(kRecentFilesKey, list.mid(0, kMostRecentFiles));
    emit changed();
}

} // namespace tenscope::ui
