#pragma once

#include "core/analysis/Check.h"
#include "ui/panels/analysis/LazyPanel.h"

class QVBoxLayout;

namespace tenscope::ui {

/// What `check` finds in the current tensor. Each finding can be shown, and mended where a step does that.
class FindingsPanel : public LazyPanel {
    Q_OBJECT

public:
    explicit FindingsPanel(Workspace& workspace);

    /// Otherwise a large tensor is checked only when the user asks.
    void checkWhateverTheSize();

private:
    Answering prepare(const Question& question) override;
    void showMessage(const QString& text) override;
    void showContent(const std::function<void(QVBoxLayout*)>& fill);
    void showFindings(const std::vector<CheckFinding>& findings, bool shapeInferred);
    QLayout* buttonsFor(const CheckFinding& finding);

    QWidget* m_content = nullptr;
    bool m_checksLarge = false;
};

} // namespace tenscope::ui
