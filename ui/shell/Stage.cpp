#include "ui/shell/Stage.h"

#include "core/render/view/ViewEdits.h"
#include "ui/canvas/BiasView.h"
#include "ui/canvas/Canvas.h"
#include "ui/canvas/GridCanvas.h"
#include "ui/canvas/LegendInput.h"
#include "ui/canvas/OrderingsView.h"
#include "ui/canvas/SceneCanvas.h"
#include "ui/canvas/SweepView.h"
#include "ui/figure/QtText.h"
#include "ui/panels/ColorPanel.h"
#include "ui/panels/CompareBar.h"
#include "ui/panels/StreamBar.h"
#include "ui/panels/TimelineBar.h"
#include "ui/panels/lab/BiasControls.h"
#include "ui/panels/lab/SweepControls.h"
#include "ui/shell/dialogs/Dialogs.h"
#include "ui/tables/EntryTable.h"
#include "ui/tables/SliceTable.h"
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

QWidget* makeBiasPage(Workspace& workspace)
{
    auto* controls = new BiasControls(workspace);
    auto* view = new BiasView(workspace);
    QObject::connect(controls, &BiasControls::seedsChanged, view, &BiasView::setSeeds);
    QObject::connect(controls, &BiasControls::expectedChanged, view, &BiasView::setExpected);
    return stacked(view, controls, view);
}

} // namespace

Stage::Stage(Workspace& workspace)
    : m_workspace(workspace), m_tabs(new QTabBar), m_pages(new QStackedWidget), m_canvas(new Canvas(workspace)),
      m_sceneCanvas(new SceneCanvas(workspace)), m_gridCanvas(new GridCanvas(workspace)),

      m_back(glyphButton(Glyph::Back, tr("Back"))), m_forward(glyphButton(Glyph::Forward, tr("Forward"))),
      m_colors(glyphButton(Glyph::Colors, tr("Colors and overlays (C)"))), m_header(makeHeader())
{
    auto* cells = new SliceTable(workspace);
    for (QWidget* page :
         std::initializer_list<QWidget*>{m_canvas, m_sceneCanvas, m_gridCanvas, cells, new EntryTable(workspace),
                                         makeBiasPage(workspace), makeSweepPage(), new OrderingsView(workspace)}) {
        m_pages->addWidget(page);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);

    column->addWidget(new CompareBar(workspace));
    column->addWidget(new StreamBar(workspace));
    column->addWidget(m_pages, 1);
    auto* timeline = new TimelineBar(workspace);
    column->addWidget(timeline);
    connect(timeline, &TimelineBar::animationRequested, this, [this] { askToSaveVersions(window(), m_workspace); });

    const auto ownScene = [&workspace] { return workspace.current()->scene(); };
    connectLegend(m_canvas, ownScene);
    connectLegend(m_sceneCanvas, ownScene);
    connectLegend(m_gridCanvas, [&workspace] { return workspace.grid().scene(); });
    connect(&workspace, &Workspace::documentsChanged, this, &Stage::refresh);
    // What is opened shows its picture first, and does not start a search through all orderings.
    connect(&workspace, &Workspace::firstLoadEnded, this, [this](const Document* document) {
        if (m_otherTab == Tab::Orderings && document->loaded().tensor && document != m_workspace.current()) {
            m_otherTab.reset();
        }
    });
    connect(&workspace.grid(), &TensorGrid::membersChanged, this, [this] {
        m_otherTab = m_workspace.grid().isShown() ? std::nullopt : m_otherTab;
        refresh();
    });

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
                            : QStringList{tr("Table"), tr("Entries"), tr("Bias"), tr("Sweep"),
                                          tr("Orderings")}[placeAfterLayouts(tab)];
}

QString Stage::helpOn(Tab tab)
{
    return tab < Tab::Table
               ? toQt(layoutOf(tab).help)
               : QStringList{tr("The current slice, cell by cell"), tr("The entries in view, as a list"),
                             tr("Run many seeds, and name the faults that they show"),
                             tr("One or two parameters varied, side by side"),
                             tr("Try every ordering that suits the tensor, side by side")}[placeAfterLayouts(tab)];
}

bool Stage::applies(Tab tab, const Document& document)
{
    if (tab < Tab::Table) {
        return document.tensor().order() >= layoutOf(tab).leastOrder;
    }
    return tab <= Tab::Entries || tab == Tab::Orderings ? !document.loaded().report.streamed
                                                        : document.recipe().input.source.isTunable();
}

void Stage::connectLegend(QWidget* canvas, const std::function<ScenePtr()>& scene)
{
    auto* input = new LegendInput(m_workspace, canvas, scene);
    connect(input, &LegendInput::colorsRequested, this, [this, canvas](const QRect& bar) {
        (new ColorPanel(m_workspace))->showBeside(canvas, bar, Qt::RightEdge);
    });
    if (canvas == m_gridCanvas) {
        connect(input, &LegendInput::pressed, m_gridCanvas, &GridCanvas::pick);
    }
}

void Stage::showColors()
{
    (new ColorPanel(m_workspace))->showBeside(m_colors, m_colors->rect(), Qt::BottomEdge);
}

void Stage::zoom(double factor)
{
    m_workspace.grid().isShown() ? m_gridCanvas->zoom(factor) : m_canvas->zoom(factor);
}

QWidget* Stage::makeHeader()
{
    m_tabs->setAccessibleName(tr("What is shown"));
    m_tabs->setFocusPolicy(Qt::TabFocus);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    for (int tab = 0; tab < kTabCount; ++tab) {
        m_tabs->setTabToolTip(m_tabs->addTab(titleOf(static_cast<Tab>(tab))), helpOn(static_cast<Tab>(tab)));
    }
    m_back->setToolTip(tr("Back to the view before (Alt+Left)"));
    m_forward->setToolTip(tr("Forward again (Alt+Right)"));
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) { open(static_cast<Tab>(tab)); });
    connect(m_back, &QToolButton::clicked, this, [this] { m_workspace.current()->goBack(); });
    connect(m_forward, &QToolButton::clicked, this, [this] { m_workspace.current()->goForward(); });
    connect(m_colors, &QToolButton::clicked, this, &Stage::showColors);

    auto* header = new QWidget;
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(2);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_tabs, m_back, m_forward, m_colors}) {
        row->addWidget(widget);
    }
    return header;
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

    // Until the new layout's first picture is there, the last one stays up. The layouts share two pages, and the grid
    // has the third.
    const bool hadFocus = m_pages->currentWidget()->hasFocus();
    const int ofPictures = m_workspace.grid().isShown() ? 2 : int{document->scene() && !document->scene()->isOnePlot()};
    m_pages->setCurrentIndex(m_otherTab ? 3 + placeAfterLayouts(current) : ofPictures);
    if (hadFocus) {
        focusPage();
    }

    m_back->setEnabled(document->viewHistory().canGoBack());
    m_forward->setEnabled(document->viewHistory().canGoForward());
    // Behind a table, the picture keeps up, since the modes' histograms follow it.
    if (current == Tab::Table || current == Tab::Entries) {
        m_workspace.setSurface(surfaceOf(*m_pages));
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

std::optional<Sweep> Stage::playableSweep() const
{
    const auto* view = findChild<SweepView*>();
    return view->isVisible() ? view->playable() : std::nullopt;
}

} // namespace tenscope::ui
