#include "ui/widgets/Widgets.h"

#include "ui/figure/QtText.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QFontDatabase>
#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace tenscope::ui {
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

Surface surfaceOf(const QWidget& widget)
{
    return {widget.size(), widget.devicePixelRatioF(), backgroundOf(widget.palette())};
}

bool mayChangeSurface(const QWidget& widget, const QEvent& event)
{
    // Before Qt 6.6, only the next paint tells of a new pixel ratio.
    return widget.isVisible() &&
           (event.type() == QEvent::Resize || event.type() == QEvent::PaletteChange || event.type() == QEvent::Paint);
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

QWidget* filledColumn(const std::function<void(QVBoxLayout*)>& fill)
{
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 10, 12, 10);
    column->setSpacing(4);
    fill(column);
    column->addStretch();
    return content;
}

void replaceContent(QScrollArea* area, const std::function<void(QVBoxLayout*)>& fill)
{
    const int position = area->verticalScrollBar()->value();
    area->takeWidget()->deleteLater();
    area->setWidget(filledColumn(fill));
    area->verticalScrollBar()->setValue(position);
}

} // namespace tenscope::ui
