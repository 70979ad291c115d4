#pragma once

#include <QPointF>
#include <QString>

class QPainter;

namespace tenscope::ui {

/// One line of text, placed so that `anchor` is on the side or at the center that `alignment` names.
void drawLabel(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text);

/// One line of text that reads upward, centered on a point and elided to `length`.
void drawUpright(QPainter& painter, QPointF center, qreal length, const QString& text);

} // namespace tenscope::ui
