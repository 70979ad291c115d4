#include "core/render/view/ViewEdits.h"
#include "ui/panels/TensorTabs.h"
#include "ui/shell/Inspector.h"
#include "ui/shell/Stage.h"
#include "ui/shell/Theme.h"
#include "ui/shell/Workbench.h"
#include "ui/shell/actions/Actions.h"
#include "ui/shell/actions/Conditions.h"
#include "ui/shell/dialogs/Dialogs.h"
#include "ui/workspace/document/DocumentTitles.h"
#include "ui/workspace/settings/Preferences.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>

namespace tenscope::ui {

// The menus that change what is shown: View, Go and Compare.

using namespace conditions;

void Actions::addViewMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&View"));
    for (int place = 0; place < Stage::kTabCount; ++place) {
        const auto tab = static_cast<Stage::Tab>(place);
        const auto applies = [tab](const Document& open) { return Stage::applies(tab, open); };
        add(menu, {Stage::titleOf(tab), Stage::helpOn(tab), {Qt::CTRL | digitKey(place)}, applies},
            [this, tab] { m_stage.open(tab); });
    }
    menu->addSeparator();
    add(menu, {tr("Zoom &In"), tr("Around the middle of the picture"), {Qt::Key_Plus, Qt::Key_Equal}, hasPicture},
        [this] { m_stage.zoom(2); });
    add(menu, {tr("Zoom &Out"), tr("Around the middle of the picture"), {Qt::Key_Minus}, hasPicture},
        [this] { m_stage.zoom(0.5); });
    add(menu, {tr("&Fit"), tr("Zoom out to all that is selected"), {Qt::Key_F}, always},
        [this] { document().setViewport({}); });
    add(menu, {tr("&Transpose"), tr("Swap the rows and the columns of the view"), {Qt::Key_T}, always},
        [this] { document().setView(transposed(document().view())); });
    menu->addSeparator();
    add(menu,
        {tr("&Colors and Overlays…"),
         tr("The color map, the scale, the profiles, and blocks or N:M groups over the picture"),
         {Qt::Key_C},
         always},
        [this] { m_stage.showColors(); });
    addPanelMenu(menu);
    QAction* numpy = add(menu, {tr("&NumPy Numbering"), tr("Count from 0, with half-open ranges")}, [this] {
        const Numbering other = userNumbering() == Numbering::NumPy ? Numbering::FromOne : Numbering::NumPy;
        saveNumbering(other);
        m_workspace.setNumbering(other);
    });
    numpy->setCheckable(true);
    numpy->setChecked(userNumbering() == Numbering::NumPy);
    addThemeMenu(menu);
}

void Actions::addPanelMenu(QMenu* parent)
{
    using enum Inspector::Panel;
    QMenu* menu = parent->addMenu(tr("Ins&pector"));
    for (const auto& [panel, key] : {std::pair{Generator, Qt::Key_1},
                                     {Trace, Qt::Key_2},
                                     {Overview, Qt::Key_4},
                                     {Statistics, Qt::Key_6},
                                     {Storage, Qt::Key_7},
                                     {Csr, Qt::Key_8}}) {
        const auto applies = [wanted = panel](const Document& open) { return Inspector::applies(wanted, open); };
        add(menu, {Inspector::titleOf(panel), Inspector::helpOn(panel), {Qt::ALT | key}, applies},
            [this, wanted = panel] { m_workbench.shownInspector().open(wanted); });
    }
    add(menu,
        {tr("Findings"),
         tr("Check for duplicates, empty slices and other likely mistakes"),
         {Qt::ALT | Qt::Key_5},
         always},
        [this] { m_workbench.shownInspector().openFindings(); });
    add(parent, {tr("Hide or &Show the Inspector"), tr("Give the picture the whole width"), {Qt::Key_F9}, always},
        [this] { m_workbench.toggleInspector(); });
}

void Actions::addThemeMenu(QMenu* parent)
{
    QMenu* menu = parent->addMenu(tr("T&heme"));
    auto* group = new QActionGroup(menu);
    for (const auto& [item, theme] :
         {std::pair{Item{tr("&System"), tr("Light or dark, as the desktop is")}, Theme::System},
          {{tr("&Light"), tr("Dark on white")}, Theme::Light},
          {{tr("&Dark"), tr("Light on black")}, Theme::Dark}}) {
        QAction* action = group->addAction(add(menu, item, [chosen = theme] {
            saveTheme(chosen);
            applyTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
    }
}

void Actions::addGoMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("G&o"));
    const auto canGoBack = [](const Document& open) { return open.viewHistory().canGoBack(); };
    const auto canGoForward = [](const Document& open) { return open.viewHistory().canGoForward(); };
    add(menu, {tr("&Back"), tr("Go to the view before this one"), {Qt::ALT | Qt::Key_Left}, canGoBack},
        [this] { document().goBack(); });
    add(menu, {tr("&Forward"), tr("Undo a Back"), {Qt::ALT | Qt::Key_Right}, canGoForward},
        [this] { document().goForward(); });
    add(menu, {tr("&Go to Cell…"), tr("Zoom to a cell, given its indices or labels"), {Qt::CTRL | Qt::Key_G}, always},
        [this] { askForCoordinate(&m_window, m_workspace); });
    const QString marks =
        tr("A difference, a broken N:M group, a NaN, a stored zero, or an absent cell of a dense tensor");
    add(menu, {tr("Next &Mark"), marks, {Qt::Key_M}, MarkFinder::hasMarks},
        [this] { m_workspace.marks().goTo(Direction::Forward); });
    add(menu, {tr("Previous Mark"), marks, {Qt::SHIFT | Qt::Key_M}, MarkFinder::hasMarks},
        [this] { m_workspace.marks().goTo(Direction::Backward); });
    menu->addSeparator();
    addSliceActions(menu);
    menu->addSeparator();
    addTensorActions(menu);
}

void Actions::addTensorActions(QMenu* menu)
{
    for (const int by : {1, -1}) {
        add(menu,
            {by > 0 ? tr("Next Tensor") : tr("Previous Tensor"),
             tr("In the order of the tabs"),
             {by > 0 ? QKeySequence(Qt::CTRL | Qt::Key_Tab) : QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_Backtab)},
             [this](const Document&) { return m_workspace.documents().size() > 1; }},
            [this, by] {
                const std::vector<Document*> all = m_workspace.documents();
                const auto place = std::ranges::find(all, m_workspace.current()) - all.begin();
                m_workspace.setCurrent(all.at((place + by + std::ssize(all)) % std::ssize(all)));
            });
    }
    constexpr int kWithKeys = 9;
    QMenu* tensors = menu->addMenu(tr("&Switch To"));
    m_workbench.tabs().addAction(tensors->menuAction());
    for (int place = 0; place < kWithKeys; ++place) {
        const auto exists = [this, place](const Document&) { return place < std::ssize(m_workspace.documents()); };
        add(tensors, {tr("Tensor &%1").arg(place + 1), tr("By the place of its tab"), {digitKey(place)}, exists},
            [this, place] { m_workspace.setCurrent(m_workspace.documents().at(place)); });
    }
    connect(tensors, &QMenu::aboutToShow, this, [this, tensors] {
        qDeleteAll(tensors->actions().mid(kWithKeys));
        const std::vector<Document*> all = m_workspace.documents();
        const QStringList titles = titlesOf(all).replaceInStrings(QStringLiteral("&"), QStringLiteral("&&"));
        for (int place = 0; place < kWithKeys; ++place) {
            tensors->actions().at(place)->setText(titles.value(place, tr("Tensor %1").arg(place + 1)));
        }
        for (int place = kWithKeys; place < titles.size(); ++place) {
            tensors->addAction(titles[place], all[place],
                               [this, document = all[place]] { m_workspace.setCurrent(document); });
        }
    });
}

void Actions::addSliceActions(QMenu* menu)
{
    // Other controls have their own use for the arrows and the space bar, so these work in the picture and its modes.
    const auto addToStage = [&](const Item& item, const std::function<void()>& run) {
        QAction* action = add(menu, item, run);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        m_stage.addAction(action);
    };
    const QString stepped = tr("Along the mode whose slider was used last");
    addToStage({tr("&Next Slice"), stepped, {Qt::Key_Right}, hasSlices},
               [this] { m_stepper.step(Direction::Forward); });
    addToStage({tr("&Previous Slice"), stepped, {Qt::Key_Left}, hasSlices},
               [this] { m_stepper.step(Direction::Backward); });
    addToStage({tr("Next Non-Empty Slice"), stepped, {Qt::SHIFT | Qt::Key_Right}, hasSlices},
               [this] { m_stepper.stepToNonEmpty(Direction::Forward); });
    addToStage({tr("Previous Non-Empty Slice"), stepped, {Qt::SHIFT | Qt::Key_Left}, hasSlices},
               [this] { m_stepper.stepToNonEmpty(Direction::Backward); });
    addToStage({tr("P&lay Slices"), tr("Show the slices one after the other, or stop"), {Qt::Key_Space}, hasSlices},
               [this] { m_stepper.togglePlaying(); });
    addToStage({tr("Next Page"), tr("Turn a page of the montage"), {Qt::Key_PageDown}, hasPages},
               [this] { document().turnPages(1); });
    addToStage({tr("Previous Page"), tr("Turn a page of the montage"), {Qt::Key_PageUp}, hasPages},
               [this] { document().turnPages(-1); });
}

void Actions::addCompareMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Compare"));
    const auto hasSeveral = [this](const Document&) { return m_workspace.documents().size() > 1; };
    add(menu,
        {tr("&Side by Side"),
         tr("Show all open tensors in a grid, or one again. Ctrl+click tabs to pick some."),
         {Qt::Key_G},
         hasSeveral},
        [this] {
            m_workspace.grid().isShown() ? m_workspace.grid().end() : m_workspace.grid().show(m_workspace.documents());
        });
    menu->addSeparator();
    Comparer& comparer = m_workspace.comparer();
    add(menu,
        {tr("Mark as &Reference"),
         tr("Compare each other tensor with this one, or stop doing so"),
         {Qt::Key_R},
         always},
        [&comparer] { comparer.toggle(); });
    add(menu, {tr("&Next Difference"), tr("Go to the next cell that differs"), {Qt::Key_D}, isCompared},
        [this] { m_workspace.marks().goTo(Direction::Forward, RareKind::Difference); });
    add(menu,
        {tr("&Previous Difference"), tr("Go to the cell before that differs"), {Qt::SHIFT | Qt::Key_D}, isCompared},
        [this] { m_workspace.marks().goTo(Direction::Backward, RareKind::Difference); });
    const auto isUnderWay = [&comparer](const Document& open) {
        return comparer.reference() != nullptr || open.recipe().reference;
    };
    add(menu, {tr("&End Comparison"), tr("Show each tensor on its own again"), {Qt::SHIFT | Qt::Key_R}, isUnderWay},
        [&comparer] { comparer.end(); });
}

} // namespace tenscope::ui
