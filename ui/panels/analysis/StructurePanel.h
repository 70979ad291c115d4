#pragma once

#include "core/recipe/Highlights.h"
#include "ui/panels/analysis/OverviewSection.h"

namespace tenscope::ui {

/// What stands out in the current tensor's pattern, each with a way to see it, and the figures of its structure.
class StructurePanel : public OverviewSection {
    Q_OBJECT

public:
    explicit StructurePanel(Workspace& workspace);

private:
    Answering answer(const LoadedTensor& loaded) override;
    QLayout* rowFor(const Highlight& highlight);
    void follow(const Highlight& highlight);
};

} // namespace tenscope::ui
