#include "ui/workspace/document/FileWatcher.h"

#include "ui/figure/QtText.h"

#include <QFileInfo>

#include <utility>

namespace tenscope::ui {

FileWatcher::FileWatcher()
{
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(120);
    // The timer is not started anew, or a busy neighbor in the folder could put the check off for ever.
    const auto stir = [this] {
        if (!m_quiet.isActive()) {
            m_lastSeen = stamps();
            m_quiet.start();
        }
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, stir);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, stir);
    connect(&m_quiet, &QTimer::timeout, this, &FileWatcher::check);
}

void FileWatcher::watch(const std::vector<std::filesystem::path>& files)
{
    QStringList names;
    for (const auto& file : files) {
        if (const QFileInfo info(fromPath(file)); info.isFile() || !info.exists()) {
            names.append(info.absoluteFilePath());
        }
    }
    if (names != m_files) {
        m_files = names;
        attach();
        m_reported = stamps();
    }
}

void FileWatcher::attach()
{
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty()) {
        m_watcher.removePaths(old);
    }
    for (const QString& file : m_files) {
        m_watcher.addPaths({file, QFileInfo(file).path()});
    }
}

void FileWatcher::check()
{
    attach();
    const Stamps now = stamps();
    if (std::exchange(m_lastSeen, now) != now) {
        m_quiet.start();
    } else if (now.size() == m_files.size() && std::exchange(m_reported, now) != now) {
        emit changed();
    }
}

FileWatcher::Stamps FileWatcher::stamps() const
{
    Stamps result;
    for (const QString& file : m_files) {
        if (const QFileInfo info(file); info.isFile()) {
            result.insert(file, {info.lastModified(), info.size()});
        }
    }
    return result;
}

} // namespace tenscope::ui
