#include "core/lab/bias/CountTests.h"

#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace tenscope {

ExpectedCount ExpectedCount::parse(std::string_view text)
{
    const std::vector<std::string_view> parts = split(text, "=");
    const std::string key = lowercased(parts.front());
    const double number = parts.size() == 2 ? parseReal(parts[1]).value_or(-1) : -1;
    if ((key != "nnz" && key != "density") || std::isnan(number) || number < 0 || number > (key == "nnz" ? 1e18 : 1)) {
        throw UsageError(fmt::format("write {} like nnz=500 or density=0.01", inQuotes(text)));
    }
    return {number, key == "density"};
}

void CountTests::add(const SparseTensor& tensor, const ReadReport& report)
{
    m_entries.add(m_counts.emplace_back(static_cast<double>(tensor.nnz())));
    m_duplicates.add(static_cast<double>(report.duplicates.count));
}

BiasPlot CountTests::plot() const
{
    BiasPlot shown{.title = "Entries of each run", .curves = {{m_counts}}};
    for (std::size_t run = 1; run <= m_counts.size(); ++run) {
        shown.labels.push_back(std::to_string(run));
    }
    return shown;
}

void CountTests::judge(const std::optional<ExpectedCount>& expected, const Judging& judging) const
{
    const double mean = m_entries.mean();
    if (const double repeats = m_duplicates.mean(); repeats > 0) {
        judging.offer({"duplicates",
                       {},
                       fmt::format("Each tensor repeats {} cells on average, which is {} of the lines written.",
                                   formatRounded(repeats, 3), formatShare(repeats / (mean + repeats), 2)),
                       "drawing with replacement, without a check whether the cell is taken.",
                       0,
                       (mean + repeats) / mean},
                      plot());
    }
    // Small tensors are empty by chance.
    const auto smallest =
        std::ranges::min(m_counts | std::views::transform([](double count) { return count > 0 ? count : INFINITY; }));
    if (const auto empty = std::ranges::count(m_counts, 0); empty > 0 && smallest > mean / 2 && smallest > 20) {
        judging.offer({"empty",
                       {},
                       fmt::format("{} of {} seeds give an empty tensor.", empty, m_counts.size()),
                       "a seed that is a fixed point of the random source, or an error that is passed over."},
                      plot());
    }
    if (!expected) {
        return;
    }
    const double asked =
        expected->isDensity ? static_cast<double>(expected->number * judging.info.shape.cells()) : expected->number;
    // A density seldom gives a whole number of entries, and may be rounded either way.
    const double miss = std::abs(mean - asked) - (asked == std::round(asked) && !expected->isDensity ? 0 : 1);
    const double variance = m_entries.variance() > 0 ? std::max(m_entries.variance(), miss) : 0;
    const double p =
        variance > 0 ? chanceOfT(miss * std::sqrt(m_entries.count() / variance), m_entries.count() - 1) : 0;
    if (miss > 1e-9) {
        judging.offer(
            {"entry-count",
             {},
             fmt::format("The tensors have {} entries on average, {} {} than the {} that were asked for.",
                         formatRounded(mean, 6), formatShare(std::abs(mean - asked) / std::max(asked, 1.0), 2),
                         mean < asked ? "fewer" : "more", formatRounded(asked, 6)),
             mean < asked
                 ? "repeated cells that are dropped and not drawn again, or a count per row that is rounded down."
                 : "a loop that runs once too often, or mirror images that are not counted.",
             Judging::adjusted(p, 1),
             mean / std::max(asked, 1.0)},
            plot());
    }
}

} // namespace tenscope
