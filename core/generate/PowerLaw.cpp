#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/ChanceSpectrum.h"
#include "core/generate/Values.h"

namespace tenscope {
namespace {

/// Inverts the distribution whose density is x^-exponent from 1 to length + 1.
class PowerLawIndex {
public:
    PowerLawIndex(double length, double exponent)
        : m_length(length), m_rise(1 - exponent), m_logOfEnd(std::log1p(length)),
          m_span(std::expm1(m_rise * m_logOfEnd))
    {
    }

    Index at(double share) const
    {
        // Close to the exponent 1 the power loses its digits, and its limit is the better formula.
        const double x =
            std::abs(m_rise) < 1e-6 ? std::exp(share * m_logOfEnd) : std::pow(1 + (share * m_span), 1 / m_rise);
        return static_cast<Index>(std::clamp(x - 1, 0.0, m_length - 1));
    }

    /// The chance of the indices below this one.
    double shareBelow(double index) const
    {
        return std::abs(m_rise) < 1e-6 ? std::log1p(index) / m_logOfEnd
                                       : std::expm1(m_rise * std::log1p(index)) / m_span;
    }

private:
    double m_length;
    double m_rise;
    double m_logOfEnd;
    double m_span;
};

double powerLawEntries(const GeneratorRequest& request)
{
    ChanceSpectrum cells;
    cells.add(1, 1);
    for (const std::uint64_t size : request.shape.sizes()) {
        const PowerLawIndex law(static_cast<double>(size), request.arguments.number("exponent"));
        ChanceSpectrum indices;
        forGrowingRanges(static_cast<double>(size), [&](double first, double count) {
            indices.add((law.shareBelow(first + count) - law.shareBelow(first)) / count, count);
        });
        cells = cells.times(indices);
    }
    return cells.distinctAfter(request.arguments.number("draws"));
}

EntryTrailer runPowerLaw(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const RandomStream random(request.seed);
    const Shape& shape = request.shape;
    std::vector<PowerLawIndex> laws;
    for (const std::uint64_t size : shape.sizes()) {
        laws.emplace_back(static_cast<double>(size), request.arguments.number("exponent"));
    }
    const auto choose = [&](std::uint64_t draw, CellList& cells) {
        Cell cell{};
        std::uint64_t state = random.at(draw, 0, 0).first;
        for (std::size_t mode = 0; mode < shape.order(); ++mode) {
            cell[mode] = laws[mode].at(Draw::unit(scrambled(state += kGoldenStep)));
        }
        cells.add(cell);
    };
    emitCells(shape.order(), request.arguments.whole("draws"), choose, sink, context);
    return trailer;
}

} // namespace

Generator powerLawGenerator()
{
    using Type = Parameter::Type;
    return {.name = "power-law",
            .help = "A few heavy indices and a long tail, in each mode",
            .parameters = withValueParameters({
                {"draws",
                 "How many cells are drawn: 8000 gives a little fewer entries, since a repeated cell is stored once",
                 Type::Integer,
                 "8000",
                 {0, 1e15},
                 {10, 1e7}},
                {"exponent",
                 "How fast the chance of index i falls, as i^-exponent: 0 is uniform, and 1 is Zipf's law",
                 Type::Real,
                 "0.8",
                 {0, 20},
                 {0, 3}},
            }),
            .expectedEntries = powerLawEntries,
            .run = runPowerLaw,
            .repeatsCells = true,
            .intents = {{"uneven edge-pile-up never-filled", "A power law favors the first indices."},
                        {"dependent-modes seeds-overlap",
                         "The heaviest cells are drawn by most seeds, and are stored only once."}}};
}

} // namespace tenscope
