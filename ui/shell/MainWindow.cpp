#include "ui/shell/MainWindow.h"

#include "core/io/bytes/ByteSource.h"
#include "ui/figure/QtText.h"
#include "ui/panels/TensorList.h"
#include "ui/shell/Actions.h"
#include "ui/shell/Dialogs.h"
#include "ui/shell/LabDialogs.h"
#include "ui/shell/MessageBar.h"
#include "ui/shell/ReadAsDialog.h"
#include "ui/shell/Stage.h"
#include "ui/shell/StartPage.h"
#include "ui/shell/StatusBar.h"
#include "ui/shell/Workbench.h"

#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace tenscope::ui {

MainWindow::MainWindow(Workspace& workspace) : m_workspace(workspace), m_stepper(workspace)
{
    auto* start = new StartPage(workspace);
    auto* workbench = new Workbench(workspace, m_stepper);
    auto* pages = new QStackedWidget;
    pages->addWidget(start);
    pages->addWidget(workbench);
    auto* messages = new MessageBar;
    auto* status = new StatusBar(workspace);

    // The bar lies below the panels, so that a message never moves a slider from under the pointer.
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(pages, 1);
    column->addWidget(messages);
    setStatusBar(status);
    new Actions(*this, workspace, m_stepper, workbench->stage());
    setAcceptDrops(true);
    setWindowTitle(QStringLiteral("Tenscope"));
    constexpr QSize kUsualSize(1360, 860);
    resize(kUsualSize.boundedTo(screen()->availableSize() * 0.9));
    if (size() != kUsualSize) {
        setWindowState(Qt::WindowMaximized);
    }

    connect(start, &StartPage::openRequested, this, [this] { askToOpen(this, m_workspace); });
    connect(&workspace, &Workspace::pointedAt, status, &StatusBar::showReadout);
    connect(&workspace, &Workspace::approvalNeeded, this,
            [this](const Recipe& recipe) { askToRun(this, m_workspace, recipe); });
    connect(&workspace, &Workspace::tacoFileUnfit, this,
            [this](const QString& message, const GeneratorSource& source, const QString& variant) {
                askToReplaceTacoFile(this, m_workspace, message, source, variant);
            });
    connect(&workspace, &Workspace::aboutToSwitch, this, [this] {
        // An editor that is open in a list or a table hands its text in when it loses the focus.
        if (auto* editor = qobject_cast<QLineEdit*>(focusWidget());
            editor != nullptr && qobject_cast<QAbstractItemView*>(editor->parent()->parent()) != nullptr) {
            editor->clearFocus();
        }
    });
    connect(&workspace, &Workspace::failed, messages, &MessageBar::showError);
    const auto askHowToRead = [this](const TensorFileSource& source) {
        (new ReadAsDialog(this, m_workspace, source))->open();
    };
    connect(messages, &MessageBar::readAsRequested, this, askHowToRead);
    connect(&workspace, &Workspace::unreadable, this, [=](const ReadTrouble& trouble) {
        if (trouble.needsMember && canBeReadAgain(trouble.source.path)) {
            askHowToRead(trouble.source);
        } else {
            messages->showTrouble(trouble);
        }
    });
    connect(&workspace, &Workspace::noted, messages, &MessageBar::showNotes);
    connect(&workspace, &Workspace::movedOn, messages, &MessageBar::clearErrors);
    connect(&workspace, &Workspace::currentChanged, this, [=, this] {
        const Document* document = m_workspace.current();
        // The picture takes the keys, unless they are being used to walk through the list of tensors.
        const bool walking = qobject_cast<TensorList*>(focusWidget()) != nullptr;
        pages->setCurrentWidget(document != nullptr ? static_cast<QWidget*>(workbench) : start);
        setWindowTitle(document != nullptr ? tr("%1 – Tenscope").arg(toQt(document->recipe().input.name()))
                                           : QStringLiteral("Tenscope"));
        if (document != nullptr && !walking) {
            workbench->stage().focusPage();
        }
    });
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
            m_workspace.openFile(url.toLocalFile());
        }
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // The window stays for a save that is under way: it may fail, and the user must hear of that.
    if (m_workspace.jobs().isSaving()) {
        emit m_workspace.mentioned(tr("Still saving. Wait for it, or cancel it, before you quit."));
        event->ignore();
    }
}

} // namespace tenscope::ui
