#include "ui/shell/MainWindow.h"

#include "core/io/bytes/ByteSource.h"
#include "ui/canvas/LoadingView.h"
#include "ui/figure/QtText.h"
#include "ui/panels/TensorTabs.h"
#include "ui/shell/FieldKeys.h"
#include "ui/shell/Inspector.h"
#include "ui/shell/MessageBar.h"
#include "ui/shell/Stage.h"
#include "ui/shell/StartPage.h"
#include "ui/shell/StatusBar.h"
#include "ui/shell/Workbench.h"
#include "ui/shell/actions/Actions.h"
#include "ui/shell/dialogs/Dialogs.h"
#include "ui/shell/dialogs/LabDialogs.h"
#include "ui/shell/dialogs/MembersDialog.h"
#include "ui/shell/dialogs/ReadAsDialog.h"
#include "ui/widgets/Widgets.h"
#include "ui/workspace/settings/Settings.h"

#include <QAbstractItemView>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace tenscope::ui {

namespace {

constexpr auto kGeometryKey = "window/geometry";

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace), m_stepper(workspace), m_workbench(new Workbench(workspace, m_stepper))
{
    auto* messages = new MessageBar;
    auto* status = new StatusBar(workspace);
    QWidget* pages = makePages();
    // The bar lies below the panels, so that a message never moves a slider from under the pointer.
    setCentralWidget(stacked(pages, messages, pages, false));
    setStatusBar(status);
    new Actions(*this, workspace, m_stepper, *m_workbench);
    new FieldKeys(*this, [this] { m_workbench->stage().focusPage(); });
    setAcceptDrops(true);
    setWindowTitle(QStringLiteral("Tenscope"));
    restoreLayout();

    connectMessages(messages);
    connectQuestions();
    connect(status, &StatusBar::notesRequested, this,
            [this] { m_workbench->shownInspector().open(Inspector::Panel::Overview); });
    connect(&workspace.cursor(), &CellCursor::pointedAt, status, &StatusBar::showReadout);
    connect(&workspace, &Workspace::aboutToSwitch, this, [this] {
        // An editor that is open in a list or a table hands its text in when it loses the focus.
        if (auto* editor = qobject_cast<QLineEdit*>(focusWidget());
            editor != nullptr && qobject_cast<QAbstractItemView*>(editor->parent()->parent()) != nullptr) {
            editor->clearFocus();
        }
    });
}

QWidget* MainWindow::makePages()
{
    auto* start = new StartPage(m_workspace);
    auto* loading = new LoadingView(m_workspace);
    auto* pages = new QStackedWidget;
    for (QWidget* page : std::initializer_list<QWidget*>{start, m_workbench, loading}) {
        pages->addWidget(page);
    }
    const auto turnPage = [=, this] {
        const Document* document = m_workspace.current();
        // The picture takes the keys, unless they are being used to walk through the tabs.
        const bool walking = qobject_cast<TensorTabs*>(focusWidget()) != nullptr;
        pages->setCurrentIndex(loading->scene() ? 2 : int{document != nullptr});
        setWindowTitle(document != nullptr ? tr("%1 – Tenscope").arg(toQt(document->recipe().input.name()))
                                           : QStringLiteral("Tenscope"));
        if (loading->scene()) {
            loading->setFocus();
        } else if (document != nullptr && !walking) {
            m_workbench->stage().focusPage();
        }
    };
    connect(&m_workspace, &Workspace::currentChanged, this, turnPage);
    connect(loading, &LoadingView::wantedChanged, this, turnPage);
    connect(start, &StartPage::openRequested, this, [this] { askToOpen(this, m_workspace); });
    connect(m_workbench, &Workbench::openRequested, this, [this] { askToOpen(this, m_workspace); });
    return pages;
}

void MainWindow::connectMessages(MessageBar* messages)
{
    const auto askHowToRead = [this](const TensorFileSource& source) {
        (new ReadAsDialog(this, m_workspace, source))->open();
    };
    connect(messages, &MessageBar::readAsRequested, this, askHowToRead);
    connect(&m_workspace.messages(), &Messages::unreadable, this, [this, messages](const ReadTrouble& trouble) {
        if (std::error_code ignored; trouble.needsMember && trouble.source.path != "-" &&
                                     !std::filesystem::is_other(trouble.source.path, ignored)) {
            (new MembersDialog(this, m_workspace, trouble.source))->show();
        } else {
            messages->showTrouble(trouble);
        }
    });
    connect(&m_workspace.messages(), &Messages::failed, messages, &MessageBar::showError);
    connect(&m_workspace.messages(), &Messages::noted, messages, &MessageBar::showNotes);
    connect(&m_workspace.messages(), &Messages::failuresOutdated, messages, &MessageBar::clearErrors);
}

void MainWindow::connectQuestions()
{
    connect(&m_workspace.opener(), &Opener::approvalNeeded, this,
            [this](const Recipe& recipe, bool isSaved) { askToRun(this, m_workspace, recipe, isSaved); });
    connect(&m_workspace.opener(), &Opener::tacoFileUnfit, this,
            [this](const QString& message, const Source& source, const QString& variant) {
                askToReplaceTacoFile(this, m_workspace, message, source, variant);
            });
    connect(&m_workspace, &Workspace::consentNeeded, this, [this](Document* document) {
        const auto closeIt = [this, document = QPointer(document)](bool discard) {
            if (document != nullptr) {
                discard ? m_workspace.close(document) : m_workspace.requestClose(document);
            }
        };
        askAboutUnsaved(this, m_workspace, {document}, [=] { closeIt(false); }, [=] { closeIt(true); });
    });
}

void MainWindow::restoreLayout()
{

    if (!restoreGeometry(savedSetting(kGeometryKey).toByteArray())) {
        constexpr QSize kUsualSize(1440, 900);
        resize(kUsualSize.boundedTo(screen()->availableSize() * 0.9));
        setWindowState(size() != kUsualSize ? Qt::WindowMaximized : Qt::WindowNoState);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            m_workspace.opener().openFile(url.toLocalFile());
        }
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // The window stays for a save that is under way: it may fail, and the user must hear of that.
    if (m_workspace.jobs().isSaving()) {
        emit m_workspace.messages().mentioned(tr("Still saving. Wait for it, or cancel it, before you quit."));
        event->ignore();
        return;
    }
    std::vector<Document*> unsaved = m_workspace.documents();
    std::erase_if(unsaved, [](const Document* document) { return !document->isUnsaved(); });
    if (!unsaved.empty() && !std::exchange(m_mayDiscard, false)) {
        askAboutUnsaved(
            this, m_workspace, unsaved, [this] { close(); },
            [this] {
                m_mayDiscard = true;
                close();
            });
        event->ignore();
        return;
    }
    saveSetting(kGeometryKey, saveGeometry());
    m_workbench->saveLayout();
}

} // namespace tenscope::ui
