#pragma once

#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"
#include "core/tensor/build/LineMap.h"

#include <bitset>
#include <functional>

namespace tenscope {

/// How a square matrix's entries off the diagonal imply their mirror images.
enum class Symmetry : std::uint8_t { General, Symmetric, SkewSymmetric, Hermitian };

/// Writes the mirror image of one of a matrix's entries to a place in `images`, unless it lies on the diagonal.
inline bool mirrorEntry(const EntryBatch& matrix, std::size_t entry, Symmetry symmetry, const EntrySpace& images,
                        std::size_t place)
{
    if (matrix.indices[0][entry] == matrix.indices[1][entry]) {
        return false;
    }
    images.indices[0][place] = matrix.indices[1][entry];
    images.indices[1][place] = matrix.indices[0][entry];
    images.values[place] = symmetry == Symmetry::SkewSymmetric ? 0 - matrix.values[entry] : matrix.values[entry];
    if (matrix.imaginary != nullptr) {
        images.imaginary[place] =
            symmetry == Symmetry::Symmetric ? matrix.imaginary[entry] : 0 - matrix.imaginary[entry];
    }
    return true;
}

inline constexpr std::uint64_t kUnknownRank = ~std::uint64_t{0};

/// What a source knows before its first entry.
struct EntryLayout {
    std::size_t order = 1;
    bool complex = false;
    Symmetry symmetry = Symmetry::General;
};

/// What a source knows only after its last entry. A pipe cannot be read twice, so a reader hands on what it takes
/// for entries, with indices taken to count from 1, and corrects that here.
struct EntryTrailer {
    TensorInfo info;
    /// Modes that counted from 0 after all. Their indices arrived one too low, 0 having wrapped around.
    std::bitset<kMaxOrder> zeroBased = {};
    /// The first line was a header, or the last one a shape line.
    bool dropFirst = false;
    bool dropLast = false;
    LineMap lines = {};
    std::string format = {};
    std::vector<Note> notes = {};
    bool shapeInferred = false;
    /// For a source that chose only cells: gives entries their values, once they are merged. It is told the first
    /// one's place in the sorted tensor, or kUnknownRank.
    std::function<void(const EntrySpace&, std::uint64_t)> assignValues = {};
    /// The rows are events, which come in any order and may share a cell. The first note then tells of the sums too.
    bool areEvents = false;
    std::vector<ArrayFault> arrayFaults = {};
    bool lacksLabels = false;
};

/// Takes entries from a reader, a generator or a step, in batches and in order.
///
/// A source borrows space, fills it on any thread, and returns it with accept() in the order it was borrowed.
/// Several spaces may be out at once, and lend() may run at the same time as accept().
class EntrySink {
public:
    EntrySink() = default;
    EntrySink(const EntrySink&) = delete;
    EntrySink& operator=(const EntrySink&) = delete;
    virtual ~EntrySink() = default;

    virtual void begin(const EntryLayout& layout) = 0;
    virtual EntrySpace lend(std::size_t capacity) = 0;

    /// Takes the first `count` entries of the oldest space that is out.
    virtual void accept(std::size_t count) = 0;

    /// A source whose values are all 1 may ask this before it borrows. If the answer is yes, all space comes with those
    /// values, which the source must then leave alone.
    virtual bool presetOnes() { return false; }

    /// Copies in entries that the source has elsewhere. No borrowed space may be out meanwhile.
    void append(const EntryBatch& batch)
    {
        copyEntries(batch, lend(batch.size));
        accept(batch.size);
    }
};

} // namespace tenscope
