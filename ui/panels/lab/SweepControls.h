#pragma once

#include "core/lab/Sweep.h"
#include "ui/workspace/Workspace.h"

#include <QComboBox>

namespace tenscope::ui {

class ValueEdit;

/// The one or two keys of a sweep, and their values. Choosing a key offers values that span its slider.
class SweepControls : public QWidget {
    Q_OBJECT

public:
    /// `sizeKey` is offered for the size of the modes that are not locked.
    SweepControls(Workspace& workspace, std::string_view sizeKey);

signals:
    void axesChanged(const std::vector<SweepAxis>& axes);
    void tableRequested();

private:
    struct AxisRow {
        QComboBox* key = nullptr;
        ValueEdit* field = nullptr;
        std::string values;
    };

    void refreshKeys();
    void offerValues(AxisRow& row, std::size_t count);
    void announce();

    Workspace& m_workspace;
    std::string m_sizeKey;
    QStringList m_keys;
    std::array<AxisRow, 2> m_rows;
};

} // namespace tenscope::ui
