#include "ui/panels/modes/IndexEdit.h"

#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"

#include <QAbstractItemView>
#include <QCompleter>

#include <numeric>

namespace tenscope::ui {

IndexEdit::IndexEdit(Workspace& workspace, std::size_t mode, const std::function<void(IndexRange)>& choose)
    : ValueEdit(
          workspace, tr("Indices of %1").arg(toQt(modeLabel(mode))),
          [&workspace, mode, choose](const std::string& text) {
              if (const TensorInfo& info = workspace.current()->tensor().info(); mode < info.shape.order()) {
                  choose(findRange(info, mode, trimmed(text).empty() ? ":" : withLabelsFirst(info.modes[mode], text)));
              }
          }),
      m_workspace(workspace), m_mode(mode), m_completer(new QCompleter(&m_labels, this))
{
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(14);
    m_completer->popup()->setAccessibleName(tr("Labels"));
    connect(this, &QLineEdit::textEdited, this, &IndexEdit::list);
    // Return reaches the field before the list, and must not apply what was only typed to search.
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::highlighted), this, [this] { setModified(false); });
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            [this, choose](const QModelIndex& row) {
                const Document* document = m_workspace.current();
                if (row.isValid() && document != nullptr && m_mode < document->tensor().order() &&
                    m_listed.at(row.row()) < document->tensor().shape()[m_mode]) {
                    setText(toQt(typedRange(document->tensor().info(), m_mode, IndexRange::only(m_listed[row.row()]))));
                    choose(IndexRange::only(m_listed[row.row()]));
                }
            });
}

void IndexEdit::fitTo(const TensorInfo& info)
{
    ensurePolished();
    const LabelsPtr& labels = info.modes[m_mode].labels;
    const QString size = toQt(formatCount(info.shape[m_mode]));
    const int digits = fontMetrics().horizontalAdvance(QString(size.size(), u'0'));
    const int longest = labels ? std::min(fontMetrics().horizontalAdvance(toQt(labels->longest())) + 16, 150) : 0;
    setFixedWidth(std::max({(2 * digits) + 16, longest, 48}));
    setAlignment(labels ? Qt::AlignLeft : Qt::AlignRight);
    setToolTip((labels ? tr("A label, an index, or a range such as 10:20. A number is a label if there is such a "
                            "label; +8 is always an index. The mode has %1 indices.")
                       : tr("An index, or a range such as 10:20. The mode has %1 indices."))
                   .arg(size));
}

void IndexEdit::showRange(const TensorInfo& info, IndexRange range)
{
    showValue(toQt(typedRange(info, m_mode, range)));
}

void IndexEdit::offerLabels()
{
    setFocus(Qt::MouseFocusReason);
    selectAll();
    list({});
}

void IndexEdit::list(const QString& typed)
{
    constexpr std::size_t kMostListed = 500;
    const Document* document = m_workspace.current();
    const LabelsPtr labels = document != nullptr && m_mode < document->tensor().order()
                                 ? document->tensor().info().modes[m_mode].labels
                                 : nullptr;
    m_listed.assign(labels && typed.isEmpty() ? std::min(labels->size(), kMostListed) : 0, 0);
    std::iota(m_listed.begin(), m_listed.end(), 0);
    if (labels && !typed.isEmpty()) {
        m_listed = labels->search(QString(typed).remove(u'"').toStdString(), kMostListed);
    }
    QStringList texts;
    std::ranges::transform(m_listed, std::back_inserter(texts), [&](Index index) { return toQt((*labels)[index]); });
    m_labels.setStringList(texts);
    if (texts.isEmpty()) {
        m_completer->popup()->hide();
    } else {
        m_completer->complete(
            {0, 0, std::clamp(m_completer->popup()->sizeHintForColumn(0) + 28, width(), 400), height()});
    }
}

} // namespace tenscope::ui
