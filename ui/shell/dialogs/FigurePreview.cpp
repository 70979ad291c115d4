#include "ui/shell/dialogs/FigurePreview.h"

#include "core/recipe/Caption.h"
#include "ui/figure/QtText.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QToolButton>

namespace tenscope::ui {
namespace {

/// The picture over a checkerboard, which shows where it is transparent.
QPixmap overChecks(const QImage& image)
{
    QPixmap checks(16, 16);
    checks.fill(Qt::white);
    QPainter(&checks).fillRect(0, 0, 8, 8, QColor(0xe6e6e6));
    QPainter(&checks).fillRect(8, 8, 8, 8, QColor(0xe6e6e6));
    QPixmap shown(image.size());
    QPainter(&shown).drawTiledPixmap(shown.rect(), checks);
    QPainter(&shown).drawImage(0, 0, image);
    return shown;
}

QString nameOfText(const Scene::Text& text)
{
    switch (text.kind) {
    case Scene::Text::Kind::Title: return FigurePreview::tr("Edit the title");
    case Scene::Text::Kind::Legend: return FigurePreview::tr("Edit the color bar's text");
    case Scene::Text::Kind::ModeName: return FigurePreview::tr("Edit the name of %1").arg(toQt(modeLabel(text.index)));
    default: return FigurePreview::tr("Edit caption %1").arg(text.index + 1);
    }
}

} // namespace

FigurePreview::FigurePreview(FigureDraft& draft) : m_draft(draft), m_editor(new QLineEdit(this))
{
    setObjectName(tr("Preview"));
    setProperty("role", QStringLiteral("preview"));
    setTextFormat(Qt::PlainText);
    setAlignment(Qt::AlignCenter);
    setWordWrap(true);
    setFocusPolicy(Qt::ClickFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumSize(320, 240);
    m_editor->setObjectName(tr("Text"));
    m_editor->setAccessibleName(tr("Text"));
    m_editor->setPlaceholderText(tr("Leave it empty for the usual text"));
    m_editor->installEventFilter(this);
    m_editor->hide();
}

void FigurePreview::showPreview(const FigureDraft::Preview& preview)
{
    QPixmap shown = overChecks(preview.image);
    shown.setDevicePixelRatio(devicePixelRatioF());
    setPixmap(shown);

    QRectF picture({}, shown.deviceIndependentSize());
    picture.moveCenter(QRectF(rect()).center());
    const qreal scale = picture.width() / preview.surface.width();
    const QTransform toWidget = QTransform::fromTranslate(picture.left(), picture.top()).scale(scale, scale);
    for (std::size_t place = 0; place < std::max(preview.texts.size(), m_buttons.size()); ++place) {
        QToolButton* button =
            place < m_buttons.size() ? m_buttons[place] : m_buttons.emplace_back(new QToolButton(this));
        button->setProperty("role", QStringLiteral("editable"));
        button->setVisible(place < preview.texts.size());
        button->disconnect(this);
        if (place < preview.texts.size()) {
            const Scene::Text text = preview.texts[place];
            button->setObjectName(nameOfText(text));
            button->setAccessibleName(nameOfText(text));
            button->setToolTip(nameOfText(text));
            button->setCursor(Qt::IBeamCursor);
            button->setGeometry(toWidget.mapRect(text.place).toAlignedRect());
            connect(button, &QToolButton::clicked, this, [this, text, button] { edit(text, button->geometry()); });
        }
    }
}

void FigurePreview::showMessage(const QString& message)
{
    setText(message);
    std::ranges::for_each(m_buttons, &QWidget::hide);
}

void FigurePreview::edit(const Scene::Text& text, const QRect& place)
{
    QRect box(0, 0, std::clamp(place.width(), 260, width() - 8), m_editor->sizeHint().height());
    box.moveCenter(place.center());
    box.moveLeft(std::clamp(box.left(), 4, width() - 4 - box.width()));
    QStringList fields;
    std::ranges::transform(captionFields(), std::back_inserter(fields),
                           [](std::string_view name) { return u'{' + toQt(name) + u'}'; });
    m_editor->setToolTip(text.kind == Scene::Text::Kind::Caption
                             ? tr("A caption may have these fields: %1").arg(fields.join(u' '))
                             : QString());
    m_edited = text;
    m_editor->setGeometry(box);
    m_editor->setText(m_draft.textOf(text));
    m_editor->show();
    m_editor->raise();
    m_editor->selectAll();
    m_editor->setFocus();
}

void FigurePreview::resizeEvent(QResizeEvent* /*event*/)
{
    emit resized();
}

// Return and Escape end the edit here, and must not reach the dialog.
bool FigurePreview::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool isEnded = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape;
    if (isEnded ||
        (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)) {
        if (const auto text = std::exchange(m_edited, std::nullopt);
            text && key != Qt::Key_Escape && m_editor->isModified()) {
            m_draft.setText(*text, m_editor->text());
            emit edited();
        }
        if (isEnded) {
            setFocus();
        }
        m_editor->hide();
    }
    return isEnded;
}

} // namespace tenscope::ui
