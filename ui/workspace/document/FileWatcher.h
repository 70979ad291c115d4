#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QMap>
#include <QTimer>

#include <filesystem>

namespace tenscope::ui {

/// Tells when files have changed and then stayed as they are for a moment. It survives editors that save by
/// replacing the file, and says nothing while a file is missing.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// Files that were not watched before count as unchanged.
    void watch(const std::vector<std::filesystem::path>& files);

signals:
    void changed();

private:
    using Stamps = QMap<QString, std::pair<QDateTime, qint64>>;

    void attach();
    void check();
    Stamps stamps() const;

    QStringList m_files;
    Stamps m_reported;
    Stamps m_lastSeen;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
};

} // namespace tenscope::ui
