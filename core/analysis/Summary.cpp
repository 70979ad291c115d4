#include "core/analysis/Summary.h"

#include "core/base/Parallel.h"

#include <tbb/blocked_range.h>

#include <algorithm>

namespace tenscope {

void Summary::merge(const Summary& other)
{
    entries += other.entries;
    storedZeros += other.storedZeros;
    nonFinite += other.nonFinite;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    sum += other.sum;
}

Summary summarize(const EntryBatch& entries, const Context& context)
{
    const auto summarizeRange = [&](const tbb::blocked_range<std::size_t>& range, Summary total) {
        context.checkpoint();
        Summary part{.entries = range.size()};
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            const double value = entries.values[i];
            const bool finite = std::isfinite(value);
            if (finite) {
                part.min = std::min(part.min, value);
                part.max = std::max(part.max, value);
                part.sum += value;
            }
            if (!finite || value == 0 || entries.imaginary != nullptr) {
                part.storedZeros += entries.isZero(i) ? 1 : 0;
                part.nonFinite += entries.isFinite(i) ? 0 : 1;
            }
        }
        total.merge(part);
        return total;
    };
    // Adding pairwise, in a tree that the entry count alone decides, also keeps the rounding error small.
    return parallelReduce(tbb::blocked_range<std::size_t>(0, entries.size, 8192), Summary{}, summarizeRange,
                          [](Summary left, const Summary& right) {
                              left.merge(right);
                              return left;
                          });
}

} // namespace tenscope
