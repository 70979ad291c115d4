#include "ui/canvas/GroupCard.h"

#include "core/recipe/BlockFacts.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QGridLayout>
#include <QPushButton>
#include <QShortcut>

namespace tenscope::ui {

GroupCard::GroupCard(Workspace& workspace, QWidget* canvas)
    : QFrame(canvas), m_workspace(workspace), m_title(plainLabel({}, "heading")), m_facts(new QGridLayout)
{
    setAccessibleName(tr("The block that was clicked"));
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    setFixedWidth(22 * fontMetrics().height());
    setProperty("role", "flyout");
    hide();
    auto* column = new QVBoxLayout(this);
    auto* head = new QHBoxLayout;
    head->setSpacing(10);
    head->addWidget(m_title, 1);
    column->setContentsMargins(12, 6, 12, 10);
    column->addLayout(head);
    column->addLayout(m_facts);
    m_facts->setColumnStretch(1, 1);
    m_facts->setHorizontalSpacing(10);
    m_facts->setVerticalSpacing(3);

    const auto addLink = [&](const QString& text, const QString& help, const std::function<void()>& run) {
        QPushButton* link = linkButton(text, help);
        link->setObjectName(text);
        head->addWidget(link);
        connect(link, &QPushButton::clicked, this, run);
    };
    addLink(tr("Zoom"), tr("Fill the picture with this block"), [this] {
        dismiss();
        const auto along = [this](std::size_t mode) {
            return Interval::of(mode < m_block.cells.size() ? m_block.cells[mode] : IndexRange{0, 1});
        };
        m_workspace.current()->setViewport(Viewport{along(m_plane.rowMode), along(m_plane.columnMode), false});
    });
    addLink(tr("Copy"), tr("Put these facts on the clipboard, with all the members"), [this] {
        describe(SIZE_MAX, [this](const std::vector<Fact>& facts) {
            QString text = m_title->text() + u'\n';
            std::ranges::for_each(facts, [&](const Fact& fact) { text += toQt(fact.name + ": " + fact.text + "\n"); });
            QApplication::clipboard()->setText(text);
            emit m_workspace.messages().mentioned(tr("Copied the facts and the members"));
        });
    });
    addLink(tr("Close"), tr("Or press Esc"), [this] { dismiss(); });
    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, &GroupCard::dismiss);
    connect(&workspace, &Workspace::currentChanged, this, &GroupCard::dismiss);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &GroupCard::dismiss);
}

void GroupCard::showFor(const Plane& plane, Index row, Index column, QPoint position)
{
    constexpr std::size_t kMostMembers = 6;
    dismiss();
    if (const auto block = groupBlockAt(plane, row, column)) {
        m_plane = plane;
        m_block = *block;
        describe(kMostMembers, [this, position](const std::vector<Fact>& facts) { showFacts(facts, position); });
    }
}

void GroupCard::dismiss()
{
    m_workspace.jobs().stop({this, Lane::Purpose::Panel});
    if (!isHidden()) {
        hide();
        emit m_workspace.cursor().lit({});
    }
}

void GroupCard::describe(std::size_t mostMembers, const std::function<void(const std::vector<Fact>&)>& take)
{
    const LoadedTensor& loaded = m_workspace.current()->loaded();
    const auto work = [mostMembers, take, tensor = loaded.compared ? loaded.compared->a : loaded.tensor,
                       plane = m_plane, block = m_block](const JobContext& context) {
        context.deliver([take, facts = describeBlock(*tensor, plane, block, mostMembers, context)] { take(facts); });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Panel}, {tr("Counting"), Job::Earlier::Stop, work});
}

void GroupCard::showFacts(const std::vector<Fact>& facts, QPoint position)
{
    while (const std::unique_ptr<QLayoutItem> old{m_facts->takeAt(0)}) {
        delete old->widget();
    }
    m_title->setText(toQt(m_block.title));
    // A space of no width lets a long label break after its underscores.
    for (int row = 0; const Fact& fact : facts) {
        m_facts->addWidget(plainLabel(toQt(fact.name), "faint"), row, 0, Qt::AlignTop);
        m_facts->addWidget(wrappedLabel(toQt(fact.text).replace(u'_', QStringLiteral("_\u200b"))), row++, 1);
    }
    show();
    resize(width(), layout()->totalHeightForWidth(width()));
    // It leaves the pointer room for a double click.
    constexpr int kGap = 28;
    const QSize room = parentWidget()->size() - size() - QSize(4, 4);
    const int x = position.x() + kGap <= room.width() ? position.x() + kGap : position.x() - kGap - width();
    move(std::max(x, 0), std::max(std::min(position.y() + kGap, room.height()), 0));
    emit m_workspace.cursor().lit(m_block.cells);
}

} // namespace tenscope::ui
