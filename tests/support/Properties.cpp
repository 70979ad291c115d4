#include "tests/support/Properties.h"

#include "core/tensor/build/EntryFeed.h"
#include "core/tensor/build/TensorBuilder.h"

#include <bit>

#include <rapidcheck.h>

namespace tenscope::test {
namespace {

double anyValue(const Variety& variety, bool whole)
{
    double value = pick(-3, 5);
    const int sort = variety.oddValues && !whole ? pick(0, 4) : 0;
    if (sort == 3) {
        value = *rc::gen::element<double>(-0.0, NAN, INFINITY, -INFINITY, 5e-324, 1.7976931348623157e308, 0.1, 0x1p53,
                                          1e22);
    } else if (sort == 4) {
        value = std::bit_cast<double>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
    }
    return value == 0 && !variety.zeros ? 1 : value;
}

} // namespace

bool holds(const std::function<void()>& property)
{
    rc::detail::TestParams params;
    params.seed = 1;
    params.maxSuccess = 300;
    const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(), params);
    if (!result.is<rc::detail::SuccessResult>()) {
        rc::detail::printResultMessage(result, std::cerr);
    }
    return result.is<rc::detail::SuccessResult>();
}

std::int64_t pickWhole(std::int64_t least, std::int64_t most)
{
    return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

void requireSame(const QString& got, const QString& expected)
{
    if (got != expected) {
        RC_FAIL(("got      " + got + "\nexpected " + expected).toStdString());
    }
}

TensorPtr anyTensor(Variety variety)
{
    std::vector<std::uint64_t> sizes(pick(1, 4));
    for (std::uint64_t& size : sizes) {
        size = variety.longModes && pick(0, 7) == 7 ? kMaxModeSize - pick(0, 1) : pick(1, 4);
    }
    const auto kind = static_cast<ValueKind>(pick(2, variety.complex ? 4 : 3));
    const Context context{MemoryBudget(std::uint64_t{1} << 24U)};
    TensorBuilder builder(context);
    EntryFeed feed(builder, {sizes.size(), kind == ValueKind::Complex}, context);
    std::vector<Index> cell(sizes.size());
    for (int left = pick(0, pick(0, 1) == 0 ? 3 : 30); left > 0; --left) {
        for (std::size_t mode = 0; mode < sizes.size(); ++mode) {
            cell[mode] =
                static_cast<Index>(pick(0, 3) == 3 ? sizes[mode] - 1 : pick<std::uint64_t>(0, sizes[mode] - 1));
        }
        const double real = anyValue(variety, kind == ValueKind::Integer);
        feed.add(cell.data(), real, kind == ValueKind::Complex ? anyValue(variety, false) : 0);
    }
    feed.flush();
    const double fill = variety.fill && pick(0, 1) == 1 ? anyValue(variety, false) : 0;
    return builder.finish({.info = {Shape(sizes), kind, fill == 0 ? 0 : fill}}, Duplicates::Last).tensor;
}

} // namespace tenscope::test
