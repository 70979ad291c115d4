#pragma once

#include "core/lab/bias/CountTests.h"
#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace tenscope::ui {

/// The number of seeds of a study of bias, and the entry count that it expects.
class BiasControls : public QWidget {
    Q_OBJECT

public:
    explicit BiasControls(Workspace& workspace);

signals:
    void seedsChanged(std::optional<std::size_t> seeds);
    void expectedChanged(std::optional<ExpectedCount> expected);
};

} // namespace tenscope::ui
