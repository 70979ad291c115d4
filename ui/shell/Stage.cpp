#include "ui/shell/Stage.h"

#include "core/render/view/ViewEdits.h"
#include "ui/canvas/BiasView.h"
#include "ui/canvas/Canvas.h"
#include "ui/canvas/SceneCanvas.h"
#include "ui/canvas/SweepView.h"
#include "ui/figure/QtText.h"
#include "ui/panels/CompareBar.h"
#include "ui/panels/StreamBar.h"
#include "ui/panels/lab/SweepControls.h"
#include "ui/panels/modes/ModePanel.h"
#include "ui/shell/Dialogs.h"
#include "ui/tables/EntryTable.h"
#include "ui/tables/SliceTable.h"
#include "ui/widgets/OptionControls.h"
#include "ui/widgets/Widgets.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace tenscope::ui {
namespace {

const LayoutKind& layoutOf(Stage::Tab tab)
{
    return kLayouts[static_cast<std::size_t>(tab)];
}

int placeAfterLayouts(Stage::Tab tab)
{
    return static_cast<int>(tab) - static_cast<int>(Stage::Tab::Table);
}

} // namespace

Stage::Stage(Workspace& workspace, SliceStepper& stepper)
    : m_workspace(workspace), m_tabs(new QTabBar), m_pages(new QStackedWidget), m_canvas(new Canvas(workspace)),
      m_sceneCanvas(new SceneCanvas(workspace)), m_modes(new ModePanel(workspace, stepper)), m_paging(new QWidget),

      m_back(glyphButton(Glyph::Back, tr("Back"))), m_forward(glyphButton(Glyph::Forward, tr("Forward")))
{
    auto* cells = new SliceTable(workspace);
    for (QWidget* page : std::initializer_list<QWidget*>{m_canvas, m_sceneCanvas, cells, new EntryTable(workspace),
                                                         new BiasView(workspace), makeSweepPage()}) {
        m_pages->addWidget(page);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(makeTopRow());
    column->addWidget(ruleLine());
    column->addWidget(new CompareBar(workspace));
    column->addWidget(new StreamBar(workspace));
    column->addWidget(stacked(m_pages, m_modes, m_pages), 1);

    connect(cells, &SliceTable::exportRequested, this,
            [this](const auto& text) { askToSaveTable(window(), m_workspace, text); });
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &Stage::refresh);
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, &Stage::refresh);
    connect(&workspace.cursor(), &CellCursor::wentTo, this, [this](const std::vector<Index>& cell) {
        if (m_otherTab != Tab::Table || cell.empty()) {
            open(static_cast<Tab>(Layout::Single));
            if (!cell.empty()) {
                m_canvas->pointAt(cell);
            }
        }
    });
}

QString Stage::titleOf(Tab tab)
{
    return tab < Tab::Table ? toQt(layoutOf(tab).title)
                            : QStringList{tr("Table"), tr("Entries"), tr("Bias"), tr("Sweep")}[placeAfterLayouts(tab)];
}

QString Stage::helpOn(Tab tab)
{
    return tab < Tab::Table ? toQt(layoutOf(tab).help)
                            : QStringList{tr("The current slice, cell by cell"), tr("The entries in view, as a list"),
                                          tr("What many seeds leave empty or pile up"),
                                          tr("One or two parameters varied, side by side")}[placeAfterLayouts(tab)];
}

bool Stage::applies(Tab tab, const Document& document)
{
    if (tab < Tab::Table) {
        return document.tensor().order() >= layoutOf(tab).leastOrder;
    }
    return tab <= Tab::Entries ? !document.loaded().report.streamed : document.recipe().input.source.isTunable();
}

QLayout* Stage::makeTopRow()
{
    m_tabs->setAccessibleName(tr("What is shown"));
    m_tabs->setFocusPolicy(Qt::TabFocus);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    for (int tab = 0; tab < kTabCount; ++tab) {
        m_tabs->setTabToolTip(m_tabs->addTab(titleOf(static_cast<Tab>(tab))), helpOn(static_cast<Tab>(tab)));
    }
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) { open(static_cast<Tab>(tab)); });

    auto* paging = new QHBoxLayout(m_paging);
    paging->setContentsMargins(0, 0, 12, 0);
    paging->setSpacing(4);

    (new OptionControls(Option::Place::Pages, m_workspace, this))->addTo(paging);
    for (const int pages : {-1, 1}) {
        QToolButton* turn = textButton(pages < 0 ? tr("‹ page") : tr("page ›"),
                                       tr("Or turn the wheel, or press Page Up and Page Down"));
        paging->addWidget(turn);
        connect(turn, &QToolButton::clicked, this, [this, pages] { m_sceneCanvas->turnPages(pages); });
    }

    connect(m_back, &QToolButton::clicked, this, [this] { m_workspace.current()->goBack(); });
    connect(m_forward, &QToolButton::clicked, this, [this] { m_workspace.current()->goForward(); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(12, 0, 8, 0);
    row->addWidget(m_tabs);
    row->addStretch();
    row->addWidget(m_paging);
    row->addWidget(m_back);
    row->addWidget(m_forward);
    return row;
}

QWidget* Stage::makeSweepPage()
{
    // The controls come first, so that they hear of another generator before the view tries its old keys on it.
    auto* controls = new SweepControls(m_workspace, SweepView::kSizeKey);
    auto* view = new SweepView(m_workspace);
    connect(controls, &SweepControls::axesChanged, view, &SweepView::setAxes);
    connect(controls, &SweepControls::tableRequested, this, [this, view] {
        if (view->sheet() != nullptr) {
            askToSaveTable(window(), m_workspace, [csv = sheetAsCsv(*view->sheet())](const Context&) { return csv; });
        }
    });
    return stacked(view, controls, view);
}

void Stage::open(Tab tab)
{
    Document* document = m_workspace.current();
    if (document == nullptr) {
        return;
    }
    m_otherTab = tab >= Tab::Table ? std::optional(tab) : std::nullopt;
    if (!m_otherTab) {
        document->setView(withLayout(document->view(), layoutOf(tab).value));
    }
    refresh();
    if (!m_tabs->hasFocus()) {
        focusPage();
    }
}

void Stage::focusPage()
{
    m_pages->currentWidget()->setFocus();
}

void Stage::refresh()
{
    const Document* document = m_workspace.current();
    if (document == nullptr) {
        return;
    }
    if (m_otherTab && !applies(*m_otherTab, *document)) {
        m_otherTab.reset();
    }
    const Arrangement arrangement = document->view().arrangement;
    const Tab current = m_otherTab.value_or(static_cast<Tab>(arrangement.layout));
    const QSignalBlocker quiet(m_tabs);
    for (int tab = 0; tab < kTabCount; ++tab) {
        if (const bool wanted = applies(static_cast<Tab>(tab), *document); m_tabs->isTabVisible(tab) != wanted) {
            m_tabs->setTabVisible(tab, wanted);
            m_tabs->updateGeometry();
        }
    }
    m_tabs->setCurrentIndex(static_cast<int>(current));

    // Until the new layout's first picture is there, the last one stays up. The layouts share two pages.
    const bool hadFocus = m_pages->currentWidget()->hasFocus();
    m_pages->setCurrentIndex(m_otherTab ? 2 + placeAfterLayouts(current)
                                        : int{document->scene() && !document->scene()->isOnePlot()});
    if (hadFocus) {
        focusPage();
    }
    m_modes->setVisible(current <= Tab::Entries);
    m_paging->setVisible(!m_otherTab && arrangement.kind().hasPages);

    m_back->setEnabled(document->viewHistory().canGoBack());
    m_forward->setEnabled(document->viewHistory().canGoForward());
    // Behind a table, the picture keeps up, since the modes' histograms follow it.
    if (current == Tab::Table || current == Tab::Entries) {
        m_workspace.setSurface({m_pages->size(), devicePixelRatioF(), backgroundOf(palette())});
    }
}

std::optional<Picture> Stage::study() const
{
    for (const StudyView* study : findChildren<StudyView*>()) {
        if (study->isVisible()) {
            return study->picture();
        }
    }
    return std::nullopt;
}

} // namespace tenscope::ui
