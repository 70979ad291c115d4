#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QAbstractItemModel;
class QHBoxLayout;
class QLabel;
class QTableView;

namespace tenscope::ui {

/// A table under a line of text and controls. It is kept up to date only while it is visible, and Ctrl+C copies from
/// it.
class TablePage : public QWidget {
    Q_OBJECT

protected:
    TablePage(Workspace& workspace, const QString& name);

    /// Called for each change while the page is visible, and when it appears. There is a current document.
    virtual void request(const Document& document) = 0;
    virtual void clear() = 0;
    virtual void copy() = 0;

    void submit(std::function<void(const JobContext&)> work);
    void setCaption(const QString& text);
    void addControl(QWidget* control);
    Workspace& workspace() const { return m_workspace; }
    QTableView& table() const { return *m_table; }

    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void requestIfVisible();

    Workspace& m_workspace;
    QLabel* m_caption;
    QHBoxLayout* m_controls;
    QTableView* m_table;
};

} // namespace tenscope::ui
