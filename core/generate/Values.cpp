#include "core/generate/Values.h"

#include "core/base/Parallel.h"
#include "core/generate/RandomStream.h"
#include "core/tensor/Numbering.h"

#include <tbb/blocked_range.h>

namespace tenscope {
namespace {

template <class ValueOf>
std::function<void(const EntrySpace&, std::uint64_t)> forEachEntry(ValueOf valueOf)
{
    return [valueOf](const EntrySpace& entries, std::uint64_t /*rank*/) {
        parallelFor(tbb::blocked_range<std::size_t>(0, entries.size), [&](const auto& range) {
            for (std::size_t i = range.begin(); i < range.end(); ++i) {
                entries.values[i] = valueOf(entries, i);
            }
        });
    };
}

Draw drawForCell(std::uint64_t key, const EntrySpace& entries, std::size_t entry)
{
    for (std::size_t mode = 0; mode < entries.order; ++mode) {
        key = scrambled(key + (kGoldenStep * entries.indices[mode][entry]));
    }
    return {key, scrambled(key + kGoldenStep)};
}

} // namespace

std::vector<Parameter> withValueParameters(std::vector<Parameter> own)
{
    using Type = Parameter::Type;
    constexpr Parameter::Bounds kAny{-1e150, 1e150};
    own.insert(own.end(),
               {
                   {"values",
                    "The values of the entries: ones gives a pattern, and normal looks like a network's weights",
                    Type::Choice,
                    "ones",
                    {},
                    {},
                    {"ones", "range", "uniform", "normal", "window"}},
                   {"start",
                    "The first entry's value: 1, with a step of 1, numbers the entries 1, 2, 3",
                    Type::Real,
                    "1",
                    kAny,
                    {-10, 10},
                    {},
                    "values=range"},
                   {"step",
                    "What each entry adds to the one before it: 0.5 gives 1, 1.5, 2",
                    Type::Real,
                    "1",
                    kAny,
                    {-2, 2},
                    {},
                    "values=range"},
                   {"low",
                    "The least value that is drawn: -1 gives signed values",
                    Type::Real,
                    "0",
                    kAny,
                    {-10, 10},
                    {},
                    "values=uniform"},
                   {"high",
                    "Values stay below this: 1, with low = 0, gives fractions",
                    Type::Real,
                    "1",
                    kAny,
                    {-10, 10},
                    {},
                    "values=uniform"},
                   {"mean",
                    "The mean of the values: 0 gives as many negative as positive ones",
                    Type::Real,
                    "0",
                    kAny,
                    {-5, 5},
                    {},
                    "values=normal"},
                   {"sigma",
                    "The standard deviation of the values: 1 puts two thirds within 1 of the mean",
                    Type::Real,
                    "1",
                    {0, kAny.high},
                    {0, 5},
                    {},
                    "values=normal"},
                   {"along",
                    "The mode along which a Gaussian window runs: the first makes the middle rows the strongest",
                    Type::Integer,
                    "1",
                    {1, kMaxOrder},
                    {1, 5},
                    {},
                    "values=window",
                    "",
                    true},
                   {"width",
                    "The window's standard deviation, as a share of its mode: 0.1 gives a narrow peak",
                    Type::Real,
                    "0.2",
                    {1e-12, 1e6},
                    {0.01, 1},
                    {},
                    "values=window"},
               });
    return own;
}

EntryTrailer trailerWithValues(const GeneratorRequest& request)
{
    const Arguments& arguments = request.arguments;
    const std::string& kind = arguments.text("values");
    constexpr std::uint32_t kValuePurpose = 0x76616c;
    const std::uint64_t key = RandomStream(request.seed).at(0, kValuePurpose, 0).first;
    EntryTrailer trailer{.info = {request.shape}};
    if (kind == "range") {
        trailer.assignValues = [start = arguments.number("start"),
                                step = arguments.number("step")](const EntrySpace& entries, std::uint64_t rank) {
            if (rank == kUnknownRank) {
                throw LimitError("the entries outgrow the memory budget, and values=range needs them sorted");
            }
            forEachEntry([=](const EntrySpace&, std::size_t i) {
                return start + (step * static_cast<double>(rank + i));
            })(entries, rank);
        };
    } else if (kind == "uniform") {
        const double low = arguments.number("low");
        const double span = arguments.number("high") - low;
        if (span < 0) {
            throw UsageError("low must not be above high");
        }
        trailer.assignValues = forEachEntry([=](const EntrySpace& entries, std::size_t i) {
            return low + (span * Draw::unit(drawForCell(key, entries, i).first));
        });
    } else if (kind == "normal") {
        trailer.assignValues = forEachEntry([key, mean = arguments.number("mean"), sigma = arguments.number("sigma")](
                                                const EntrySpace& entries, std::size_t i) {
            return mean + (sigma * drawForCell(key, entries, i).normal());
        });
    } else if (kind == "window") {
        const std::size_t mode = fromUser(arguments.whole("along"), Numbering::FromOne);
        requireMode(request.shape, mode);
        const auto length = static_cast<double>(request.shape[mode]);
        trailer.assignValues =
            forEachEntry([=, sigma = arguments.number("width") * length](const EntrySpace& entries, std::size_t i) {
                const double distance = (entries.indices[mode][i] - ((length - 1) / 2)) / sigma;
                return std::exp(-distance * distance / 2);
            });
    }
    return trailer;
}

} // namespace tenscope
