#include "ui/panels/lab/BiasControls.h"

#include "core/lab/bias/Bias.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QHBoxLayout>

namespace tenscope::ui {

BiasControls::BiasControls(Workspace& workspace)
{
    auto* seeds = new ValueEdit(workspace, tr("seeds"), [this](const std::string& text) {
        emit seedsChanged(trimmed(text).empty() ? std::nullopt : std::optional(BiasStudy::parseSeeds(text)));
    });
    seeds->setPlaceholderText(tr("automatic"));
    seeds->setToolTip(tr("More seeds show fainter faults"));
    seeds->setFixedWidth(90);
    auto* expected = new ValueEdit(workspace, tr("expect"), [this](const std::string& text) {
        emit expectedChanged(trimmed(text).empty() ? std::nullopt : std::optional(ExpectedCount::parse(text)));
    });
    expected->setPlaceholderText(tr("nnz=500 or density=0.01"));
    expected->setToolTip(tr("How many entries the generator was asked for"));
    expected->setFixedWidth(180);
    QLabel* hint = plainLabel(tr("With another tensor as the reference, this judges a port."), "faint");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(17, 6, 12, 6);
    row->setSpacing(8);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{plainLabel(tr("seeds")), seeds, plainLabel(tr("expect")), expected}) {
        row->addWidget(widget);
    }
    row->addWidget(hint, 1);
}

} // namespace tenscope::ui
