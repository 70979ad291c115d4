#include "ui/shell/Actions.h"

#include "core/lab/TacoFolder.h"
#include "core/render/view/ViewEdits.h"
#include "ui/canvas/Canvas.h"
#include "ui/canvas/SceneCanvas.h"
#include "ui/figure/QtText.h"
#include "ui/shell/CommandList.h"
#include "ui/shell/Dialogs.h"
#include "ui/shell/ExportDialog.h"
#include "ui/shell/LabDialogs.h"
#include "ui/shell/Manual.h"
#include "ui/shell/ReadAsDialog.h"
#include "ui/shell/Samples.h"
#include "ui/shell/Stage.h"
#include "ui/shell/Theme.h"
#include "ui/shell/Workbench.h"
#include "ui/workspace/settings/Preferences.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolButton>

namespace tenscope::ui {
namespace {

bool always(const Document& /*document*/)
{
    return true;
}

bool hasPicture(const Document& document)
{
    return document.frame() != nullptr;
}

bool isTuned(const Document& document)
{
    return document.recipe().input.source.isTunable();
}

bool hasPages(const Document& document)
{
    return document.view().arrangement.kind().hasPages;
}

bool hasSlices(const Document& document)
{
    return document.tensor().order() > 2;
}

bool isCompared(const Document& document)
{
    return document.loaded().compared != nullptr;
}

Qt::Key digitKey(int place)
{
    return static_cast<Qt::Key>(Qt::Key_1 + place);
}

} // namespace

Actions::Actions(QMainWindow& window, Workspace& workspace, SliceStepper& stepper, Workbench& workbench)
    : QObject(&window), m_window(window), m_workspace(workspace), m_stepper(stepper), m_workbench(workbench),
      m_stage(workbench.stage())
{
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addGoMenu();
    addCompareMenu();
    addGenerateMenu();
    addHelpMenu();
    // The picture keeps the focus under an open menu, but must leave the arrow keys to it.
    for (const QAction* title : window.menuBar()->actions()) {
        for (QAction* action : m_stage.actions()) {
            connect(title->menu(), &QMenu::aboutToShow, &m_stage, [this, action] { m_stage.removeAction(action); });
            connect(title->menu(), &QMenu::aboutToHide, &m_stage, [this, action] { m_stage.addAction(action); });
        }
    }
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &Actions::refresh);
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, &Actions::refresh);
    connect(&workspace, &Workspace::documentsChanged, this, &Actions::refresh);
    refresh();
}

QAction* Actions::add(QMenu* menu, const Item& item, const std::function<void()>& run)
{
    QAction* action = menu->addAction(item.text, this, run);
    action->setObjectName(QString(item.text).remove(u'&'));
    action->setShortcuts(item.keys);
    action->setToolTip(item.help);
    menu->setToolTipsVisible(true);
    if (item.condition) {
        m_conditions.emplace_back(action, item.condition);
    }
    return action;
}

void Actions::refresh()
{
    for (const auto& [action, condition] : m_conditions) {
        action->setEnabled(m_workspace.current() != nullptr && condition(document()));
    }
}

void Actions::addFileMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&File"));
    add(menu, {tr("&Open…"), tr("Tensor files, recipes, and pictures that carry one"), {Qt::CTRL | Qt::Key_O}},
        [this] { askToOpen(&m_window, m_workspace); });
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : RecentFiles::paths()) {
            recent->addAction(QString(path).replace(u'&', QStringLiteral("&&")), this,
                              [this, path] { m_workspace.opener().openFile(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    add(menu, {tr("Re&load"), tr("Read the file, or run the generator, again"), {Qt::Key_F5}, always},
        [this] { document().reload(); });
    const auto isFile = [](const Document& open) {
        const Source& source = open.recipe().input.source;
        return source->file() != nullptr && source->entries().canReplay();
    };
    add(menu,
        {tr("Read &As…"),
         tr("Change the format, base or columns that are assumed"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_O},
         isFile},
        [this] { (new ReadAsDialog(&m_window, m_workspace, *document().recipe().input.source->file()))->open(); });
    add(menu, {tr("Read Again for This View"), tr("Go through a streamed file once more"), {}, &Document::canReadAgain},
        [this] { document().readAgain(); });
    add(menu,
        {tr("Load Region in View"), tr("Of a streamed file, keep the cells in view"), {}, &Document::regionMayFit},
        [this] { m_workspace.loadRegion(); });
    menu->addSeparator();
    add(menu,
        {tr("&Save Tensor…"),
         tr("Write the whole tensor, after its steps, in any format"),
         {Qt::CTRL | Qt::Key_S},
         always},
        [this] { askToSaveTensor(&m_window, m_workspace); });
    add(menu,
        {tr("Save Reci&pe…"),
         tr("Write the source, the steps and the view"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
         always},
        [this] { askToSaveRecipe(&m_window, m_workspace); });
    QAction* exportPicture = add(
        menu, {tr("&Export Picture…"), tr("Make a figure: PNG, SVG, PDF and more"), {Qt::CTRL | Qt::Key_E}, hasPicture},
        [this] {
            const std::optional<Picture> study = m_stage.study();
            study ? askToSavePicture(&m_window, m_workspace, *study)
                  : (new ExportDialog(&m_window, m_workspace))->open();
        });
    menu->addSeparator();
    add(menu, {tr("&Close Tensor"), tr("Take it off the list"), {Qt::CTRL | Qt::Key_W}, always},
        [this] { m_workspace.requestClose(m_workspace.current()); });
    add(menu, {tr("&Quit"), tr("Close the window"), {Qt::CTRL | Qt::Key_Q}}, [this] { m_window.close(); });

    auto* corner = new QToolButton;
    corner->setDefaultAction(exportPicture);
    corner->setFocusPolicy(Qt::TabFocus);
    m_window.menuBar()->setCornerWidget(corner);
}

void Actions::addEditMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Edit"));
    const auto canUndo = [](const Document& open) { return open.history().canUndo(); };
    const auto canRedo = [](const Document& open) { return open.history().canRedo(); };
    add(menu, {tr("&Undo"), tr("Take back a step, a parameter or a change of view"), {Qt::CTRL | Qt::Key_Z}, canUndo},
        [this] { document().undo(); });
    add(menu,
        {tr("&Redo"),
         tr("Do again what was undone"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
         canRedo},
        [this] { document().redo(); });
    menu->addSeparator();
    add(menu, {tr("&Copy Picture"), tr("Put what is on screen on the clipboard"), {Qt::CTRL | Qt::Key_C}, hasPicture},
        [this] {
            const std::optional<Picture> study = m_stage.study();
            QApplication::clipboard()->setImage(study ? study->image() : m_workspace.picture());
            emit m_workspace.messages().mentioned(tr("Copied the picture"));
        });
}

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
        [this] { m_stage.canvas().zoom(2); });
    add(menu, {tr("Zoom &Out"), tr("Around the middle of the picture"), {Qt::Key_Minus}, hasPicture},
        [this] { m_stage.canvas().zoom(0.5); });
    add(menu, {tr("&Fit"), tr("Show all that is selected"), {Qt::Key_F}, always},
        [this] { document().setViewport({}); });
    add(menu, {tr("&Transpose"), tr("Swap the rows and the columns of the view"), {Qt::Key_T}, always},
        [this] { document().setView(transposed(document().view())); });
    menu->addSeparator();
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
    QMenu* menu = parent->addMenu(tr("&Panel"));
    for (int place = 0; place < Workbench::kPanelCount; ++place) {
        const auto panel = static_cast<Workbench::Panel>(place);
        const auto applies = [panel](const Document& open) { return Workbench::applies(panel, open); };
        add(menu, {Workbench::titleOf(panel), Workbench::helpOn(panel), {Qt::ALT | digitKey(place)}, applies},
            [this, panel] { m_workbench.open(panel); });
    }
    add(parent, {tr("Hide or &Show the Panels"), tr("Give the picture all the room"), {Qt::Key_F9}, always},
        [this] { m_workbench.setPanelsShown(!m_workbench.arePanelsShown()); });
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
    add(menu, {tr("&Back"), tr("To the view before"), {Qt::ALT | Qt::Key_Left}, canGoBack},
        [this] { document().goBack(); });
    add(menu, {tr("&Forward"), tr("To the view that Back has left"), {Qt::ALT | Qt::Key_Right}, canGoForward},
        [this] { document().goForward(); });
    add(menu, {tr("&Go to Cell…"), tr("By its indices or its labels"), {Qt::CTRL | Qt::Key_G}, always},
        [this] { askForCoordinate(&m_window, m_workspace); });
    menu->addSeparator();
    addSliceActions(menu);
    menu->addSeparator();
    QMenu* tensors = menu->addMenu(tr("&Switch To"));
    for (int place = 0; place < 9; ++place) {
        const auto exists = [this, place](const Document&) { return place < std::ssize(m_workspace.documents()); };
        add(tensors, {tr("Tensor &%1").arg(place + 1), tr("By its place in the list"), {digitKey(place)}, exists},
            [this, place] { m_workspace.setCurrent(m_workspace.documents().at(place)); });
    }
}

void Actions::addSliceActions(QMenu* menu)
{
    // Other controls have their own use for the arrows and the space bar, so these work in the picture and its modes.
    const auto addToStage = [&](const Item& item, const std::function<void()>& run) {
        QAction* action = add(menu, item, run);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        m_stage.addAction(action);
    };
    const QString stepped = tr("Along the mode that was touched last");
    addToStage({tr("&Next Slice"), stepped, {Qt::Key_Right}, hasSlices},
               [this] { m_stepper.step(Direction::Forward); });
    addToStage({tr("&Previous Slice"), stepped, {Qt::Key_Left}, hasSlices},
               [this] { m_stepper.step(Direction::Backward); });
    addToStage({tr("Next Non-Empty Slice"), stepped, {Qt::SHIFT | Qt::Key_Right}, hasSlices},
               [this] { m_stepper.stepToNonEmpty(Direction::Forward); });
    addToStage({tr("Previous Non-Empty Slice"), stepped, {Qt::SHIFT | Qt::Key_Left}, hasSlices},
               [this] { m_stepper.stepToNonEmpty(Direction::Backward); });
    addToStage({tr("P&lay Slices"), tr("One after the other; or stop that"), {Qt::Key_Space}, hasSlices},
               [this] { m_stepper.togglePlaying(); });
    addToStage({tr("Next Page"), tr("Of the montage"), {Qt::Key_PageDown}, hasPages},
               [this] { m_stage.sceneCanvas().turnPages(1); });
    addToStage({tr("Previous Page"), tr("Of the montage"), {Qt::Key_PageUp}, hasPages},
               [this] { m_stage.sceneCanvas().turnPages(-1); });
}

void Actions::addCompareMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Compare"));
    Comparer& comparer = m_workspace.comparer();
    add(menu,
        {tr("Mark as &Reference"), tr("Hold each other tensor against this one; again to stop"), {Qt::Key_R}, always},
        [&comparer] { comparer.toggle(); });
    add(menu, {tr("&Next Difference"), tr("Go to the next cell that differs"), {Qt::Key_D}, isCompared},
        [&comparer] { comparer.goToDifference(Direction::Forward); });
    add(menu,
        {tr("&Previous Difference"), tr("Go to the cell before that differs"), {Qt::SHIFT | Qt::Key_D}, isCompared},
        [&comparer] { comparer.goToDifference(Direction::Backward); });
    const auto isUnderWay = [&comparer](const Document& open) {
        return comparer.reference() != nullptr || open.recipe().reference;
    };
    add(menu, {tr("&End Comparison"), tr("Show each tensor on its own again"), {Qt::SHIFT | Qt::Key_R}, isUnderWay},
        [&comparer] { comparer.end(); });
}

void Actions::addGenerateMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("Gene&rate"));
    for (const Generator& generator : generators()) {
        add(menu, {tr("New %1").arg(toQt(generator.name)), toQt(generator.help)},
            [this, &generator] { m_workspace.opener().generate(generator); });
    }
    add(menu, {tr("Your Own &Command…"), tr("Tune a script of yours with sliders"), {Qt::CTRL | Qt::Key_R}},
        [this] { askForCommand(&m_window, m_workspace); });
    QMenu* sampleMenu = menu->addMenu(tr("&Samples"));
    for (const Sample& sample : samples()) {
        add(sampleMenu, {sample.title, titleOf(sample.recipe)},
            [this, recipe = sample.recipe] { m_workspace.open(recipe, true); });
    }
    menu->addSeparator();
    add(menu, {tr("&Next Seed"), tr("Generate it again with other draws"), {Qt::Key_N}, isTuned}, [this] {
        const Source& source = document().recipe().input.source;
        document().setSource(source.withSeed(source.tuning().seed + 1));
    });
    add(menu, {tr("&Pin"), tr("Keep this result in the list, to flip against the next"), {Qt::Key_P}, always},
        [this] { m_workspace.pin(); });
    const auto isMinmax = [](const Document& open) { return hasTacoPath(open.loadedInput().source); };
    add(menu,
        {tr("Use &TACO's Tensor Folder…"), tr("Open this minmax tensor from there, or write it there"), {}, isMinmax},
        [this] { askForTacoVariant(&m_window, m_workspace); });
}

void Actions::addHelpMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Help"));
    add(menu, {tr("&Manual"), tr("All of the documentation"), {Qt::Key_F1}}, [this] { Manual::showFor(&m_window); });
    add(menu, {tr("&Keys and Mouse"), tr("List all commands and gestures"), {Qt::Key_Question}},
        [this] { (new CommandList(m_window, CommandList::Use::Keys))->show(); });
    add(menu,
        {tr("&Find a Command…"),
         tr("Type a few letters of it, and run it"),
         {Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_P}},
        [this] { (new CommandList(m_window, CommandList::Use::Search))->open(); });
    add(menu, {tr("&About Tenscope"), tr("Its version")}, [this] {
        auto* box =
            new QMessageBox(QMessageBox::NoIcon, tr("About Tenscope"),
                            tr("Tenscope %1\nA viewer for sparse tensors.").arg(QApplication::applicationVersion()),
                            QMessageBox::Close, &m_window);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->setIconPixmap(QApplication::windowIcon().pixmap(64));
        box->open();
    });
}

} // namespace tenscope::ui
