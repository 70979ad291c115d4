#pragma once

#include "core/base/Context.h"
#include "core/base/Table.h"
#include "core/tensor/Selection.h"

#include <optional>
#include <set>

namespace tenscope {

enum class Overlay : std::uint8_t { Centers, Clipped, Overwritten, Dropped };

inline constexpr auto kOverlays = std::to_array<Named<Overlay>>({{"centers", Overlay::Centers},
                                                                 {"clipped", Overlay::Clipped},
                                                                 {"overwritten", Overlay::Overwritten},
                                                                 {"dropped", Overlay::Dropped}});

/// A rectangle to draw over a picture. Along each axis, index i covers i up to i + 1.
struct Mark {
    Overlay overlay;
    std::array<double, 2> rows;
    std::array<double, 2> columns;
    /// For a center: the rectangle is its spread along the rows, or else along the columns.
    bool alongRows = false;

    auto operator<=>(const Mark&) const = default;
};

struct Marks {
    /// Beyond this many, a picture would show nothing but marks.
    static constexpr std::size_t kMost = 20000;

    std::set<Overlay> overlays;
    std::set<Mark> marks = {};
    /// There were too many, and none are given.
    bool tooMany = false;
};

/// Why a generated tensor is as it is. A trace stores nothing: each answer is replayed from the generator's draws.
class Trace {
public:
    struct Tally {
        std::string name;
        /// What the parameters ask for, or lead one to expect.
        std::optional<double> requested;
        std::uint64_t achieved = 0;
    };

    Trace() = default;
    Trace(const Trace&) = delete;
    Trace& operator=(const Trace&) = delete;
    virtual ~Trace() = default;

    virtual std::vector<Tally> tallies(const Context& context) const = 0;

    /// Sentences on how a cell came to hold what it does, or nothing.
    virtual std::vector<std::string> story(std::span<const Index> cell, const Context& context) const = 0;

    /// The marks within a selection, projected on two modes.
    virtual Marks marks(const std::set<Overlay>& overlays, const Selection& selection, std::size_t rowMode,
                        std::size_t columnMode, const Context& context) const = 0;
};

} // namespace tenscope
