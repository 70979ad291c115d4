#pragma once

#include "ui/shell/dialogs/ColumnGrid.h"
#include "ui/workspace/Workspace.h"

#include <QDialog>

class QComboBox;

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace tenscope::ui {

/// Changes how a file is read, and shows its first lines beside what they come to.
class ReadAsDialog : public QDialog {
    Q_OBJECT

public:
    ReadAsDialog(QWidget* window, Workspace& workspace, TensorFileSource source);

private:
    QLayout* makeForm();
    void connectColumns();
    TensorFileSource chosen() const;
    void tryChosen();
    void showMembers(const std::vector<Member>& members);
    void showOutcome(const QString& headline, const QString& details, bool good);

    TensorFileSource m_source;
    /// It holds the options that have no field of their own.
    ReadOptions m_others;
    ReadTrial m_trial;
    QTimer m_pause;
    QComboBox* m_format;
    QComboBox* m_member;
    QLineEdit* m_base;
    QLineEdit* m_value;
    QLineEdit* m_skip;
    QLineEdit* m_shape;
    QComboBox* m_header;
    QComboBox* m_labels;
    QComboBox* m_duplicates;
    QComboBox* m_gaps;
    QComboBox* m_dates;
    QLabel* m_memberName;
    QPlainTextEdit* m_lines;
    QPlainTextEdit* m_entries;
    ColumnGrid* m_columns = new ColumnGrid;
    QLabel* m_picture;
    QLabel* m_headline;
    QLabel* m_details;
    QPushButton* m_open = nullptr;
};

} // namespace tenscope::ui
