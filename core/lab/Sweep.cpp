#include "core/lab/Sweep.h"

#include "core/base/Csv.h"
#include "core/recipe/Loading.h"
#include "core/render/view/ViewEdits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

std::string describeAxes(const SparseTensor& tensor, const View& view)
{
    std::vector<std::string> parts;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const ModeChoice choice = view.choice(mode);
        const std::string slice = choice.fullest ? "at its fullest slice" : "= " + formatRange(choice.range);
        const std::string other = choice.isSlice() ? slice : "projected";
        parts.push_back(tensor.modeName(mode) + " " +
                        (mode == view.rowMode      ? "down"
                         : mode == view.columnMode ? "across"
                                                   : other));
    }
    return fmt::to_string(fmt::join(parts, "  ·  "));
}

} // namespace

SweepAxis SweepAxis::parse(std::string_view text)
{
    const std::size_t equals = text.find('=');
    SweepAxis axis{std::string(trimmed(text.substr(0, equals))), {}};
    for (const std::string_view item : split(equals == std::string_view::npos ? "" : text.substr(equals + 1), ",")) {
        const auto ends = split(item, ":");
        const auto first = parseWhole(ends.front());
        const auto last = parseWhole(ends.back());
        if (item.empty()) {
            throw UsageError(fmt::format("write {} as KEY=A,B,C, with no value empty", inQuotes(text)));
        }
        if (ends.size() != 2 || !first || !last || *first > *last) {
            axis.values.emplace_back(item);
            continue;
        }
        for (std::uint64_t step = 0; step <= std::min(*last - *first, std::uint64_t{Sweep::kMostTiles}); ++step) {
            axis.values.push_back(std::to_string(*first + step));
        }
    }
    return axis;
}

std::size_t Sweep::tileCount() const
{
    if (axes.empty() || axes.size() > 2 || (axes.size() == 2 && axes[0].key == axes[1].key)) {
        throw UsageError("a sweep varies one key, or two different ones");
    }
    const std::size_t count = axes[0].values.size() * (axes.size() == 2 ? axes[1].values.size() : 1);
    if (count > kMostTiles) {
        throw LimitError(fmt::format("a sweep has at most {} tiles", kMostTiles));
    }
    return count;
}

std::string Sweep::title() const
{
    const auto varies = [&](std::string_view key) { return std::ranges::count(axes, key, &SweepAxis::key) > 0; };
    const Tuning first = sourceOf(0).tuning();
    std::string text = recipe.input.name();
    if (first.shape && first.shape == sourceOf(tileCount() - 1).tuning().shape) {
        text += " " + first.shape->toString(" × ");
    }
    return varies("seed") ? text : text + ", seed " + std::to_string(first.seed);
}

std::vector<std::string> Sweep::valuesOf(std::size_t tile) const
{
    if (axes.empty()) {
        return {};
    }
    const std::vector<std::string>& fastest = axes.back().values;
    if (axes.size() == 1) {
        return {fastest[tile]};
    }
    return {axes[0].values[tile / fastest.size()], fastest[tile % fastest.size()]};
}

Source Sweep::sourceOf(std::size_t tile) const
{
    Source source = recipe.input.source;
    Settings symbols = sizes;
    const std::vector<std::string> values = valuesOf(tile);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        if (shape && shape->hasSymbol(axes[i].key)) {
            symbols[axes[i].key] = values[i];
        } else {
            source = source.withValue(axes[i].key, values[i]);
        }
    }
    const std::vector<Parameter> parameters = source.tuning().parameters;
    for (const SweepAxis& axis : axes) {
        const auto varied = std::ranges::find(parameters, axis.key, &Parameter::name);
        if (varied != parameters.end() && !source.tuning().settings.contains(axis.key)) {
            throw UsageError(varied->onlyWith.empty()
                                 ? fmt::format("vary either {} or {}", axis.key, varied->rival)
                                 : fmt::format("{} applies only with {}", axis.key, varied->onlyWith));
        }
    }
    if (shape) {
        source = source->withShape(shape->resolve(symbols, source.tuning().seed));
    }
    return source;
}

Sheet runSweep(const Sweep& sweep, PixelSize room, Background background, const Context& context)
{
    // A wrong value in the last tile is found before the first is made.
    Sheet sheet{sweep.axes};
    for (std::size_t tile = 0; tile < sweep.tileCount(); ++tile) {
        sheet.tiles.push_back({sweep.valuesOf(tile), sweep.sourceOf(tile), {}, {}});
    }
    Context quiet = context;
    quiet.onProgress = {};
    View view = sweep.recipe.view;
    ColorOptions colors = view.colors;
    std::vector<BinGrid> grids;
    std::vector<std::pair<Sheet::Tile*, Viewport>> drawn;
    std::exception_ptr firstFailure;
    for (Sheet::Tile& tile : sheet.tiles) {
        context.reportProgress(static_cast<double>(&tile - sheet.tiles.data()) /
                               static_cast<double>(sheet.tiles.size()));
        LoadedTensor loaded;
        try {
            loaded = atPlace(fmt::format("at {}", fmt::join(tile.values, ", ")),
                             [&] { return loadInput({tile.source, sweep.recipe.input.steps}, quiet); });
        } catch (const Error& error) {
            context.checkpoint();
            firstFailure = firstFailure ? firstFailure : std::current_exception();
            tile.failure =
                error.what() + (error.details().empty() ? "" : ": " + std::string(split(error.details(), "\n").back()));
            continue;
        }
        tile.shape = loaded.tensor->shape();
        tile.summary = loaded.summary;
        tile.density = loaded.tensor->density();
        if (grids.empty()) {
            view = sweep.typed.appliedTo(view, loaded.tensor->info());
            requireFit(view, tile.shape);
            sheet.details = describeAxes(*loaded.tensor, view);
        }
        const Plane plane = resolvePlane(*loaded.tensor, fittedTo(view, tile.shape), quiet);
        const Viewport& viewport = drawn.emplace_back(&tile, plane.visible({})).second;
        grids.push_back(
            binEntries({loaded.tensor, loaded.summary, plane, viewport, colors, viewport.sizeWithin(room)}, quiet));
        // One color bar can stand for only one quantity.
        colors.show = grids.front().quantity().show;
        colors.reduce = grids.front().quantity().reduce;
    }
    if (grids.empty()) {
        std::rethrow_exception(firstFailure);
    }
    const ColorScale scale = chooseScale(grids, colors);
    FrameRequest shared{.tensor = {},
                        .summary = {},
                        .plane = {},
                        .viewport = {},
                        .colors = colors,
                        .size = {},
                        .background = background};
    std::ranges::for_each(sheet.tiles, [&](const Sheet::Tile& tile) { shared.summary.merge(tile.summary); });
    for (std::size_t tile = 0; tile < grids.size(); ++tile) {
        shared.viewport = drawn[tile].second;
        drawn[tile].first->frame = std::make_shared<const Frame>(colorBins(std::move(grids[tile]), shared, scale));
    }
    return sheet;
}

std::vector<Note> Sheet::notes() const
{
    std::vector<Note> found;
    for (const Tile& tile : tiles) {
        if (!tile.failure.empty()) {
            found.push_back({Note::Topic::Parameters, "a tile has failed " + tile.failure});
        }
    }
    return found;
}

std::string sheetAsCsv(const Sheet& sheet)
{
    std::string text;
    for (const SweepAxis& axis : sheet.axes) {
        // A varied nnz is what was asked for, and keeps apart from what came of it.
        text += csvField(axis.key == "nnz" || axis.key == "density" ? "requested_" + axis.key : axis.key) + ",";
    }
    text += "shape,nnz,density,min,max,sum,stored_zeros\n";
    for (const Sheet::Tile& tile : sheet.tiles) {
        for (const std::string& value : tile.values) {
            text += csvField(value) + ",";
        }
        if (!tile.failure.empty()) {
            text += ",,,,,,\n";
            continue;
        }
        const Summary& summary = tile.summary;
        const std::string extremes = summary.hasFiniteValues() ? fmt::format("{},{}", summary.min, summary.max) : ",";
        text += fmt::format("{},{},{},{},{},{}\n", tile.shape.toString(), summary.entries, tile.density, extremes,
                            summary.sum, summary.storedZeros);
    }
    return text;
}

} // namespace tenscope
