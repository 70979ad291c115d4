#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tenscope {

/// The bars of a histogram of values. Whole numbers get bars of a whole width, so that none stays empty by rounding.
class ValueBars {
public:
    /// For the finite ones among these.
    explicit ValueBars(std::span<const double> values);

    std::size_t count() const { return m_count; }
    bool areWhole() const { return m_areWhole; }
    double startOf(std::size_t bar) const { return m_first + (static_cast<double>(bar) * m_width); }
    /// Values beyond the ends go to the first or the last bar.
    std::size_t barOf(double value) const;
    /// Where each bar starts.
    std::vector<std::string> labels() const;
    /// Of the finite values.
    std::vector<std::uint64_t> counts(std::span<const double> values) const;
    /// Each bar's percentage of the values.
    std::vector<double> percentages(std::span<const double> values) const;

private:
    double m_first = 0;
    double m_width = 1;
    std::size_t m_count = 1;
    bool m_areWhole = true;
};

} // namespace tenscope
