#pragma once

#include "ui/figure/Surface.h"
#include "ui/widgets/Glyphs.h"

#include <QIcon>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

#include <functional>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QPushButton;
class QVBoxLayout;

// Small pieces that the panels and the shell share.
namespace tenscope::ui {

/// A flat button that does not take the focus from the picture when it is clicked.
QToolButton* glyphButton(Glyph glyph, const QString& name);

/// The same with a text and an outline.
QToolButton* textButton(const QString& text, const QString& help);

/// A list that does not take the focus when it is clicked.
QComboBox* choiceBox(const QString& name, const QString& help, const std::vector<std::string_view>& items);

/// A grid of names and controls, whose first column lines up with that of other such grids.
QGridLayout* formGrid(QWidget* owner);

/// A label that never takes its text for markup. `role` picks a rule of the style sheet: heading, faint or notable.
QLabel* plainLabel(const QString& text = {}, const char* role = nullptr);

/// The same, broken into lines and never widening its panel. Its text can be selected.
QLabel* wrappedLabel(const QString& text, const char* role = nullptr);
QCheckBox* checkBox(const QString& text, const QString& help);
QPushButton* linkButton(const QString& text, const QString& help);

QWidget* ruleLine();

/// Two widgets, one above the other. `stretched` gets the spare height.
QWidget* stacked(QWidget* upper, QWidget* lower, const QWidget* stretched, bool ruled = true);

/// What a widget offers a figure: its size, its screen's pixel ratio, and a light or a dark background.
Surface surfaceOf(const QWidget& widget);

/// Whether a visible widget may have another surface after this event.
bool mayChangeSurface(const QWidget& widget, const QEvent& event);

/// A font of fixed width, for text from files.
QFont fixedFont();

/// A vertical scroll area whose content gets all of its width.
QScrollArea* scrolling(QWidget* content);
/// An empty scroll area that fills `owner`.
QScrollArea* scrollingIn(QWidget* owner);
/// A widget with a panel's margins, whose content stays at the top.
QWidget* filledColumn(const std::function<void(QVBoxLayout*)>& fill);

/// Gives a scroll area a new column of widgets, and keeps its position. This may run inside a signal of the old ones.
void replaceContent(QScrollArea* area, const std::function<void(QVBoxLayout*)>& fill);

} // namespace tenscope::ui
