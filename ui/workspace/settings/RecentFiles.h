#pragma once

#include <QObject>
#include <QStringList>

namespace tenscope::ui {

/// The files that were last opened, kept in the settings.
class RecentFiles : public QObject {
    Q_OBJECT

public:
    /// Absolute, the newest first.
    static QStringList paths();

    /// Pipes and devices cannot be opened again, and are left out.
    void add(const QString& path);

signals:
    void changed();
};

} // namespace tenscope::ui
