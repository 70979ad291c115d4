#include "ui/shell/MessageBar.h"

#include "ui/figure/QtText.h"
#include "ui/panels/Widgets.h"

#include <QHBoxLayout>
#include <QStyle>

namespace tenscope::ui {

MessageBar::MessageBar(QWidget* parent) : QFrame(parent), m_label(plainLabel())
{
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_label->setWordWrap(true);
    QToolButton* close = glyphButton(Glyph::Close, tr("Dismiss"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 5, 8, 5);
    row->addWidget(m_label, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    connect(close, &QToolButton::clicked, this, &MessageBar::dismiss);
    hide();
}

void MessageBar::showError(const QString& message)
{
    m_errors.removeAll(message);
    m_errors.append(message);
    refresh();
}

void MessageBar::showNotes(const QStringList& notes)
{
    m_notes = notes;
    refresh();
}

void MessageBar::clearErrors()
{
    m_errors.clear();
    refresh();
}

void MessageBar::dismiss()
{
    m_notes.clear();
    clearErrors();
}

void MessageBar::refresh()
{
    constexpr int kMostLines = 6;
    QStringList lines = (m_errors.isEmpty() ? m_notes : m_errors).join(u'\n').split(u'\n', Qt::SkipEmptyParts);
    lines.removeDuplicates();
    m_label->setToolTip(lines.size() > kMostLines ? plainToolTip(lines.join(u'\n')) : QString());
    // The first line says what failed, and a program's last lines say why.
    if (lines.size() > kMostLines) {
        lines = QStringList{lines.first(), QStringLiteral("…")} + lines.last(kMostLines - 2);
    }
    m_label->setText(lines.join(u'\n'));
    setVisible(!lines.isEmpty());
    if (property("error").toBool() == m_errors.isEmpty()) {
        setProperty("error", !m_errors.isEmpty());
        style()->polish(this);
        style()->polish(m_label);
    }
}

} // namespace tenscope::ui
