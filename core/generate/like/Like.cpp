#include "core/generate/Catalog.h"
#include "core/generate/like/LookAlikes.h"
#include "core/generate/like/SketchFile.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <map>

namespace tenscope {
namespace {

constexpr double kMostLookAlikeEntries = 0x1p31;

/// Until a file is chosen, it is of a small R-MAT graph.
std::shared_ptr<const Sketch> sketchFor(const Arguments& arguments, std::size_t order, const Context& context)
{
    if (const std::string& file = arguments.text("file"); !file.empty()) {
        return loadSketch(file, context);
    }
    const GeneratorSource sample{"kronecker", Shape(std::vector<std::uint64_t>(order, 256)), 1, {{"draws", "4000"}}};
    return std::make_shared<const Sketch>(sketchOf(*generateTensor(sample, context).tensor, context));
}

double entriesAskedFor(const GeneratorRequest& request, const Sketch& sketch)
{
    const auto cells = static_cast<double>(std::min(request.shape.cells(), 1e300L));
    if (request.shape.order() != sketch.shape.order()) {
        throw UsageError(fmt::format("the shape needs {}, as the original's, {}, has",
                                     counted(sketch.shape.order(), "mode", "modes"), sketch.shape.toString()));
    }
    if (request.arguments.has("nnz")) {
        const double entries = request.arguments.number("nnz");
        if (entries > cells || (entries > 0 && sketch.entries == 0)) {
            throw UsageError(entries > cells
                                 ? fmt::format("nnz is {}, but the shape {} has only {} cells", formatExact(entries),
                                               request.shape.toString(), formatExact(cells))
                                 : "the original has no entries, so nothing tells where they should go");
        }
        return entries;
    }
    // The slices stay as full as they are, unless that makes a sparse tensor dense.
    double growth = 0;
    auto density = static_cast<double>(sketch.entries);
    for (std::size_t mode = 0; mode < sketch.shape.order(); ++mode) {
        growth += static_cast<double>(request.shape[mode]) / static_cast<double>(sketch.shape[mode]);
        density /= static_cast<double>(sketch.shape[mode]);
    }
    return std::round(std::min(static_cast<double>(sketch.entries) * growth / static_cast<double>(sketch.shape.order()),
                               cells * std::max(density, 0.05)));
}

EntryTrailer runLike(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    const auto sketch = sketchFor(request.arguments, request.shape.order(), context);
    const double entries = entriesAskedFor(request, *sketch);
    const std::size_t order = request.shape.order();
    if (entries > kMostLookAlikeEntries) {
        throw LimitError("a look-alike has at most 2^31 entries");
    }
    context.memory.require(entries * static_cast<double>(64 + (8 * order) + (28 * sketch->subsetsAt(order - 1))),
                           "making a look-alike of " + counted(std::llround(entries), "entry", "entries"));
    const LookAlikeRequest wanted{*sketch, request.shape, static_cast<std::uint64_t>(entries), request.seed};
    if (const auto& square = sketch->square; square && request.shape[0] == request.shape[1]) {
        dealSquare(wanted, *square, sink, context);
    } else {
        dealByFibers(wanted, sink, context);
    }
    return {.info = {request.shape, sketch->kind, sketch->fill}};
}

/// What a sketch says of its tensor. The figures that `isShare` marks hold at any size.
struct SketchFigure {
    std::string name;
    double number;
    bool isShare = false;
};

void addTupleFigures(const Sketch& sketch, std::vector<SketchFigure>& figures)
{
    // By the number of modes, and then by the modes.
    std::map<std::pair<std::size_t, std::vector<std::uint64_t>>, double> tuples;
    for (std::size_t level = 0; level < sketch.levels.size(); ++level) {
        for (std::size_t subset = 0; subset <= (sketch.shape.order() <= 4 ? sketch.subsetsAt(level) : 0); ++subset) {
            std::vector<std::uint64_t> modes;
            for (std::size_t other = 0; other <= level; ++other) {
                modes.resize(modes.size() + (other == level || ((subset >> other) & 1U) != 0 ? 1 : 0),
                             toUser(sketch.levels[other].mode));
            }
            std::ranges::sort(modes);
            double& count = tuples[{modes.size(), modes}];
            std::ranges::for_each(sketch.levels[level].classes, [&](const Sketch::SliceClass& own) {
                count += static_cast<double>(subset == 0 ? own.slices : own.tuples[subset - 1]);
            });
        }
    }
    for (const auto& [subset, count] : tuples) {
        if (subset.first < sketch.shape.order()) {
            figures.push_back({fmt::format("{} {}", subset.first == 1 ? "used indices, mode" : "tuples of modes",
                                           fmt::join(subset.second, ", ")),
                               count});
        }
    }
}

std::vector<SketchFigure> figuresOf(Sketch sketch)
{
    const double entries = std::max(static_cast<double>(sketch.entries), 1.0);
    std::vector<SketchFigure> figures;
    addTupleFigures(sketch, figures);
    std::ranges::sort(sketch.levels, {}, &Sketch::Level::mode);
    for (const Sketch::Level& level : sketch.levels) {
        double slices = 0;
        double squares = 0;
        for (const Sketch::SliceClass& own : level.classes) {
            slices += static_cast<double>(own.slices);
            squares +=
                static_cast<double>(own.entries) * static_cast<double>(own.entries) / static_cast<double>(own.slices);
        }
        figures.push_back({fmt::format("% variation, mode {}", toUser(level.mode)),
                           100 * std::sqrt(std::max((squares * slices / (entries * entries)) - 1, 0.0)), true});
    }
    if (sketch.square) {
        std::array<double, 4> sums{};
        for (const SquareSketch::Strip& strip : sketch.square->strips) {
            sums[strip.arePairs ? 1 : 0] += static_cast<double>(strip.count) * (strip.arePairs ? 2 : 1);
            sums[2] = std::max(sums[2], static_cast<double>(strip.farthest));
        }
        figures.insert(figures.end(), {{"% symmetric", 100 * sums[1] / std::max(sums[0] + sums[1], 1.0), true},
                                       {"on the diagonal", static_cast<double>(sketch.entries) - sums[0] - sums[1]},
                                       {"bandwidth", sums[2]}});
    }
    return figures;
}

/// Sets the original's sketch against that of the look-alike.
class LikeTrace final : public Trace {
public:
    explicit LikeTrace(GeneratorRequest request) : m_request(std::move(request)) {}

    std::vector<std::string> story(std::span<const Index> /*cell*/, const Context& /*context*/) const override
    {
        return {};
    }
    Marks marks(const std::set<Overlay>& /*overlays*/, const Selection& /*selection*/, std::size_t /*rowMode*/,
                std::size_t /*columnMode*/, const Context& /*context*/) const override
    {
        return {};
    }

    std::vector<Tally> tallies(const Context& context) const override
    {
        const auto original = sketchFor(m_request.arguments, m_request.shape.order(), context);
        const Sketch made = sketchOf(
            *generateTensor({"like", m_request.shape, m_request.seed, m_request.arguments.all()}, context).tensor,
            context);
        const double entries = entriesAskedFor(m_request, *original);
        const bool isSameSize = made.shape == original->shape && entries == static_cast<double>(original->entries);
        const std::vector<SketchFigure> asked = figuresOf(*original);
        std::vector<Tally> rows{{"entries", entries, made.entries}};
        for (const SketchFigure& got : figuresOf(made)) {
            const auto own = std::ranges::find(asked, got.name, &SketchFigure::name);
            rows.push_back(
                {got.name,
                 own != asked.end() && (isSameSize || got.isShare) ? std::optional(own->number) : std::nullopt,
                 static_cast<std::uint64_t>(std::llround(got.number))});
        }
        return rows;
    }

private:
    GeneratorRequest m_request;
};

} // namespace

Generator likeGenerator()
{
    using Type = Parameter::Type;
    return {
        .name = "like",
        .help = "A look-alike of another tensor: new entries with the same picture, slices, fibers and values",
        .parameters = {{"file", "The original: a tensor file, or a sketch such as x.sketch; without one, a small graph",
                        Type::File},
                       {"nnz",
                        "The number of entries: 1000 stores exactly 1000. Unset, it grows with the modes",
                        Type::Integer,
                        "",
                        {0, kMostLookAlikeEntries},
                        {100, 1e7}},
                       {"method",
                        "The version of the method: 1 gives the same tensor in every later release",
                        Type::Choice,
                        "1",
                        {},
                        {},
                        {"1"}}},
        .expectedEntries =
            [](const GeneratorRequest& request) {
                return entriesAskedFor(request, *sketchFor(request.arguments, request.shape.order(), {}));
            },
        .run = runLike,
        .naturalShape = [](const Arguments& arguments,
                           const Context& context) { return sketchFor(arguments, 2, context)->shape; },
        .trace = [](const GeneratorRequest& request) -> std::shared_ptr<const Trace> {
            return std::make_shared<LikeTrace>(request);
        },
        .intents = {{"seeds-overlap never-filled edge-pile-up periodic uneven dependent-modes repeated-slices "
                     "value-spike value-position non-finite",
                     "It follows the original."}},
        .isWhole = true,
        .tracesOnlyTallies = true,
        .since = 2};
}

} // namespace tenscope
