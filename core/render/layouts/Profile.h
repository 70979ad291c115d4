#pragma once

#include "core/render/bins/BinGrid.h"
#include "core/render/bins/EntrySupply.h"

namespace tenscope {

/// How the entries spread along one mode: their count in each bin of its indices, and perhaps their sum.
struct Profile {
    /// What a stretch of pixels shows. Amounts are per index, so that a short bin at an edge does not dip.
    struct Bar {
        int begin = 0;
        int end = 0;
        double mean = 0;
        /// The bin whose amount is farthest from 0, and that amount.
        std::size_t peakBin = 0;
        double peak = 0;
        bool someEmpty = false;
        bool allEmpty = true;
        bool nonFinite = false;
    };

    BinAxis axis;
    std::vector<std::uint64_t> counts;
    /// Empty where entries are counted. NaN in a bin with a non-finite entry.
    std::vector<double> sums;

    /// The sums count a comparison's differences.
    bool ofDifferences = false;

    std::string_view label() const { return sums.empty() ? "entries" : (ofDifferences ? "differences" : "sum"); }
    double amount(std::size_t bin) const;

    /// The bin whose amount is farthest from 0; nothing if there is no one such bin.
    std::optional<std::size_t> peak() const;

    /// The bars when `visible` is spread over so many pixels. Bins that share a pixel share a bar.
    std::vector<Bar> bars(Interval visible, int pixels) const;

    /// "hour 284: 812 entries, sum 9,731"
    std::string describe(std::size_t bin, const TensorInfo& info, std::size_t mode) const;
};

/// What a profile is to sum; nothing if it counts. Weight::Auto sums where a picture would.
std::optional<Part> summedPart(const View& view, const SparseTensor& tensor, const Summary& summary);

/// Along the whole of a mode, within the selection of the others. Up to 65,536 indices, each has a bin of its own.
Profile profileOf(const SparseTensor& tensor, std::size_t mode, Selection selection, std::optional<Part> summed,
                  const Context& context = {});

/// The two stages of making a profile: before and after its grid is filled.
BinGrid profileGrid(const Shape& shape, std::size_t mode, Selection selection, std::optional<Part> summed);
Profile profileFrom(const BinGrid& grid);

/// Along a grid's rows and along its columns. It takes a pass over the entries only for sums that the grid lacks.
std::array<Profile, 2> edgeProfiles(const SparseTensor& tensor, const BinGrid& grid, std::optional<Part> summed,
                                    const Context& context = {}, EntrySupply* supply = nullptr);

} // namespace tenscope
