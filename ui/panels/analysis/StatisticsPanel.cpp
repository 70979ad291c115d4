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
    const auto text = [](double value) { return toQt(formatRounded(value, 6)); };
    std::vector<Bars::Bar> bars(found.barCounts.size());
    for (std::size_t k = 0; k < bars.size(); ++k) {
        const double first = found.bars.startOf(k);
        const double last = found.bars.startOf(k + 1) - (found.bars.areWhole() ? 1 : 0);
        bars[k] = {found.barCounts[k],
                   (first == last ? QObject::tr("%1 of %2").arg(toQt(formatCount(found.barCounts[k])), text(first))
                                  : QObject::tr("%1 from %2 to %3")
                                        .arg(toQt(formatCount(found.barCounts[k])), text(first), text(last)))};
    }
    return new Bars(QObject::tr("Values"), bars, toQt(formatRounded(found.summary.min, 4)),
                    toQt(formatRounded(found.summary.max, 4)));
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

using FigureRows = std::vector<std::vector<std::string>>;

FigureRows wholeRowsOf(const SelectionStatistics& found)
{
    FigureRows rows{{"entries", formatCount(found.summary.entries)},
                    {"distinct values", formatCount(found.statistics.distinctValues)}};
    if (const auto& square = found.statistics.square) {
        rows.insert(rows.end(), {{"symmetric pattern", formatShare(square->patternSymmetry)},
                                 {"symmetric values", formatShare(square->valueSymmetry)},
                                 {"bandwidth below", formatCount(square->lowerBandwidth)},
                                 {"bandwidth above", formatCount(square->upperBandwidth)},
                                 {"diagonal stored", formatShare(square->diagonalFill)}});
    }
    return rows;
}

FigureRows rowsOf(const Distribution& spread)
{
    return {{"with entries", formatCount(spread.groups)},      {"min entries", formatCount(spread.min)},
            {"max entries", formatCount(spread.max)},          {"mean", formatRounded(spread.mean, 4)},
            {"deviation", formatRounded(spread.deviation, 4)}, {"deviation / mean", formatRounded(spread.cv, 4)},
            {"imbalance", formatRounded(spread.imbalance, 4)}};
}

/// Two tables of the same names as one, with a heading over each column of numbers.
QGridLayout* twoColumnGrid(FigureRows left, const FigureRows& right, const std::array<std::string, 2>& headings)
{
    for (std::size_t row = 0; row < left.size(); ++row) {
        left[row].push_back(row < right.size() ? right[row][1] : "");
    }
    left.insert(left.begin(), {"", headings[0], headings[1]});
    return figureGrid(left);
}

void addBelow(QGridLayout* grid, QWidget* first, QWidget* second)
{
    const int below = grid->rowCount();
    grid->addWidget(first, below, 1);
    grid->addWidget(second, below, 2);
}

void addWholeFigures(QVBoxLayout* column, const SelectionStatistics& found)
{
    column->addLayout(figureGrid(wholeRowsOf(found)));
    if (found.barCounts.size() > 1) {
        column->addWidget(barsOfValues(found));
    }
}

void addComparedFigures(QVBoxLayout* column, const SelectionStatistics& a, const SelectionStatistics& b)
{
    QGridLayout* whole = twoColumnGrid(wholeRowsOf(a), wholeRowsOf(b), {"A", "B"});
    if (a.barCounts.size() > 1 || b.barCounts.size() > 1) {
        addBelow(whole, barsOfValues(a), barsOfValues(b));
    }
    column->addLayout(whole);
    for (std::size_t mode = 0; mode < a.selection.size(); ++mode) {
        for (const auto& [groups, spread] : {std::pair{QObject::tr("slices"), &ModeStatistics::slices},
                                             {QObject::tr("fibers"), &ModeStatistics::fibers}}) {
            // A matrix's fibers in one mode are its slices in the other.
            if (a.selection[mode].size() > 1 && (spread == &ModeStatistics::slices || a.selection.size() > 2)) {
                const auto& [ofA, ofB] = std::tie(a.statistics.modes[mode].*spread, b.statistics.modes[mode].*spread);
                QGridLayout* grid = twoColumnGrid(rowsOf(ofA), rowsOf(ofB), {"A", "B"});
                addBelow(grid, barsOfSizes(ofA, groups), barsOfSizes(ofB, groups));
                column->addSpacing(8);
                column->addWidget(wrappedLabel(toQt(a.info.modeName(mode)) + ": " + groups, "heading"));
                column->addLayout(grid);
            }
        }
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
        const SelectionStatistics found =
            statisticsWithin(question.loaded.tensor, plane.selection, plane.rowMode, plane.columnMode, context);
        const auto ofReference =
            question.reference ? statisticsBeside(found, question.reference, plane.rowMode, plane.columnMode, context)
                               : std::nullopt;
        return [this, found, ofReference, isCompared = question.reference != nullptr] {
            replaceContent(m_area, [&](QVBoxLayout* column) {
                column->addWidget(plainLabel(found.isWhole ? tr("The whole tensor") : tr("The selection"), "heading"));
                if (isCompared && !ofReference) {
                    column->addWidget(wrappedLabel(
                        tr("These figures are of A alone, since B has another order or lacks these indices."),
                        "faint"));
                }
                ofReference ? addComparedFigures(column, found, *ofReference) : addWholeFigures(column, found);
                for (std::size_t mode = 0; !ofReference && mode < found.selection.size(); ++mode) {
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
    FigureRows slices = rowsOf(figures.slices);
    FigureRows fibers = rowsOf(figures.fibers);
    slices.insert(slices.begin(), {"empty", formatCount(figures.emptySlices)});
    fibers.insert(fibers.begin(), {"empty", ""});
    QGridLayout* grid = twoColumnGrid(slices, fibers, {"slices", "fibers"});
    addBelow(grid, barsOfSizes(figures.slices, tr("slices")), barsOfSizes(figures.fibers, tr("fibers")));
    auto* links = new QHBoxLayout;
    links->setSpacing(14);
    const auto addLink = [&](const QString& text, Index offset) {
        Selection place = found.selection;
        place[mode] = IndexRange::only(range.begin + offset);
        QPushButton* link = linkButton(text.arg(toQt(formatRange(place[mode]))), tr("Show this slice"));
        connect(link, &QPushButton::clicked, this, [this, place] { workspace().cursor().show(place); });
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
