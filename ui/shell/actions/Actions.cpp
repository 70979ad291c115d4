#include "ui/shell/actions/Actions.h"

#include "core/lab/TacoFolder.h"
#include "core/recipe/CommandText.h"
#include "ui/figure/QtText.h"
#include "ui/panels/ControlStrip.h"
#include "ui/panels/TensorTabs.h"
#include "ui/panels/steps/StepsRow.h"
#include "ui/shell/Samples.h"
#include "ui/shell/Stage.h"
#include "ui/shell/Workbench.h"
#include "ui/shell/actions/Conditions.h"
#include "ui/shell/dialogs/CommandList.h"
#include "ui/shell/dialogs/Dialogs.h"
#include "ui/shell/dialogs/ExportDialog.h"
#include "ui/shell/dialogs/LabDialogs.h"
#include "ui/shell/dialogs/Manual.h"
#include "ui/shell/dialogs/ReadAsDialog.h"
#include "ui/workspace/FigureDraft.h"
#include "ui/workspace/settings/Preferences.h"

#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolButton>

namespace tenscope::ui {
using namespace conditions;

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
    workbench.strip().addActions(m_stage.actions());
    for (const char* name : {"Duplicate", "Generate Like This", "Side by Side", "Mark as Reference", "Close Tensor"}) {
        workbench.tabs().addAction(window.menuBar()->findChild<QAction*>(name));
    }
    connect(&workspace.grid(), &TensorGrid::membersChanged, this, &Actions::refresh);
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
        {tr("Load Region in View"),
         tr("Load the cells in view of a streamed file into memory"),
         {},
         &Document::regionMayFit},
        [this] { m_workspace.loadRegion(); });
    QAction* listen =
        add(menu, {tr("Recei&ve Tensors"), tr("Let your own programs send tensors to this window")}, [this] {
            saveListening(!savedListening());
            m_workspace.receiver().setListening(savedListening());
        });
    listen->setCheckable(true);
    listen->setChecked(savedListening());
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
    add(menu,
        {tr("Save Or&der…"),
         tr("Write the order that the steps have given the indices, for your own code"),
         {},
         isRenumbered},
        [this] { askToSaveOrder(&m_window, m_workspace); });
    QAction* exportPicture = add(menu,
                                 {tr("&Export Picture…"),
                                  tr("Make a figure as PNG, PDF or SVG, or an animation"),
                                  {Qt::CTRL | Qt::Key_E},
                                  hasPicture},
                                 [this] {
                                     const std::optional<Picture> study = m_stage.study();
                                     study ? askToSaveStudy(&m_window, m_workspace, *study, m_stage.playableSweep())
                                           : (new ExportDialog(&m_window, m_workspace))->open();
                                 });
    menu->addSeparator();
    add(menu, {tr("&Close Tensor"), tr("Close its tab"), {Qt::CTRL | Qt::Key_W}, always},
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
    add(menu,
        {tr("Copy as Co&mmand"),
         tr("Put the command line that draws this picture on the clipboard"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
         hasPicture},
        [this] {
            m_workspace.messages().attempt([this] {
                if (m_stage.study()) {
                    throw UsageError("only pictures are copied as commands; 'tenscope bias', 'sweep' and 'orderings' "
                                     "draw the studies");
                }
                QApplication::clipboard()->setText(toQt(commandFor(FigureDraft(m_workspace).onScreen(), "figure.png")));
                emit m_workspace.messages().mentioned(tr("Copied the command"));
            });
        });
    menu->addSeparator();
    add(menu,
        {tr("Add a &Step…"),
         tr("Select, name, sort, reshape, or change the values"),
         {Qt::ALT | Qt::Key_3, Qt::Key_S},
         always},
        [this] { m_workbench.strip().steps().askForStep(); });
    add(menu, {tr("&Duplicate"), tr("Go on with a copy of this tensor, in a new tab"), {Qt::CTRL | Qt::Key_D}, always},
        [this] { m_workspace.duplicate(); });
}

void Actions::addGenerateMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("Gene&rate"));
    for (const Generator& generator : generators()) {
        if (generator.name != "like") {
            add(menu, {tr("New %1").arg(toQt(generator.name)), toQt(generator.help)},
                [this, &generator] { m_workspace.opener().generate(generator); });
        }
    }
    add(menu,
        {tr("Your Own &Command…"),
         tr("Run a script of yours as a generator, and tune it with sliders"),
         {Qt::CTRL | Qt::Key_R}},
        [this] { askForCommand(&m_window, m_workspace); });
    add(menu,
        {tr("Generate &Like This"),
         tr("Make a synthetic tensor with the same picture, slices, fibers and values, and show it beside this one"),
         {Qt::CTRL | Qt::Key_L},
         [](const Document& open) { return !open.loaded().report.streamed; }},
        [this] { m_workspace.opener().generateLikeCurrent(); });
    QMenu* sampleMenu = menu->addMenu(tr("&Samples"));
    for (const Sample& sample : samples()) {
        add(sampleMenu, {sample.title, sample.point},
            [this, recipe = sample.recipe] { m_workspace.open(recipe, true); });
    }
    menu->addSeparator();
    add(menu, {tr("&Next Seed"), tr("Generate the tensor again with other random numbers"), {Qt::Key_N}, isTuned},
        [this] {
            const Source& source = document().recipe().input.source;
            document().setSource(source.withSeed(source.tuning().seed + 1));
        });
    add(menu,
        {tr("&Pin"),
         tr("Keep a copy of this result in a tab of its own, to compare later ones with"),
         {Qt::Key_P},
         always},
        [this] { m_workspace.pin(); });
    const auto isMinmax = [](const Document& open) { return hasTacoPath(open.loadedInput().source); };
    add(menu,
        {tr("Use &TACO's Tensor Folder…"),
         tr("Open this minmax tensor from TACO's folder, or write it there"),
         {},
         isMinmax},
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
         tr("Search all commands by name, and run one"),
         {Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_P}},
        [this] { (new CommandList(m_window, CommandList::Use::Search))->open(); });
    add(menu, {tr("&About Tenscope"), tr("Show the version")}, [this] {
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
