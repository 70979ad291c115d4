#include "ui/panels/TensorTabs.h"

#include "core/source/TensorFileSource.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"
#include "ui/workspace/document/DocumentTitles.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QScopedValueRollback>

namespace tenscope::ui {

TensorTabs::TensorTabs(Workspace& workspace) : m_workspace(workspace)
{
    setObjectName(QStringLiteral("tensors"));
    setAccessibleName(tr("Open tensors"));
    setFocusPolicy(Qt::TabFocus);
    setDrawBase(false);
    setExpanding(false);
    setMovable(true);
    setElideMode(Qt::ElideMiddle);
    setIconSize({12, 12});
    setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(&workspace, &Workspace::documentsChanged, this, &TensorTabs::refresh);
    connect(&workspace, &Workspace::currentChanged, this, &TensorTabs::refresh);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this,
            [this, title = std::optional<std::string>()]() mutable {
                if (const Document* document = m_workspace.current();
                    document != nullptr &&
                    std::exchange(title, document->recipe().figure.title) != document->recipe().figure.title) {
                    refresh();
                }
            });
    connect(&workspace.grid(), &TensorGrid::membersChanged, this, &TensorTabs::refresh);
    connect(this, &QTabBar::currentChanged, this, [this](int tab) {
        if (tab >= 0) {
            m_workspace.setCurrent(m_workspace.documents().at(tab));
        }
    });
    connect(this, &QTabBar::tabMoved, this, [this](int from, int to) {
        const QScopedValueRollback moving(m_isMoving, true);
        m_workspace.move(from, to);
    });
}

QSize TensorTabs::tabSizeHint(int tab) const
{
    return QTabBar::tabSizeHint(tab).boundedTo({280, QWIDGETSIZE_MAX});
}

QSize TensorTabs::minimumTabSizeHint(int tab) const
{
    return QTabBar::tabSizeHint(tab).boundedTo({160, QWIDGETSIZE_MAX});
}

void TensorTabs::mousePressEvent(QMouseEvent* event)
{
    const int tab = tabAt(event->pos());
    if (tab < 0) {
        return;
    }
    const std::vector<Document*> documents = m_workspace.documents();
    if (event->button() == Qt::MiddleButton) {
        m_workspace.requestClose(documents.at(tab));
    } else if (event->button() == Qt::RightButton) {
        m_workspace.setCurrent(documents.at(tab));
    } else if (event->modifiers().testFlag(Qt::ControlModifier)) {
        m_workspace.grid().toggle(documents.at(tab));
    } else if (event->modifiers().testFlag(Qt::ShiftModifier) && tab != currentIndex()) {
        m_workspace.grid().show(
            {documents.begin() + std::min(tab, currentIndex()), documents.begin() + std::max(tab, currentIndex()) + 1});
    } else {
        QTabBar::mousePressEvent(event);
    }
}

void TensorTabs::refresh()
{
    if (m_isMoving) {
        return;
    }
    const QSignalBlocker quiet(this);
    const std::vector<Document*> documents = m_workspace.documents();
    const QStringList titles = documents.size() > 3 ? shortTitlesOf(documents) : titlesOf(documents);
    while (count() > titles.size()) {
        removeTab(count() - 1);
    }
    while (count() < titles.size()) {
        QToolButton* close = glyphButton(Glyph::Close, tr("Close this tensor"));
        close->setIconSize({12, 12});
        close->setFixedSize(16, 16);
        setTabButton(addTab({}), RightSide, close);
        connect(close, &QToolButton::clicked, this, [this, close] {
            Document* document = m_workspace.documents().at(std::max(tabAt(close->geometry().center()), 0));
            // The tabs shift as they join the grid, so a Ctrl+click may well land here.
            QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier) ? m_workspace.grid().toggle(document)
                                                                               : m_workspace.requestClose(document);
        });
    }
    for (int tab = 0; const Document* document : documents) {
        const bool isReference = document == m_workspace.comparer().reference();
        const TensorFileSource* file = document->loadedInput().source->file();
        QStringList lines{toQt(document->loadedInput().title()), file != nullptr ? fromPath(file->path) : QString(),
                          isReference ? tr("B, the reference: other tensors are compared with it") : QString(),
                          document->isPinned()
                              ? tr("A pinned copy, which stays as it is when its file or script changes")
                              : QString(),
                          documents.size() > 1 ? tr("Ctrl+click tabs to see them side by side") : QString()};
        lines.removeAll(QString());
        // Setting a text or an icon measures all the tabs again, even if it is the same.
        const QString text =
            (isReference ? tr("B: %1").arg(titles[tab]) : QString(titles[tab])).replace(u'&', QStringLiteral("&&"));
        if (tabText(tab) != text) {
            setTabText(tab, text);
        }
        if (const bool isInGrid = m_workspace.grid().contains(document); tabIcon(tab).isNull() == isInGrid) {
            setTabIcon(tab, isInGrid ? glyphIcon(Glyph::Grid) : QIcon());
        }
        setTabToolTip(tab, plainToolTip(lines.join(u'\n')));

        if (document == m_workspace.current()) {
            setCurrentIndex(tab);
        }
        ++tab;
    }
}

} // namespace tenscope::ui
