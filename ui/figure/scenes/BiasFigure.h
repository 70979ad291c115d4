#pragma once

#include "core/lab/bias/BiasReport.h"
#include "ui/figure/Surface.h"

class QPainter;

namespace tenscope::ui {

/// A study's findings in words, beside its plots.
class BiasFigure {
public:
    /// With a `chosen` finding, counted through the faults and then the intended ones, its plot alone is shown.
    BiasFigure(Surface surface, BiasReport report, QString title, std::optional<std::size_t> chosen = {});

    void paint(QPainter& painter) const;

    /// Where a finding's text stands; empty if there is no room for it.
    QRectF placeOf(std::size_t finding) const;
    /// The one at a point, if it has a plot.
    std::optional<std::size_t> findingAt(QPointF point) const;

private:
    struct Paragraph {
        QString text;
        QColor color;
        QFont font;
        std::optional<std::size_t> finding = {};
        QRectF place = {};
    };

    std::vector<Paragraph> paragraphs() const;
    /// Returns whether all fit.
    bool layOutText(const std::vector<Paragraph>& all, const QRectF& room);
    void paintPlots(QPainter& painter) const;

    Surface m_surface;
    BiasReport m_report;
    QString m_title;
    std::vector<BiasFinding> m_findings;
    std::optional<std::size_t> m_chosen;
    std::vector<Paragraph> m_text;
    QRectF m_plots;
};

} // namespace tenscope::ui
