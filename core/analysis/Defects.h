#pragma once

#include "core/base/Context.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Something about a tensor or its file that its maker may not have meant.
struct Defect {
    enum class Kind : std::uint8_t {
        Duplicates,
        Unsorted,
        ZeroBased,
        StoredZeros,
        NonFinite,
        EmptySlices,
        EmptyEdge,
        EdgePileUp
    };

    Kind kind;
    std::uint64_t count;
    std::string message;
    /// The first few, where the source has lines.
    std::vector<std::uint64_t> lines = {};
    /// Where it first occurs; empty where the tensor no longer shows that.
    Selection place = {};
    /// A step that mends it, as a recipe would hold it; or empty.
    std::string mend = {};
};

inline constexpr auto kDefectKinds = std::to_array<Named<Defect::Kind>>({{"duplicates", Defect::Kind::Duplicates},
                                                                         {"unsorted", Defect::Kind::Unsorted},
                                                                         {"zero-based", Defect::Kind::ZeroBased},
                                                                         {"stored-zeros", Defect::Kind::StoredZeros},
                                                                         {"non-finite", Defect::Kind::NonFinite},
                                                                         {"empty-slices", Defect::Kind::EmptySlices},
                                                                         {"empty-edge", Defect::Kind::EmptyEdge},
                                                                         {"edge-pile-up", Defect::Kind::EdgePileUp}});

/// At most one of each kind, in the kinds' order. The report is that of the tensor's source.
std::vector<Defect> findDefects(const SparseTensor& tensor, const ReadReport& report, const Context& context = {});

} // namespace tenscope
