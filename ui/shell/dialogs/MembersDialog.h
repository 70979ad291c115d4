#pragma once

#include "ui/workspace/MemberModel.h"
#include "ui/workspace/Workspace.h"

#include <QDialog>
#include <QSortFilterProxyModel>

namespace tenscope::ui {

/// An overview of the arrays in a file or a folder. A click opens one, and the overview stays for the next.
class MembersDialog : public QDialog {
    Q_OBJECT

public:
    MembersDialog(QWidget* window, Workspace& workspace, const TensorFileSource& file);

private:
    QWidget* makeTable();
    /// The model's rows that pass the filter, in the order shown.
    std::vector<int> shownRows() const;
    void askToExport();

    Workspace& m_workspace;
    QString m_name;
    MemberModel m_members;
    QSortFilterProxyModel m_shown;
};

} // namespace tenscope::ui
