#include "ui/panels/analysis/StoragePanel.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>

namespace tenscope::ui {

StoragePanel::StoragePanel(Workspace& workspace)
    : LazyPanel(workspace, tr("Counting"), Follows::Tensor), m_list(new QTreeWidget), m_declaration(wrappedLabel({})),
      m_widths(wrappedLabel({}, "faint"))
{
    m_list->setObjectName(tr("Storage formats"));
    m_list->setAccessibleName(m_list->objectName());
    m_list->setHeaderLabels({tr("format"), tr("bytes"), tr("padding")});
    m_list->setRootIsDecorated(false);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_declaration->setObjectName(tr("Declaration"));
    QToolButton* copy = textButton(tr("Copy for TACO"), tr("Copy this format's declaration"));
    m_copy = copy;

    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(12, 8, 12, 10);
    foot->setSpacing(6);
    foot->addWidget(m_declaration);
    foot->addWidget(copy, 0, Qt::AlignLeft);
    foot->addWidget(m_widths);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_list, 1);
    column->addWidget(ruleLine());
    column->addLayout(foot);

    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        m_copy->setVisible(item != nullptr);
        m_declaration->setText(item != nullptr ? toQt(m_costs[m_list->indexOfTopLevelItem(item)].taco) : QString());
    });
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_list, signal, this, [this](QTreeWidgetItem* item) { showBlocks(m_list->indexOfTopLevelItem(item)); });
    }
    connect(copy, &QToolButton::clicked, this, [this, &workspace] {
        QGuiApplication::clipboard()->setText(m_declaration->text());
        emit workspace.messages().mentioned(tr("Copied the declaration"));
    });
}

LazyPanel::Answering StoragePanel::prepare(const Question& question)
{
    return [this, loaded = question.loaded](const Context& context) -> Showing {
        return [this, widths = toQt(describeWidths(*loaded.tensor)),
                costs = storageCosts(*loaded.tensor, statisticsOf(*loaded.tensor, loaded.summary, context), context)] {
            showCosts(costs);
            m_widths->setText(widths);
        };
    };
}

void StoragePanel::showMessage(const QString& text)
{
    showCosts({});
    m_copy->hide();
    m_widths->clear();
    m_declaration->setText(text);
}

void StoragePanel::showCosts(std::vector<StorageCost> costs)
{
    m_list->setCurrentItem(nullptr);
    m_list->clear();
    m_costs = std::move(costs);
    for (const StorageCost& cost : m_costs) {
        auto* item = new QTreeWidgetItem(m_list, {toQt(cost.name), toQt(describeBytes(cost)),
                                                  cost.padding > 0 ? toQt(formatShare(cost.padding)) : QString()});
        item->setToolTip(0, plainToolTip(item->text(0)));
        item->setToolTip(1, toQt(formatBytes(static_cast<double>(std::min(cost.bytes, 1e300L)))));
        for (const int column : {1, 2}) {
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

void StoragePanel::showBlocks(int row)
{
    const std::uint64_t side = m_costs[row].blockSide;
    View view = workspace().current()->view();
    view.kernelOverlay =
        side > 0 ? KernelOverlay{KernelOverlay::Kind::Blocks, side, side}
                 : (view.kernelOverlay.kind == KernelOverlay::Kind::Blocks ? KernelOverlay() : view.kernelOverlay);
    workspace().current()->setView(view);
}

} // namespace tenscope::ui
