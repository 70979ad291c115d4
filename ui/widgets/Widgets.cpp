#include "ui/widgets/Widgets.h"

#include "ui/figure/QtText.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QFontDatabase>
#include <QGridLayout>
#include <QIconEngine>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace tenscope::ui {
namespace {

class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(glyph) {}

    QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const QColor color = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::Text);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 16.0, rect.height() / 16.0);
        painter->setPen(QPen(color, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(m_glyph == Glyph::Dice ? QBrush() : QBrush(color));
        if (m_glyph == Glyph::Previous || m_glyph == Glyph::Back) {
            painter->setTransform({-1, 0, 0, 1, 16, 0}, true);
        }
        switch (m_glyph) {
        case Glyph::Previous:
        case Glyph::Next:
            painter->drawLines(QList<QLineF>{{4.5, 4, 8.5, 8}, {8.5, 8, 4.5, 12}, {11.5, 4, 11.5, 12}});
            break;
        case Glyph::Back:
        case Glyph::Forward: painter->drawLines(QList<QLineF>{{3, 8, 13, 8}, {9, 4, 13, 8}, {9, 12, 13, 8}}); break;
        case Glyph::Play: painter->drawPolygon(QPolygonF({{5, 3.5}, {12, 8}, {5, 12.5}})); break;
        case Glyph::Pause: painter->drawRects(QList<QRectF>{{4.5, 3.5, 2, 9}, {9.5, 3.5, 2, 9}}); break;
        case Glyph::Close: painter->drawLines(QList<QLineF>{{4.5, 4.5, 11.5, 11.5}, {11.5, 4.5, 4.5, 11.5}}); break;
        case Glyph::Lock:
            painter->setBrush(state == QIcon::On ? QBrush(color) : QBrush());
            painter->drawRoundedRect(QRectF(2, 8, 9, 6), 1, 1);
            painter->drawArc(QRectF(state == QIcon::On ? 3.5 : 8.5, 2, 6, 11), 0, 180 * 16);
            break;
        case Glyph::Dice:
            painter->drawRoundedRect(QRectF(1.5, 1.5, 13, 13), 2.5, 2.5);
            painter->setPen(QPen(color, 2.3, Qt::SolidLine, Qt::RoundCap));
            painter->drawPoints(QPolygonF({{5, 5}, {11, 5}, {8, 8}, {5, 11}, {11, 11}}));
            break;
        }
        painter->restore();
    }

private:
    Glyph m_glyph;
};

} // namespace

QIcon glyphIcon(Glyph glyph)
{
    return QIcon(new GlyphEngine(glyph));
}

QToolButton* glyphButton(Glyph glyph, const QString& name)
{
    auto* button = new QToolButton;
    button->setIcon(glyphIcon(glyph));
    button->setObjectName(name);
    button->setAccessibleName(name);
    button->setToolTip(name);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* textButton(const QString& text, const QString& help)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setObjectName(text);
    button->setToolTip(plainToolTip(help));
    button->setProperty("role", QStringLiteral("outlined"));
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QComboBox* choiceBox(const QString& name, const QString& help, const std::vector<std::string_view>& items)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setToolTip(plainToolTip(help));
    box->setFocusPolicy(Qt::TabFocus);
    for (const std::string_view item : items) {
        box->addItem(toQt(item));
    }
    return box;
}

QGridLayout* formGrid(QWidget* owner)
{
    auto* grid = new QGridLayout(owner);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setHorizontalSpacing(8);
    grid->setColumnMinimumWidth(0, owner->fontMetrics().horizontalAdvance(QStringLiteral("threshold")) + 2);
    grid->setColumnStretch(1, 1);
    return grid;
}

QLabel* plainLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", QString::fromLatin1(role));
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* role)
{
    QLabel* label = plainLabel(text, role);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy({QSizePolicy::Ignored, QSizePolicy::Preferred});
    label->setWordWrap(true);
    return label;
}

QCheckBox* checkBox(const QString& text, const QString& help)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(text);
    box->setToolTip(plainToolTip(help));
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

QPushButton* linkButton(const QString& text, const QString& help)
{
    auto* link = new QPushButton(QString(text).replace(u'&', QStringLiteral("&&")));
    link->setObjectName(text);
    link->setProperty("role", QStringLiteral("link"));
    link->setToolTip(plainToolTip(help));
    link->setCursor(Qt::PointingHandCursor);
    link->setFocusPolicy(Qt::TabFocus);
    return link;
}

QWidget* ruleLine()
{
    auto* rule = new QFrame;
    rule->setProperty("role", QStringLiteral("rule"));
    return rule;
}

QWidget* stacked(QWidget* upper, QWidget* lower, const QWidget* stretched, bool ruled)
{
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(upper, upper == stretched ? 1 : 0);
    if (ruled) {
        column->addWidget(ruleLine());
    }
    column->addWidget(lower, lower == stretched ? 1 : 0);
    return both;
}

QFont fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(12);
    return font;
}

QScrollArea* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QScrollArea* scrollingIn(QWidget* owner)
{
    QScrollArea* area = scrolling(new QWidget);
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(area);
    return area;
}

void replaceContent(QScrollArea* area, const std::function<void(QVBoxLayout*)>& fill)
{
    const int position = area->verticalScrollBar()->value();
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 10, 12, 10);
    column->setSpacing(4);
    fill(column);
    column->addStretch();
    area->takeWidget()->deleteLater();
    area->setWidget(content);
    area->verticalScrollBar()->setValue(position);
}

} // namespace tenscope::ui
