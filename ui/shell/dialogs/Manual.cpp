#include "ui/shell/dialogs/Manual.h"

#include "ui/widgets/Widgets.h"

#include <QHBoxLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QResource>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace tenscope::ui {
namespace {

constexpr int kManualPictureWidth = 680;

void stripe(QTextTable& table, const QPalette& palette)
{
    QTextTableFormat format = table.format();
    format.setCellPadding(5);
    format.setBorder(0);
    format.setCellSpacing(0);
    table.setFormat(format);
    for (int row = 1; row < table.rows(); row += 2) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextCharFormat shaded = table.cellAt(row, column).format();
            shaded.setBackground(palette.alternateBase());
            table.cellAt(row, column).setFormat(shaded);
        }
    }
}

/// Qt's rendering of Markdown has no room between its parts, and pictures at their full size.
void polishMarkdown(QTextDocument& document, const QPalette& palette)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeFence);
        if (cursor.currentTable() == nullptr && !isCode) {
            format.setTopMargin(format.headingLevel() > 1 ? 22 : (block.textList() != nullptr ? 3 : 10));
            format.setBottomMargin(block.textList() != nullptr ? 3 : 10);
        }
        format.setNonBreakableLines(false);
        if (isCode) {
            format.setBackground(palette.alternateBase());
        }
        cursor.setBlockFormat(format);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCharFormat letters = range.format;
            if (letters.isImageFormat()) {
                letters.setProperty(QTextFormat::ImageWidth, kManualPictureWidth);
            } else if (isCode || letters.fontFixedPitch()) {
                letters.setFont(fixedFont(), QTextCharFormat::FontPropertiesSpecifiedOnly);
            }
            if (letters.isAnchor()) {
                letters.setForeground(palette.link());
            }
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            cursor.setCharFormat(letters);
        }
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            stripe(*table, palette);
        }
    }
}

QString anchorOf(const QString& heading)
{
    return heading.toLower().remove(QRegularExpression(QStringLiteral("[^\\w -]"))).replace(u' ', u'-');
}

} // namespace

void Manual::showFor(QWidget* window)
{
    auto* manual = window->findChild<Manual*>();
    manual = manual != nullptr ? manual : new Manual(window);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

Manual::Manual(QWidget* window) : QDialog(window), m_pages(new QListWidget), m_text(new QTextBrowser)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Tenscope Manual"));
    resize(940, 640);
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setFrameShape(QFrame::NoFrame);
    m_pages->setFixedWidth(11 * fontMetrics().height());
    m_text->setAccessibleName(tr("Page"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(20);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(m_pages);
    row->addWidget(m_text);

    const auto addPage = [this](const QString& title, const QString& path) {
        (new QListWidgetItem(title, m_pages))->setData(Qt::UserRole, QUrl(QStringLiteral("qrc:/") + path));
    };
    addPage(tr("Overview"), QStringLiteral("README.md"));
    const QByteArray readme = QResource(QStringLiteral(":/README.md")).uncompressedData();

    const QRegularExpression listed(QStringLiteral("\\n\\| \\[(.+?)\\]\\((.+?)\\)"));
    for (const QRegularExpressionMatch& page : listed.globalMatch(QString::fromUtf8(readme))) {
        addPage(page.captured(1), page.captured(2));
    }
    connect(m_pages, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) { follow(item->data(Qt::UserRole).toUrl()); });
    connect(m_text, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { follow(m_text->source().resolved(link)); });
    m_pages->setCurrentRow(1);
    m_text->setFocus();
}

void Manual::follow(const QUrl& link)
{
    const QUrl page = link.adjusted(QUrl::RemoveFragment);
    const QModelIndexList listed =
        m_pages->model()->match(m_pages->model()->index(0, 0), Qt::UserRole, page, 1, Qt::MatchExactly);
    if (listed.isEmpty()) {
        return;
    }
    m_pages->setCurrentIndex(listed.first());
    m_text->setSource(page, QTextDocument::MarkdownResource);
    polishMarkdown(*m_text->document(), palette());
    for (QTextBlock block = m_text->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == link.fragment()) {
            QScrollBar* bar = m_text->verticalScrollBar();
            bar->setValue(bar->value() + m_text->cursorRect(QTextCursor(block)).top());
        }
    }
}

} // namespace tenscope::ui
