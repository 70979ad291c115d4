#pragma once

#include <QDialog>
#include <QUrl>

class QListWidget;
class QTextBrowser;

namespace tenscope::ui {

/// The README and the pages that it lists, from the program's resources.
class Manual : public QDialog {
    Q_OBJECT

public:
    /// Raises the one that is open, if there is one.
    static void showFor(QWidget* window);

private:
    explicit Manual(QWidget* window);

    void follow(const QUrl& link);

    QListWidget* m_pages;
    QTextBrowser* m_text;
};

} // namespace tenscope::ui
