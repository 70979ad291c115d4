#include "ui/figure/scenes/GridScene.h"

#include "core/base/Text.h"
#include "core/recipe/Caption.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/scenes/SingleScene.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kFootPitch = 15;

QStringList footOf(const QString& caption)
{
    return caption.section(QStringLiteral("\n\n"), 1).split(u'\n', Qt::SkipEmptyParts);
}

} // namespace

GridScene::GridScene(const Surface& surface, std::vector<Panel> panels, GridShape shape, const Context& context)
    : Scene(surface)
{
    for (const Panel& panel : panels) {
        m_captions.push_back(panel.caption.section(QStringLiteral("\n\n"), 0, 0));
        m_feet.push_back(footOf(panel.caption));
        m_footHeight = std::max(m_footHeight, footHeightFor(panel.caption));
    }
    plan(std::move(panels), shape, context);
}

qreal GridScene::footHeightFor(const QString& caption)
{
    const auto lines = static_cast<qreal>(footOf(caption).size());
    return lines > 0 ? (lines * kFootPitch) + 8 : 0;
}

void GridScene::paintFoot(QPainter& painter, std::size_t place) const
{
    QRectF line(m_captionPlaces[place].left(), placeOf(place).bottom() - 3, m_captionPlaces[place].width(), kFootPitch);
    for (const QString& text : m_feet[place]) {
        const bool isStressed = text.endsWith(toQt(kBestMark));
        int size = m_captionSize;
        while (size > 7 &&
               QFontMetricsF(surface().font(size, QFont::DemiBold)).horizontalAdvance(text) > line.width()) {
            --size;
        }
        painter.setFont(surface().font(std::min(size, 11), isStressed ? QFont::DemiBold : QFont::Normal));
        painter.setPen(isStressed ? surface().accent() : surface().faintInk());
        drawLabel(painter, line.center(), Qt::AlignCenter, text);
        line.translate(0, kFootPitch);
    }
}

std::optional<std::size_t> GridScene::panelAt(QPointF position) const
{
    for (std::size_t place = 0; place < size(); ++place) {
        if ((placeOf(place).adjusted(0, 0, 0, m_footHeight) | m_captionPlaces[place]).contains(position)) {
            return place;
        }
    }
    return std::nullopt;
}

QRectF GridScene::plots() const
{
    QRectF all;
    for (std::size_t place = 0; place < size(); ++place) {
        const auto* single = dynamic_cast<const SingleScene*>(&panel(place));
        all |= single != nullptr ? single->layout().besideColorBar().translated(m_origins[place]) : placeOf(place);
        all.setRight(std::max(all.right(), m_captionPlaces[place].right() - 3));
    }
    return all;
}

QString GridScene::shownCaption(std::size_t place) const
{
    const QFontMetricsF metrics(surface().font(m_captionSize));
    const QRectF room = m_captionPlaces[place];
    QString shown = m_captions[place];
    for (qreal width = std::min(metrics.horizontalAdvance(shown), 4 * room.width()); width > 0; width -= 6) {
        const QSizeF needed = metrics.boundingRect(room, kCaptionFlags, shown).size();
        if (needed.width() <= room.width() + 1 && needed.height() <= room.height() + 1) {
            break;
        }
        shown = metrics.elidedText(m_captions[place], Qt::ElideMiddle, width);
    }
    return shown;
}

std::vector<ColorBar> GridScene::colorBars() const
{
    if (m_sharesColorBar) {
        return {
            {surface(), plots(), key(),
             m_binsPlace == BinsPlace::ColorBar && !m_bins.isEmpty() ? QObject::tr(" in %1").arg(m_bins) : QString()}};
    }
    std::vector<ColorBar> bars;
    bars.reserve(size());
    for (std::size_t place = 0; place < size(); ++place) {
        bars.push_back(panel(place).colorBars().front().moved(m_origins[place], surface()));
    }
    return bars;
}

void GridScene::paint(QPainter& painter, const QString& title) const
{
    painter.save();
    surface().fill(painter);
    for (std::size_t place = 0; place < size(); ++place) {
        painter.translate(m_origins[place]);
        panel(place).paint(painter, {});
        painter.translate(-m_origins[place]);
    }
    painter.setFont(surface().font(m_captionSize));
    painter.setPen(surface().ink());
    for (std::size_t place = 0; place < size(); ++place) {
        painter.drawText(m_captionPlaces[place].adjusted(0, -1, 0, 0), kCaptionFlags, shownCaption(place));
    }
    for (std::size_t place = 0; place < size(); ++place) {
        paintFoot(painter, place);
    }
    if (m_sharesColorBar) {
        colorBars().front().paint(painter);
    }
    if (surface().heading) {
        drawShortHeading(painter, surface(), {plots().left(), m_captionPlaces.front().top() - 2}, title, m_bins,
                         surface().size.width());
    } else if (m_binsPlace == BinsPlace::Foot) {
        painter.setFont(surface().font(10));
        painter.setPen(surface().faintInk());
        drawLabel(painter, {plots().center().x(), surface().size.height() - (m_slack.height() / 2) - 1},
                  Qt::AlignHCenter | Qt::AlignBottom, m_bins);
    }
    painter.restore();
}

std::vector<Scene::Text> GridScene::texts() const
{
    std::vector<Text> all = Scene::texts();
    if (surface().heading) {
        all.front().place.moveBottom(m_captionPlaces.front().top() - 2);
    }
    for (std::size_t place = 0; place < size(); ++place) {
        all.push_back({Text::Kind::Caption,
                       m_captionPlaces[place].adjusted(0, 0, 0, m_captions[place].isEmpty() ? 10 : 0), place});
        for (const Text& text : panel(place).texts()) {
            if (text.kind == Text::Kind::ModeName) {
                all.push_back({text.kind, text.place.translated(m_origins[place]), text.index});
            }
        }
    }
    return all;
}

std::vector<Note> GridScene::notes() const
{
    std::vector<Note> all = Scene::notes();
    for (std::size_t place = 0; place < size(); ++place) {
        std::vector<Note> own = panel(place).notes();
        if (shownCaption(place) != m_captions[place]) {
            own.push_back({Note::Topic::Labels, "for lack of room, the caption " +
                                                    inQuotes(m_captions[place].toStdString()) + " is cut short"});
        }
        std::ranges::copy_if(own, std::back_inserter(all),
                             [&](const Note& note) { return std::ranges::count(all, note.text, &Note::text) == 0; });
    }
    return all;
}

Scene::Spot GridScene::spotAt(QPointF position) const
{
    const auto place = panelAt(position);
    return place ? Spot{panel(*place).spotAt(position - m_origins[*place]).readout} : Spot();
}

} // namespace tenscope::ui
