#include "core/generate/Cells.h"

#include "core/base/Pipeline.h"
#include "core/generate/Extended.h"

#include <algorithm>

namespace tenscope {
namespace {

/// Part of the definition of some generators: each task has its own draws.
constexpr double kCellsPerTask = 32768;

void runTasks(std::size_t order, std::uint64_t tasks, const std::function<void(std::uint64_t, CellList&)>& run,
              EntrySink& sink, const Context& context)
{
    struct Task {
        std::uint64_t number = 0;
        CellList cells;
    };
    sink.begin({.order = order});
    std::uint64_t next = 0;
    const auto fetch = [&](Task& task) {
        context.reportProgress(static_cast<double>(next) / static_cast<double>(std::max<std::uint64_t>(tasks, 1)));
        task.number = next++;
        task.cells.reset(order);
        return task.number < tasks;
    };
    runPipeline<Task>(
        context, fetch, [&](Task& task) { run(task.number, task.cells); },
        [&](const Task& task) { sink.append(task.cells.batch()); });
}

/// How many cells are passed over before the next is chosen, up to `most`.
Wide drawGap(const Draw& draw, double logOfMiss, Wide most)
{
    const double gap = std::log(1 - Draw::unit(draw.first)) / logOfMiss;
    if (gap < 0x1p40) {
        return static_cast<std::uint64_t>(gap);
    }
    if (gap >= static_cast<double>(most)) {
        return most;
    }
    // A very long gap has more digits than the draw behind it. Without these, the last indices would all be alike.
    const Wide grain = static_cast<Wide>(gap * 0x1p-40) + 1;
    return static_cast<Wide>(gap) + (((Wide{draw.second} << 64U) | scrambled(draw.second)) % grain);
}

} // namespace

void CellList::reset(std::size_t order)
{
    m_indices.resize(order);
    std::ranges::for_each(m_indices, &std::vector<Index>::clear);
    m_values.clear();
}

EntryBatch CellList::batch() const
{
    EntryBatch entries{m_indices.size(), m_values.size(), {}, m_values.data(), nullptr};
    std::ranges::transform(m_indices, entries.indices.begin(), [](const auto& column) { return column.data(); });
    return entries;
}

CellNumbering::CellNumbering(const Shape& shape, const RandomStream& random) : m_shape(shape), m_random(random)
{
    while (m_numberedModes < shape.order() && m_count <= (Wide{1} << 120U) / shape[m_numberedModes]) {
        m_count *= shape[m_numberedModes++];
    }
}

Cell CellNumbering::cellAt(Wide number) const
{
    constexpr std::uint32_t kTailPurpose = 0x7461696c;
    Cell cell{};
    for (auto mode = static_cast<std::uint32_t>(m_numberedModes); mode < m_shape.order(); ++mode) {
        const std::uint64_t name =
            scrambled(static_cast<std::uint64_t>(number >> 64U)) ^ static_cast<std::uint64_t>(number);
        cell[mode] = static_cast<Index>(Draw::below(m_random.at(name, kTailPurpose, mode).first, m_shape[mode]));
    }
    for (std::size_t mode = m_numberedModes; mode-- > 1;) {
        // Dividing 128 bits takes several times as long.
        const Wide rest =
            number >> 64U == 0 ? static_cast<std::uint64_t>(number) / m_shape[mode] : number / m_shape[mode];
        cell[mode] = static_cast<Index>(number - (rest * m_shape[mode]));
        number = rest;
    }
    cell[0] = static_cast<Index>(number);
    return cell;
}

void emitCells(std::size_t order, std::uint64_t count, const std::function<void(std::uint64_t, CellList&)>& choose,
               EntrySink& sink, const Context& context)
{
    constexpr auto kStep = static_cast<std::uint64_t>(kCellsPerTask);
    const auto run = [&](std::uint64_t task, CellList& cells) {
        for (std::uint64_t number = task * kStep; number < std::min(count, (task + 1) * kStep); ++number) {
            choose(number, cells);
        }
    };
    runTasks(order, (count + kStep - 1) / kStep, run, sink, context);
}

void emitByChance(const Shape& grid, double chance, double weight, const RandomStream& random,
                  const std::function<void(const Cell&, CellList&)>& expand, EntrySink& sink, const Context& context)
{
    constexpr std::uint32_t kGapPurpose = 0x676170;
    const CellNumbering numbering(grid, random);
    const Extended count(numbering.count());
    chance = std::min(Extended(chance) * (Extended::cellsOf(grid) / count), Extended(1.0)).toDouble();
    const Extended ideal = chance > 0 ? Extended(kCellsPerTask / weight) / Extended(chance) : count;
    const Wide length = ideal >= count ? numbering.count() : std::max<Wide>(ideal.toWhole(), 1);
    const double logOfMiss = std::log1p(-chance);

    const auto run = [&](std::uint64_t task, CellList& cells) {
        const Wide end = std::min(numbering.count(), (task + 1) * length);
        std::uint32_t draws = 0;
        for (Wide number = task * length;; ++number) {
            number += chance < 1 ? drawGap(random.at(task, kGapPurpose, draws++), logOfMiss, length) : 0;
            if (number >= end) {
                return;
            }
            expand(numbering.cellAt(number), cells);
        }
    };
    runTasks(grid.order(), chance > 0 ? static_cast<std::uint64_t>((numbering.count() + length - 1) / length) : 0, run,
             sink, context);
}

double asEstimate(long double count)
{
    return static_cast<double>(std::min(count, 1e300L));
}

} // namespace tenscope
