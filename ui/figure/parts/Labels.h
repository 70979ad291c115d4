#pragma once

#include "ui/figure/Surface.h"

#include <QRectF>
#include <QString>

#include <optional>

class QPainter;

namespace tenscope::ui {

/// One line of text, placed so that `anchor` is on the side or at the center that `alignment` names.
void drawLabel(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text);

/// A title, and a fainter line of details if there are any, above a point. They move left where they would not fit.
void drawHeading(QPainter& painter, const Surface& surface, QPointF above, const QString& title, const QString& details,
                 std::optional<qreal> rightEnd = {});

/// The same on one line, for a heading that must leave its room to the plot. The title is cut before the details are.
void drawShortHeading(QPainter& painter, const Surface& surface, QPointF above, const QString& title,
                      const QString& details, qreal rightEnd);

/// A hairline just outside a rectangle.
void drawBorder(QPainter& painter, const QRectF& inside, const QColor& color);

/// One line of text that reads upward, centered on a point and elided to `length`.
void drawUpright(QPainter& painter, QPointF center, qreal length, const QString& text);

} // namespace tenscope::ui
