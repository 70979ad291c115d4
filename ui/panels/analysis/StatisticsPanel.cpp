#include "ui/panels/analysis/StatisticsPanel.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/Bars.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace tenscope::ui {
namespace {

Bars* barsOfSizes(const Distribution& spread, const QString& groups)
{
    std::vector<Bars::Bar> bars;
    for (std::size_t k = 0; k < spread.histogram.size(); ++k) {
        const std::uint64_t least = std::uint64_t{1} << k;
        bars.push_back({spread.histogram[k], QObject::tr("%1 %2 of %3 to %4 entries")
                                                 .arg(toQt(formatCount(spread.histogram[k])), groups,
                                                      toQt(formatCount(least)), toQt(formatCount((2 * least) - 1)))});
    }
    return new Bars(QObject::tr("Sizes of the %1").arg(groups), bars, QStringLiteral("1"),
                    toQt(formatCount((std::uint64_t{1} << bars.size()) - 1)));
}

Bars* barsOfValues(const SelectionStatistics& found)
{
    const Summary& summary = found.summary;
    const std::vector<std::uint64_t>& counts = found.statistics.valueHistogram;
    const auto edge = [&](std::size_t k) {
        return toQt(formatRounded(
            std::lerp(summary.min, summary.max, static_cast<double>(k) / static_cast<double>(counts.size())), 4));
    };
    std::vector<Bars::Bar> bars(counts.size());
    for (std::size_t k = 0; k < counts.size(); ++k) {
        bars[k] = {counts[k], QObject::tr("%1 from %2 to %3").arg(toQt(formatCount(counts[k])), edge(k), edge(k + 1))};
    }
    return new Bars(QObject::tr("Values"), bars, edge(0), edge(counts.size()));
}

/// Names on the left, and columns of numbers.
QGridLayout* figureGrid(const std::vector<std::vector<std::string>>& rows)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(2);
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int column = 0; column < std::ssize(rows[row]); ++column) {
            QLabel* label =
                plainLabel(toQt(rows[row][column]), column == 0 || rows[row][0].empty() ? "faint" : nullptr);
            label->setTextInteractionFlags(Qt::TextSelectableByMouse);
            grid->addWidget(label, row, column, column > 0 ? Qt::AlignRight : Qt::AlignLeft);
            grid->setColumnStretch(column, column > 0 ? 1 : 0);
        }
    }
    return grid;
}

void addWholeFigures(QVBoxLayout* column, const SelectionStatistics& found)
{
    const Statistics& statistics = found.statistics;
    column->addWidget(
        plainLabel(found.isWhole ? QObject::tr("The whole tensor") : QObject::tr("The selection"), "heading"));
    std::vector<std::vector<std::string>> rows{{"entries", formatCount(found.summary.entries)},
                                               {"distinct values", formatCount(statistics.distinctValues)}};
    if (const auto& square = statistics.square) {
        rows.insert(rows.end(), {{"symmetric pattern", formatShare(square->patternSymmetry)},
                                 {"symmetric values", formatShare(square->valueSymmetry)},
                                 {"bandwidth below", formatCount(square->lowerBandwidth)},
                                 {"bandwidth above", formatCount(square->upperBandwidth)},
                                 {"diagonal stored", formatShare(square->diagonalFill)}});
    }
    column->addLayout(figureGrid(rows));
    if (statistics.valueHistogram.size() > 1) {
        column->addWidget(barsOfValues(found));
    }
}

} // namespace

StatisticsPanel::StatisticsPanel(Workspace& workspace)
    : LazyPanel(workspace, tr("Counting"), Follows::Selection), m_area(scrollingIn(this))
{
}

LazyPanel::Answering StatisticsPanel::prepare(const Question& question)
{
    return [this, question](const Context& context) -> Showing {
        const Plane plane = resolvePlane(*question.loaded.tensor, question.view, context);
        return [this, found = statisticsWithin(question.loaded.tensor, plane.selection, plane.rowMode, plane.columnMode,
                                               context)] {
            replaceContent(m_area, [&](QVBoxLayout* column) {
                addWholeFigures(column, found);
                for (std::size_t mode = 0; mode < found.selection.size(); ++mode) {
                    addMode(column, found, mode);
                }
            });
        };
    };
}

void StatisticsPanel::showMessage(const QString& text)
{
    replaceContent(m_area, [&](QVBoxLayout* column) { column->addWidget(wrappedLabel(text, "faint")); });
}

void StatisticsPanel::addMode(QVBoxLayout* column, const SelectionStatistics& found, std::size_t mode)
{
    const IndexRange range = found.selection[mode];
    if (range.size() == 1) {
        return;
    }
    const ModeStatistics& figures = found.statistics.modes[mode];
    const auto both = [&]<class T>(const char* name, T Distribution::* figure) -> std::vector<std::string> {
        const auto text = [](T number) {
            return std::is_integral_v<T> ? formatCount(static_cast<std::uint64_t>(number))
                                         : formatRounded(static_cast<double>(number), 4);
        };
        return {name, text(figures.slices.*figure), text(figures.fibers.*figure)};
    };
    QGridLayout* grid = figureGrid({{"", "slices", "fibers"},
                                    {"empty", formatCount(figures.emptySlices)},
                                    both("with entries", &Distribution::groups),
                                    both("min entries", &Distribution::min),
                                    both("max entries", &Distribution::max),
                                    both("mean", &Distribution::mean),
                                    both("deviation", &Distribution::deviation),
                                    both("deviation / mean", &Distribution::cv),
                                    both("imbalance", &Distribution::imbalance)});
    const int below = grid->rowCount();
    grid->addWidget(barsOfSizes(figures.slices, tr("slices")), below, 1);
    grid->addWidget(barsOfSizes(figures.fibers, tr("fibers")), below, 2);
    auto* links = new QHBoxLayout;
    links->setSpacing(14);
    const auto addLink = [&](const QString& text, Index offset) {
        Selection place = found.selection;
        place[mode] = IndexRange::only(range.begin + offset);
        QPushButton* link = linkButton(text.arg(toQt(formatRange(place[mode]))), tr("Show this slice"));
        connect(link, &QPushButton::clicked, this,
                [this, place] { workspace().messages().attempt([&] { workspace().cursor().show(place); }); });
        links->addWidget(link);
    };
    if (figures.slices.groups > 0) {
        addLink(tr("fullest: %1"), figures.fullest);
    }
    if (figures.emptySlices > 0) {
        addLink(tr("first empty: %1"), figures.firstEmpty);
    }
    links->addStretch();
    column->addSpacing(8);
    column->addWidget(wrappedLabel(toQt(found.info.modeName(mode)), "heading"));
    column->addLayout(grid);
    column->addLayout(links);
}

} // namespace tenscope::ui
