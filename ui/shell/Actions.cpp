#include "ui/shell/Actions.h"

#include "core/recipe/Tuning.h"
#include "core/render/ViewEdits.h"
#include "ui/canvas/Canvas.h"
#include "ui/canvas/SceneCanvas.h"
#include "ui/figure/QtText.h"
#include "ui/shell/Dialogs.h"
#include "ui/shell/LabDialogs.h"
#include "ui/shell/ReadAsDialog.h"
#include "ui/shell/Samples.h"
#include "ui/shell/Stage.h"
#include "ui/shell/Theme.h"
#include "ui/workspace/Preferences.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QShortcut>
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
    return document.recipe().input.file() == nullptr;
}

bool isMontage(const Document& document)
{
    return document.view().arrangement.layout == Layout::Montage;
}

bool hasSlices(const Document& document)
{
    return document.tensor().order() > 2;
}

} // namespace

Actions::Actions(QMainWindow& window, Workspace& workspace, SliceStepper& stepper, Stage& stage)
    : QObject(&window), m_window(window), m_workspace(workspace), m_stepper(stepper), m_stage(stage)
{
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addGoMenu();
    addGenerateMenu();
    addHelpMenu();
    // The picture keeps the focus under an open menu, but must leave the arrow keys to it.
    for (const QAction* title : window.menuBar()->actions()) {
        for (QAction* action : stage.actions()) {
            connect(title->menu(), &QMenu::aboutToShow, &stage, [&stage, action] { stage.removeAction(action); });
            connect(title->menu(), &QMenu::aboutToHide, &stage, [&stage, action] { stage.addAction(action); });
        }
    }
    for (std::size_t place = 0; place < 9; ++place) {
        connect(new QShortcut(QKeySequence(Qt::Key_1 + static_cast<int>(place)), &window), &QShortcut::activated, this,
                [this, place] {
                    if (const auto documents = m_workspace.documents(); place < documents.size()) {
                        m_workspace.setCurrent(documents[place]);
                    }
                });
    }
    connect(&workspace, &Workspace::recipeChanged, this, &Actions::refresh);
    connect(&workspace, &Workspace::frameChanged, this, &Actions::refresh);
    refresh();
}

QAction* Actions::add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys,
                      const std::function<void()>& run, const Condition& condition)
{
    QAction* action = menu->addAction(text, this, run);
    action->setObjectName(action->iconText());
    action->setShortcuts(keys);
    if (condition) {
        m_conditions.emplace_back(action, condition);
    }
    return action;
}

void Actions::refresh()
{
    for (const auto& [action, condition] : m_conditions) {
        action->setEnabled(m_workspace.current() != nullptr && condition(*m_workspace.current()));
    }
}

void Actions::addFileMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&File"));
    add(menu, tr("&Open…"), {Qt::CTRL | Qt::Key_O}, [this] { askToOpen(&m_window, m_workspace); });
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : RecentFiles::paths()) {
            recent->addAction(QString(path).replace(u'&', QStringLiteral("&&")), this,
                              [this, path] { m_workspace.openFile(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    add(menu, tr("Re&load"), {Qt::Key_F5}, [this] { m_workspace.current()->reload(); }, always);
    add(
        menu, tr("Read &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O},
        [this] { (new ReadAsDialog(&m_window, m_workspace, *m_workspace.current()->recipe().input.file()))->open(); },
        [](const Document& document) { return !isTuned(document) && document.recipe().input.file()->path != "-"; });
    menu->addSeparator();
    add(menu, tr("&Save Tensor…"), {Qt::CTRL | Qt::Key_S}, [this] { askToSaveTensor(&m_window, m_workspace); }, always);
    add(
        menu, tr("Save Reci&pe…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
        [this] { askToSaveRecipe(&m_window, m_workspace); }, always);
    QAction* exportPicture = add(
        menu, tr("&Export Picture…"), {Qt::CTRL | Qt::Key_E},
        [this] { askToExportPicture(&m_window, m_workspace, m_stage.picture()); }, hasPicture);
    menu->addSeparator();
    add(
        menu, tr("&Close Tensor"), {Qt::CTRL | Qt::Key_W}, [this] { m_workspace.close(m_workspace.current()); },
        always);
    add(menu, tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { m_window.close(); });

    auto* corner = new QToolButton;
    corner->setDefaultAction(exportPicture);
    corner->setFocusPolicy(Qt::NoFocus);
    m_window.menuBar()->setCornerWidget(corner);
}

void Actions::addEditMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Edit"));
    add(
        menu, tr("&Undo"), {Qt::CTRL | Qt::Key_Z}, [this] { m_workspace.current()->undo(); },
        [](const Document& document) { return document.history().canUndo(); });
    add(
        menu, tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
        [this] { m_workspace.current()->redo(); },
        [](const Document& document) { return document.history().canRedo(); });
    menu->addSeparator();
    const auto copy = [this] {
        QApplication::clipboard()->setImage(m_stage.picture());
        emit m_workspace.mentioned(tr("Copied the picture"));
    };
    add(menu, tr("&Copy Picture"), {Qt::CTRL | Qt::Key_C}, copy, hasPicture);
}

void Actions::addViewMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&View"));
    for (int place = 0; place <= static_cast<int>(Stage::Tab::Entries); ++place) {
        const auto tab = static_cast<Stage::Tab>(place);
        add(
            menu, Stage::titleOf(tab), {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + place)},
            [this, tab] { m_stage.open(tab); },
            [tab](const Document& document) { return Stage::applies(tab, document); });
    }
    menu->addSeparator();
    add(menu, tr("Zoom &In"), {Qt::Key_Plus, Qt::Key_Equal}, [this] { m_stage.canvas().zoom(2); }, hasPicture);
    add(menu, tr("Zoom &Out"), {Qt::Key_Minus}, [this] { m_stage.canvas().zoom(0.5); }, hasPicture);
    add(menu, tr("&Fit"), {Qt::Key_F}, [this] { m_workspace.current()->setViewport({}); }, always);
    add(
        menu, tr("&Transpose"), {Qt::Key_T},
        [this] { m_workspace.current()->setView(transposed(m_workspace.current()->view())); }, always);
    menu->addSeparator();
    QAction* numpy = add(menu, tr("&NumPy Numbering"), {}, [this] {
        const Numbering other = userNumbering() == Numbering::NumPy ? Numbering::FromOne : Numbering::NumPy;
        saveNumbering(other);
        m_workspace.setNumbering(other);
    });
    numpy->setCheckable(true);
    numpy->setChecked(userNumbering() == Numbering::NumPy);
    addThemeMenu(menu);
}

void Actions::addGoMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("G&o"));
    add(
        menu, tr("&Back"), {Qt::ALT | Qt::Key_Left}, [this] { m_workspace.current()->goBack(); },
        [](const Document& document) { return document.trail().canGoBack(); });
    add(
        menu, tr("&Forward"), {Qt::ALT | Qt::Key_Right}, [this] { m_workspace.current()->goForward(); },
        [](const Document& document) { return document.trail().canGoForward(); });
    add(menu, tr("&Go to Cell…"), {Qt::CTRL | Qt::Key_G}, [this] { askForCoordinate(&m_window, m_workspace); }, always);
    menu->addSeparator();

    // Other controls have their own use for the arrows and the space bar, so these work in the picture and its modes.
    for (QAction* action : {
             add(
                 menu, tr("&Next Slice"), {Qt::Key_Right}, [this] { m_stepper.step(Direction::Forward); }, hasSlices),
             add(
                 menu, tr("&Previous Slice"), {Qt::Key_Left}, [this] { m_stepper.step(Direction::Backward); },
                 hasSlices),
             add(
                 menu, tr("Next Non-Empty Slice"), {Qt::SHIFT | Qt::Key_Right},
                 [this] { m_stepper.stepToNonEmpty(Direction::Forward); }, hasSlices),
             add(
                 menu, tr("Previous Non-Empty Slice"), {Qt::SHIFT | Qt::Key_Left},
                 [this] { m_stepper.stepToNonEmpty(Direction::Backward); }, hasSlices),
             add(
                 menu, tr("P&lay Slices"), {Qt::Key_Space}, [this] { m_stepper.togglePlaying(); }, hasSlices),
             add(
                 menu, tr("Next Page"), {Qt::Key_PageDown}, [this] { m_stage.sceneCanvas().turnPages(1); }, isMontage),
             add(
                 menu, tr("Previous Page"), {Qt::Key_PageUp}, [this] { m_stage.sceneCanvas().turnPages(-1); },
                 isMontage),
         }) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        m_stage.addAction(action);
    }
}

void Actions::addThemeMenu(QMenu* parent)
{
    QMenu* menu = parent->addMenu(tr("T&heme"));
    auto* group = new QActionGroup(menu);
    for (const auto& [text, theme] :
         {std::pair{tr("&System"), Theme::System}, {tr("&Light"), Theme::Light}, {tr("&Dark"), Theme::Dark}}) {
        QAction* action = group->addAction(add(menu, text, {}, [chosen = theme] {
            saveTheme(chosen);
            applyTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
    }
}

void Actions::addGenerateMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Generate"));
    for (const Generator& generator : generators()) {
        add(menu, tr("New %1").arg(toQt(generator.name)), {}, [this, &generator] { m_workspace.generate(generator); });
    }
    add(menu, tr("Your Own &Command…"), {Qt::CTRL | Qt::Key_R}, [this] { askForCommand(&m_window, m_workspace); });
    QMenu* sampleMenu = menu->addMenu(tr("&Samples"));
    for (const Sample& sample : samples()) {
        add(sampleMenu, sample.title, {}, [this, recipe = sample.recipe] { m_workspace.open(recipe); });
    }
    menu->addSeparator();
    const auto nextSeed = [this] {
        const Source& source = m_workspace.current()->recipe().input.source;
        m_workspace.current()->setSource(withSeed(source, seedOf(source) + 1));
    };
    add(menu, tr("&Next Seed"), {Qt::Key_N}, nextSeed, isTuned);
    add(menu, tr("&Pin"), {Qt::Key_P}, [this] { m_workspace.pin(); }, always);
    add(
        menu, tr("Use &TACO's Tensor Folder…"), {}, [this] { askForTacoVariant(&m_window, m_workspace); },
        [](const Document& document) {
            return document.loadedInput().generator() != nullptr && document.loadedInput().name() == "minmax";
        });
}

void Actions::addHelpMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Help"));
    add(menu, tr("&Keys and Mouse"), {Qt::Key_Question, Qt::Key_F1},
        [this] { showKeyList(&m_window, *m_window.menuBar()); });
    add(menu, tr("&About Tenscope"), {}, [this] {
        QMessageBox::about(&m_window, tr("About Tenscope"),
                           tr("Tenscope %1\nA viewer for sparse tensors.").arg(QApplication::applicationVersion()));
    });
}

} // namespace tenscope::ui
