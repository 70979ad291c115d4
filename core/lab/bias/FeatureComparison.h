#pragma once

#include "core/lab/bias/Features.h"

namespace tenscope {

/// Tells whether two sets of tensors, A and B, come from the same distribution. B may be a single tensor.
class FeatureComparison {
public:
    enum class Side : std::uint8_t { A, B };

    /// The two must have the same order. They set the bins for all that follow, and are not yet counted.
    FeatureComparison(const SparseTensor& firstOfA, const SparseTensor& firstOfB);

    void add(Side side, const SparseTensor& tensor, const Context& context);

    /// Both sides must have a tensor.
    BiasReport partialReport() const;
    BiasReport judge() const;

private:
    /// One number of a feature, on each side.
    using Both = std::array<Moments, 2>;

    bool isBSingle() const { return m_entryCounts[1].size() == 1; }
    /// The standard error of the difference between the sides at each number of a feature.
    std::vector<double> errorsOf(const std::vector<Both>& numbers) const;
    double freedom() const;
    /// Student's t of a difference with that standard error.
    double scoreOf(double difference, double error) const;
    bool varies(Side side) const;
    std::optional<BiasFinding> judgeSteadiness(double tests) const;
    std::string describe(const Both& number, Side side) const;
    std::string describeSensitivity(double tests) const;

    TensorInfo m_common;
    ValueBars m_bars;
    std::vector<Feature> m_features;
    /// For each feature, its numbers.
    std::vector<std::vector<Both>> m_numbers;
    std::array<std::vector<double>, 2> m_entryCounts;
};

} // namespace tenscope
