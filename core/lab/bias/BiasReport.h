#pragma once

#include "core/base/Table.h"
#include "core/tensor/Shape.h"

#include <array>
#include <optional>

namespace tenscope {

/// Whose statistics a curve shows, over all seeds.
struct BiasCurve {
    std::vector<double> mean;
    /// Empty where it is not known.
    std::vector<double> deviation = {};
};

/// For each cell of a table, row by row: how many times as many entries it has as were expected.
struct BiasGrid {
    std::size_t rows;
    std::size_t columns;
    std::vector<double> ratios;
};

/// A picture of a study. It has either curves or grids: one, or in a comparison one for A and one for B.
struct BiasPlot {
    std::string title;
    std::vector<BiasCurve> curves = {};
    std::vector<BiasGrid> grids = {};
    /// If the curves run along a mode: its length, and how many indices make one of their bins.
    std::uint64_t indices = 0;
    std::uint64_t binWidth = 1;
    /// Otherwise, a text for each bin.
    std::vector<std::string> labels = {};
    /// What a grid's rows and columns stand for.
    std::string rowLabel = {};
    std::string columnLabel = {};
    /// The indices, or else the bins, that are highlighted.
    std::vector<IndexRange> marks = {};
};

struct BiasFinding {
    /// One of kBiasKinds.
    std::string_view kind;
    std::vector<std::size_t> modes;
    /// One sentence, with the size of the effect.
    std::string message;
    /// What usually causes this in a generator's code.
    std::string cause;
    /// The chance that a fair generator shows as much in any test of the study; an upper bound.
    double p = 0;
    /// What was found, as a multiple of what was expected.
    double ratio = 0;
    /// Its place among the report's plots.
    std::optional<std::size_t> plot = {};
    /// What it points at there: indices, or else bins.
    std::vector<IndexRange> marks = {};
};

/// The kinds of finding, each with the words by which an all-clear lists its test. The last five are a comparison's.
inline constexpr auto kBiasKinds = std::to_array<Named<std::string_view>>({
    {"empty", "empty tensors"},
    {"same-tensor", "an ignored seed"},
    {"seeds-overlap", "overlapping seeds"},
    {"duplicates", "duplicates"},
    {"entry-count", "the entry count"},
    {"never-filled", "indices that are never filled"},
    {"edge-pile-up", "pile-ups on the edges"},
    {"periodic", "strides and dead low bits"},
    {"uneven", "steps, slopes and spikes"},
    {"dependent-modes", "dependence between two or three modes"},
    {"repeated-slices", "repeated slices"},
    {"non-finite", "NaN and infinities"},
    {"value-spike", "spikes among the values"},
    {"value-position", "values that depend on position"},
    {"counts", "entry counts"},
    {"fibers", "fibers"},
    {"profiles", "profiles"},
    {"pair-densities", "pair densities"},
    {"values", "values"},
});

/// What a generator does over many seeds that one tensor would hide, or how it differs from another.
struct BiasReport {
    enum class Verdict : std::uint8_t { None, Same, Different };

    /// A figure of both sides of a comparison.
    struct Statistic {
        std::string name;
        std::string a;
        std::string b;
    };

    std::size_t seeds = 0;
    /// Until then, it has only plots.
    bool complete = false;
    /// The most telling first.
    std::vector<BiasFinding> findings = {};
    /// Findings that the generator declares as its purpose. Their cause is its reason.
    std::vector<BiasFinding> intended = {};
    std::vector<BiasPlot> plots = {};
    /// The kinds of finding that were looked for.
    std::vector<std::string_view> tested = {};
    /// The all-clear, or the verdict in words. It is empty where the findings say all.
    std::string summary = {};
    /// What the study could not see, or has allowed for.
    std::vector<std::string> limits = {};
    Verdict verdict = Verdict::None;
    std::vector<Statistic> statistics = {};

    /// Gives the plot to the report, and returns its place.
    std::size_t add(BiasPlot plot);
    /// All of it in words, with a line for each finding.
    std::string text() const;
};

/// "2.4 times", or "37 % of": how a ratio reads before "as many" is left out.
std::string formatRatio(double ratio);

} // namespace tenscope
