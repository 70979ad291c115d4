#include "ui/panels/lab/TracePanel.h"

#include "ui/figure/QtText.h"
#include "ui/panels/lab/TallyTable.h"
#include "ui/widgets/Widgets.h"

#include <QCheckBox>
#include <QGridLayout>

namespace tenscope::ui {
namespace {

const std::vector<std::string> kFiberSteps{"fibers"};

} // namespace

TracePanel::TracePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace),
      m_fibers(checkBox(tr("one row per fiber"), tr("Stack the last-mode fibers that have entries"))),
      m_story(plainLabel())
{
    const std::array helps{tr("Where the clusters lie, and one standard deviation around that"),
                           tr("Points that fell beyond an edge and were moved onto it"),
                           tr("Cells that were written more than once"),
                           tr("Cells that ended as 0, and so are not stored")};
    auto* choices = new QGridLayout;
    for (int place = 0; const auto& [name, overlay] : kOverlays) {
        QCheckBox* box = m_overlays.emplace_back(checkBox(toQt(name), helps[place]));
        choices->addWidget(box, place / 2, place % 2);
        ++place;
        connect(box, &QCheckBox::clicked, this, [this, chosen = overlay] {
            View view = m_workspace.current()->view();
            if (view.overlays.erase(chosen) == 0) {
                view.overlays.insert(chosen);
            }
            m_workspace.current()->setView(view);
        });
    }
    choices->addWidget(m_fibers, 2, 0, 1, 2);
    m_story->setObjectName(QStringLiteral("story"));
    m_story->setWordWrap(true);
    m_story->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 10, 12, 8);
    column->setSpacing(14);
    column->addLayout(choices);
    column->addWidget(new TallyTable(workspace));
    column->addWidget(m_story);
    column->addStretch();

    connect(m_fibers, &QCheckBox::clicked, this, [this](bool stacked) {
        m_workspace.current()->setSteps(stacked ? kFiberSteps : std::vector<std::string>());
    });
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        m_workspace.jobs().stop({this, Lane::Purpose::Search});
        m_cell.clear();
    });
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &TracePanel::refreshChoices);
    connect(&workspace.shown(), &DocumentSignals::tensorChanged, this, &TracePanel::requestAnswers);
    connect(&workspace.cursor(), &CellCursor::cellsPicked, this, &TracePanel::pick);
}

void TracePanel::showEvent(QShowEvent* /*event*/)
{
    requestAnswers();
}

std::shared_ptr<const Trace> TracePanel::trace() const
{
    return m_workspace.current() != nullptr ? m_workspace.current()->loadedInput().source->trace() : nullptr;
}

void TracePanel::refreshChoices()
{
    if (m_workspace.current() == nullptr) {
        return;
    }
    const Recipe& recipe = m_workspace.current()->recipe();
    m_fibers->setChecked(recipe.input.steps == kFiberSteps);
    m_fibers->setEnabled(recipe.input.steps.empty() || m_fibers->isChecked());
    for (std::size_t i = 0; i < m_overlays.size(); ++i) {
        m_overlays[i]->setChecked(recipe.view.overlays.contains(kOverlays[i].value));
        m_overlays[i]->setEnabled(recipe.input.steps.empty());
    }
}

void TracePanel::pick(const Selection& cells)
{
    const auto& steps = m_workspace.current()->loadedInput().steps;
    m_cell.clear();
    if ((steps.empty() || steps == kFiberSteps) &&
        std::ranges::all_of(cells, [](IndexRange range) { return range.size() == 1; })) {
        m_cell = m_workspace.current()->tensor().originOf(cornerOf(cells));
    }
    requestAnswers();
}

void TracePanel::requestAnswers()
{
    const auto explainer = isVisible() ? trace() : nullptr;
    if (!explainer) {
        return;
    }
    const auto fail = m_workspace.messages().reporter();

    const Shape shape = m_workspace.current()->loadedInput().source.tuning().shape.value_or(Shape());
    const bool inside = std::ranges::equal(m_cell, shape.sizes(), std::less());
    const auto tell = [this, explainer, inside, cell = m_cell](const JobContext& context) {
        QStringList lines{inside ? tr("Cell %1").arg(toQt(formatCoordinate(cell)))
                                 : tr("Click a cell to see how the generator came to it. Slice and zoom first, until "
                                      "the picture shows single cells.")};
        if (inside) {
            std::ranges::transform(explainer->story(cell, context), std::back_inserter(lines), toQt);
        }
        context.deliver([this, lines] { m_story->setText(lines.join(u'\n')); });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Search},
                              {tr("Replaying the draws"), Job::Earlier::Stop, tell, fail});
}

} // namespace tenscope::ui
