#include "ui/figure/scenes/BiasFigure.h"

#include "core/base/Text.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/BiasPlots.h"
#include "ui/figure/parts/Labels.h"

#include <QPainter>

#include <fmt/format.h>

namespace tenscope::ui {

BiasFigure::BiasFigure(Surface surface, BiasReport report, QString title, std::optional<std::size_t> chosen)
    : m_surface(std::move(surface)), m_report(std::move(report)), m_title(std::move(title)),
      m_findings(m_report.findings), m_chosen(chosen)
{
    m_findings.insert(m_findings.end(), m_report.intended.begin(), m_report.intended.end());
    for (std::size_t place = 0; place < m_findings.size(); ++place) {
        if (const BiasFinding& finding = m_findings[place];
            finding.plot && (chosen ? place == chosen : place < m_report.findings.size())) {
            std::ranges::copy(finding.marks, std::back_inserter(m_report.plots[*finding.plot].marks));
        }
    }
    const QRectF body = QRectF({0, 0}, m_surface.size).marginsRemoved({17, 58, 6, 6});
    const qreal width = std::clamp(0.34 * body.width(), 150.0, 400.0);
    m_plots = body.marginsRemoved({width + 12, -4, 0, 0});
    std::vector<Paragraph> all = paragraphs();
    if (!layOutText(all, {body.topLeft(), QSizeF(width, body.height())})) {
        // The causes give way first, but for that of the chosen finding.
        std::erase_if(all, [this](const Paragraph& paragraph) {
            return paragraph.finding && paragraph.finding != m_chosen && paragraph.font.pixelSize() == 11 &&
                   !paragraph.font.bold();
        });
        layOutText(all, {body.topLeft(), QSizeF(width, body.height())});
    }
}

std::vector<BiasFigure::Paragraph> BiasFigure::paragraphs() const
{
    std::vector<Paragraph> all;
    const auto add = [&](const std::string& text, QColor color, const QFont& font,
                         std::optional<std::size_t> finding = {}) {
        if (!text.empty()) {
            all.push_back({toQt(text), color, font, finding});
        }
    };
    const QFont small = m_surface.font(11);
    add(m_report.complete ? m_report.summary : "The findings follow when all seeds have run.", m_surface.ink(),
        m_surface.font(12, m_report.verdict == BiasReport::Verdict::None ? QFont::Normal : QFont::DemiBold));
    for (std::size_t place = 0; place < m_findings.size(); ++place) {
        const BiasFinding& finding = m_findings[place];
        const bool isFault = place < m_report.findings.size();
        add(std::string(finding.kind) + (isFault ? "" : ", as intended"),
            isFault ? m_surface.alert() : m_surface.faintInk(), m_surface.font(11, QFont::Bold), place);
        add(finding.message, m_surface.ink(), m_surface.font(), place);
        add((isFault && !finding.cause.empty() ? "Usual cause: " : "") + finding.cause, m_surface.faintInk(), small,
            place);
    }
    for (const std::string& limit : m_report.limits) {
        add(limit, m_surface.faintInk(), small);
    }
    for (const auto& [name, a, b] : m_report.statistics) {
        add(fmt::format("{}\nA  {}     B  {}", name, a, b), m_surface.faintInk(), small);
    }
    return all;
}

bool BiasFigure::layOutText(const std::vector<Paragraph>& all, const QRectF& room)
{
    m_text.clear();
    qreal top = room.top();
    for (Paragraph paragraph : all) {
        top += m_text.empty() ? 0 : (paragraph.finding && paragraph.finding == m_text.back().finding ? 1 : 10);
        paragraph.place = {room.left(), top, room.width(),
                           QFontMetricsF(paragraph.font).boundingRect(room, Qt::TextWordWrap, paragraph.text).height()};
        if (paragraph.place.bottom() > room.bottom() - 16) {
            std::erase_if(m_text, [&](const Paragraph& before) {
                return paragraph.finding && before.finding == paragraph.finding;
            });
            const QString rest =
                paragraph.finding
                    ? toQt("and " + counted(m_findings.size() - *paragraph.finding, "more finding", "more findings"))
                    : QString(u'…');
            m_text.push_back(
                {rest,
                 m_surface.faintInk(),
                 m_surface.font(11),
                 {},
                 {room.left(), (m_text.empty() ? top : m_text.back().place.bottom()) + 2, room.width(), 16}});
            return !paragraph.finding;
        }
        top = m_text.emplace_back(paragraph).place.bottom();
    }
    return true;
}

QRectF BiasFigure::placeOf(std::size_t finding) const
{
    QRectF place;
    for (const Paragraph& paragraph : m_text) {
        place |= paragraph.finding == finding ? paragraph.place : QRectF();
    }
    return place;
}

std::optional<std::size_t> BiasFigure::findingAt(QPointF point) const
{
    for (std::size_t finding = 0; finding < m_findings.size(); ++finding) {
        if (m_findings[finding].plot && placeOf(finding).contains(point)) {
            return finding;
        }
    }
    return std::nullopt;
}

void BiasFigure::paintPlots(QPainter& painter) const
{
    // Those of the findings come first, in case not all fit.
    std::vector<std::size_t> shown;
    const auto show = [&](std::optional<std::size_t> plot) {
        if (plot && std::ranges::count(shown, *plot) == 0) {
            shown.push_back(*plot);
        }
    };
    for (std::size_t finding = 0; finding < m_findings.size(); ++finding) {
        show(!m_chosen || finding == m_chosen ? m_findings[finding].plot : std::nullopt);
    }
    for (std::size_t plot = 0; !m_chosen && plot < m_report.plots.size(); ++plot) {
        show(plot);
    }
    const auto mostAlong = [](qreal length, qreal least) {
        return std::max<std::size_t>(static_cast<std::size_t>(length / least), 1);
    };
    const std::size_t mostRows = mostAlong(m_plots.height(), 125);
    shown.resize(std::min(shown.size(), mostRows * mostAlong(m_plots.width(), 215)));
    const std::size_t columns =
        std::max((shown.size() + mostRows - 1) / mostRows,
                 std::min(shown.size() > 3 ? std::size_t{2} : 1, mostAlong(m_plots.width(), 215)));
    const std::size_t rows = (shown.size() + columns - 1) / columns;
    const QSizeF pitch(m_plots.width() / static_cast<qreal>(columns),
                       m_plots.height() / static_cast<qreal>(std::max<std::size_t>(rows, 1)));
    for (std::size_t place = 0; place < shown.size(); ++place) {
        const std::size_t row = place / columns;
        const QPointF offset(static_cast<qreal>(place % columns) * pitch.width(),
                             static_cast<qreal>(row) * pitch.height());
        paintBiasPlot(painter, m_surface, {m_plots.topLeft() + offset, pitch}, m_report.plots[shown[place]]);
    }
    if (!m_chosen && shown.size() < m_report.plots.size()) {
        painter.setFont(m_surface.font(11));
        painter.setPen(m_surface.faintInk());
        drawLabel(painter, m_plots.topRight() - QPointF(8, 4), Qt::AlignRight | Qt::AlignBottom,
                  QStringLiteral("%1 of %2 plots fit").arg(shown.size()).arg(m_report.plots.size()));
    }
}

void BiasFigure::paint(QPainter& painter) const
{
    painter.save();
    m_surface.fill(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    drawHeading(
        painter, m_surface, {17, 49}, m_title,
        QStringLiteral("The mean of %1 seeds%2, in a band of one standard deviation%3")
            .arg(m_report.seeds)
            .arg(m_report.complete ? "" : " so far", m_report.statistics.empty() ? "" : "; A is blue, and B green"));
    if (m_chosen) {
        QColor tint = m_surface.accent();
        tint.setAlpha(30);
        painter.setPen(Qt::NoPen);
        painter.setBrush(tint);
        painter.drawRoundedRect(placeOf(*m_chosen).marginsAdded({6, 4, 4, 4}), 4, 4);
    }
    for (const Paragraph& paragraph : m_text) {
        painter.setFont(paragraph.font);
        painter.setPen(paragraph.color);
        painter.drawText(paragraph.place, Qt::TextWordWrap | Qt::TextDontClip, paragraph.text);
    }
    paintPlots(painter);
    painter.restore();
}

} // namespace tenscope::ui
