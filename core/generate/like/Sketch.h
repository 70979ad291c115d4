#pragma once

#include "core/generate/like/ValueLaw.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// What a square matrix's sketch holds besides: how its rows and columns go together.
struct SquareSketch {
    enum class Mirror : std::uint8_t { Equal, Negated, Conjugated };

    /// An index has entries of three sorts: pairs that mirror each other, and single ones in its row or its column.
    static constexpr std::size_t kSorts = 3;

    /// Indices of one bin that have about equally many entries of each sort.
    struct IndexClass {
        std::uint64_t bin;
        std::uint64_t indices;
        bool onDiagonal;
        std::array<std::uint64_t, kSorts> entries;
    };

    /// Entries off the diagonal that lie in the same bins, about equally far from it. Of a pair, the lower counts.
    struct Strip {
        bool arePairs;
        bool areBelow;
        std::uint64_t rowBin;
        std::uint64_t columnBin;
        /// Their least and greatest distance from the diagonal.
        std::uint64_t nearest;
        std::uint64_t farthest;
        std::uint64_t count;
    };

    std::vector<IndexClass> classes = {};
    std::vector<Strip> strips = {};
    /// How the values of most pairs relate, and the share of the pairs for which that holds.
    Mirror mirror = Mirror::Equal;
    double mirrorShare = 0;
    ComplexLaw diagonal = {};
    ComplexLaw offDiagonal = {};
};

/// A summary of a tensor from which others like it can be made. It holds no entries and no labels.
struct Sketch {
    /// Up to this order, the number of distinct index tuples is kept for every subset of the modes.
    static constexpr std::size_t kMostMatchedOrder = 6;

    /// A cell of the coarse grid.
    struct Block {
        std::vector<Index> bins;
        std::uint64_t entries;
    };

    /// Slices of one bin that have about equally many entries.
    struct SliceClass {
        std::uint64_t bin;
        std::uint64_t slices;
        std::uint64_t entries;
        /// For each subset of the modes of the levels before: how many distinct tuples those slices have, in sum.
        std::vector<std::uint64_t> tuples;
    };

    struct Level {
        std::size_t mode;
        std::vector<SliceClass> classes;
    };

    Shape shape;
    ValueKind kind = ValueKind::Real;
    double fill = 0;
    std::uint64_t entries = 0;
    /// Into how many bins each mode is cut, if it is that long.
    std::uint64_t bins = 8;
    std::vector<Block> blocks = {};
    /// One for each mode, in the order in which they are dealt.
    std::vector<Level> levels = {};
    ComplexLaw values = {};
    std::optional<SquareSketch> square = {};

    std::uint64_t binsOf(std::size_t mode) const { return std::min(bins, shape[mode]); }
    std::uint64_t binOf(std::size_t mode, std::uint64_t index) const { return index * binsOf(mode) / shape[mode]; }
    /// The indices of a bin where the mode has that size. There is at least one.
    IndexRange rangeOf(std::size_t mode, std::uint64_t bin, std::uint64_t size) const;

    /// How many subsets a level's classes count tuples for. Bit k of a subset's number from 1 stands for level k.
    /// Beyond kMostMatchedOrder there is only the subset of all.
    std::size_t subsetsAt(std::size_t level) const;
};

/// With the finest grid whose blocks do not give single entries away, and whose file fits its limit.
Sketch sketchOf(const SparseTensor& tensor, const Context& context);

/// Numbers that differ by less than a third have the same class, or neighboring ones.
std::uint64_t magnitudeClassOf(std::uint64_t number);

} // namespace tenscope
