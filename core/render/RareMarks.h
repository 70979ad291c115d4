#pragma once

#include "core/analysis/Slices.h"
#include "core/render/Frame.h"

#include <opencv2/core/types.hpp>

namespace tenscope {

// What is rare in a picture: where it lies, so that it can be circled, and how to go from one to the next.

/// In falling order of urgency.
enum class RareKind : std::uint8_t { Difference, BrokenGroup, NonFinite, StoredZero, Absent };

struct RareSpot {
    RareKind kind;
    /// Within the frame's pixels. Marks that nearly touch share a spot.
    cv::Rect pixels;
    std::uint8_t shade;
};

/// The spots of each kind that the frame has few of. Stored zeros and absent cells are no faults, and get one only
/// where they are too small to be seen.
std::vector<RareSpot> rareSpotsOf(const Frame& frame, const Context& context = {});

/// The most urgent kind that a tensor has, given its summary and its frame.
std::optional<RareKind> mostUrgentKind(const Frame& frame, const Summary& summary);

/// The cells of the next mark of that kind after `from`, or of the first if `from` is empty. It goes round at the end.
/// Broken groups and absent cells are looked for in the frame's plane, and the others in the whole tensor.
std::optional<Selection> nextRareMark(const Frame& frame, RareKind kind, const Selection& from, Direction direction,
                                      const Context& context = {});

/// "cell that differs"
std::string_view nounFor(RareKind kind);

} // namespace tenscope
