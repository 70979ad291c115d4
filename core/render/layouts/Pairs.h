#pragma once

#include "core/render/Frame.h"

namespace tenscope {

/// Every pair of modes, on one color scale, and every mode's profile. Each shows the whole of its own modes, within
/// what is selected of the others.
struct Pairs {
    /// The request's size is that of one panel; its axes and viewport do not count.
    Pairs(FrameRequest request, std::optional<Part> summed, const Context& context);

    /// `rowMode` must be before `columnMode`.
    const Frame& panel(std::size_t rowMode, std::size_t columnMode) const
    {
        return panels[(columnMode * (columnMode - 1) / 2) + rowMode];
    }

    std::vector<Frame> panels;
    std::vector<Profile> profiles;
};

} // namespace tenscope
