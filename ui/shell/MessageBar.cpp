#include "ui/shell/MessageBar.h"

#include "core/io/bytes/ByteSource.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"
#include "ui/workspace/ReadAsWords.h"

#include <QGridLayout>
#include <QStyle>

namespace tenscope::ui {

MessageBar::MessageBar(QWidget* parent)
    : QFrame(parent), m_label(plainLabel()), m_excerpt(plainLabel({}, "excerpt")),
      m_readAs(textButton(tr("Read as…"), tr("Change how the file is read")))
{
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_label->setWordWrap(true);
    QToolButton* close = glyphButton(Glyph::Close, tr("Dismiss"));
    m_excerpt->setFont(fixedFont());
    m_excerpt->setObjectName(tr("Excerpt"));
    m_excerpt->setSizePolicy(m_label->sizePolicy());
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 5, 8, 5);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_label, 0, 0);
    grid->addWidget(m_readAs, 0, 1, Qt::AlignTop);
    grid->addWidget(close, 0, 2, Qt::AlignTop);
    grid->addWidget(m_excerpt, 1, 0);
    connect(m_readAs, &QToolButton::clicked, this, [this] {
        if (const auto file = offeredFile()) {
            emit readAsRequested(*file);
        }
    });
    connect(close, &QToolButton::clicked, this, &MessageBar::dismiss);
    hide();
}

void MessageBar::showError(const QString& message)
{
    m_errors.removeAll(message);
    m_errors.append(message);
    refresh();
}

void MessageBar::showTrouble(const ReadTrouble& trouble)
{
    m_trouble = trouble;
    showError(trouble.message);
}

void MessageBar::showNotes(const QStringList& notes, const std::optional<TensorFileSource>& about)
{
    m_dismissed = notes == m_dismissed ? m_dismissed : QStringList();
    m_notes = notes == m_dismissed ? QStringList() : notes;
    m_notedFile = about;
    refresh();
}

void MessageBar::clearErrors()
{
    m_errors.clear();
    m_trouble.reset();
    refresh();
}

void MessageBar::dismiss()
{
    m_dismissed = m_notes.isEmpty() ? m_dismissed : std::exchange(m_notes, {});
    clearErrors();
}

std::optional<TensorFileSource> MessageBar::offeredFile() const
{
    const auto file = m_trouble ? m_trouble->source : (m_errors.isEmpty() ? m_notedFile : std::nullopt);
    return file && canBeReadAgain(file->path) ? file : std::nullopt;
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
    m_label->setText(offeredFile() ? inReadAsWords(lines.join(u'\n')) : lines.join(u'\n'));
    m_excerpt->setText(m_trouble && m_errors.last() == m_trouble->message ? m_trouble->excerpt : QString());
    m_excerpt->setVisible(!m_excerpt->text().isEmpty());
    m_readAs->setVisible(offeredFile().has_value());
    setVisible(!lines.isEmpty());
    if (property("error").toBool() == m_errors.isEmpty()) {
        setProperty("error", !m_errors.isEmpty());
        style()->polish(this);
        style()->polish(m_label);
    }
}

} // namespace tenscope::ui
