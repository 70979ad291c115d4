#pragma once

#include "ui/workspace/Workspace.h"

#include <QTabWidget>

namespace tenscope::ui {

class FindingsPanel;

/// The one panel beside the picture. It offers only the tabs that apply to the current tensor.
class Inspector : public QTabWidget {
    Q_OBJECT

public:
    enum class Panel : std::uint8_t { Generator, Trace, Overview, Statistics, Storage, Csr };

    explicit Inspector(Workspace& workspace);

    static QString titleOf(Panel panel);
    static QString helpOn(Panel panel);
    static bool applies(Panel panel, const Document& document);

    void open(Panel panel) { setCurrentIndex(static_cast<int>(panel)); }

    /// Opens the overview, and checks the tensor even if it is large.
    void openFindings();

private:
    void followDocument();

    Workspace& m_workspace;
    FindingsPanel* m_findings;
};

} // namespace tenscope::ui
