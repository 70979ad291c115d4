#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QGridLayout;

namespace tenscope::ui {

/// What the current generator's parameters ask for, against what came of it. It counts only while it is visible.
class TallyTable : public QWidget {
    Q_OBJECT

public:
    explicit TallyTable(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void request();
    void showTallies(const std::vector<Trace::Tally>& tallies);

    Workspace& m_workspace;
    QGridLayout* m_table;
};

} // namespace tenscope::ui
