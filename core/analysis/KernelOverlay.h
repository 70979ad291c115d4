#pragma once

#include "core/analysis/Partition.h"
#include "core/base/Context.h"
#include "core/base/Table.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// An overlay that shows blocks, N:M groups or a partition of the rows.
struct KernelOverlay {
    enum class Kind : std::uint8_t {
        None,
        Blocks, ///< Of `first` rows and `second` columns.
        Groups, ///< At most `first` values that are not 0 in each `second` columns.
        Ranges, ///< The rows in `first` parts of equal length; 0 for the usual number.
        Loads,  ///< Likewise, of equal numbers of entries.
    };

    Kind kind = Kind::None;
    std::uint64_t first = 0;
    std::uint64_t second = 0;

    /// Parses "blocks=4x4", "groups=2:4", "ranges=8" or "loads". Each name has a default. Throws a UsageError.
    static KernelOverlay parse(std::string_view text);
    /// What follows the equals sign.
    std::string argument() const;
    std::string toString() const;
    bool operator==(const KernelOverlay&) const = default;
};

inline constexpr auto kKernelOverlays =
    std::to_array<Named<KernelOverlay::Kind>>({{"none", KernelOverlay::Kind::None},
                                               {"blocks", KernelOverlay::Kind::Blocks},
                                               {"groups", KernelOverlay::Kind::Groups},
                                               {"ranges", KernelOverlay::Kind::Ranges},
                                               {"loads", KernelOverlay::Kind::Loads}});

/// What a kernel overlay finds within a selection.
struct KernelSurvey {
    using Part = ModePart;

    KernelOverlay kernelOverlay;
    /// A matrix with an entry for each block that is not empty, worth 1 if it is full and else 0; or for each place of
    /// the plane that has a broken group, worth 1. Blocks and groups start at index 0.
    TensorPtr marked = {};
    /// How many indices one of those spans.
    std::uint64_t height = 1;
    std::uint64_t width = 1;
    /// A block reaches through all that is selected of the other modes, and one at an edge has only the cells within.
    std::uint64_t full = 0;
    std::uint64_t partial = 0;
    long double empty = 0;
    /// A group lies in one fiber.
    std::uint64_t broken = 0;
    std::vector<Part> parts = {};
    /// The greatest load over the mean, less 1.
    double imbalance = 0;
};

/// min(32, ceil(entries / 8192) + 1)
std::uint64_t usualPartCount(std::uint64_t entries);

/// The mode that a vector lacks is given as 1.
KernelSurvey surveyKernelOverlay(const SparseTensor& tensor, const Selection& selection, std::size_t rowMode,
                                 std::size_t columnMode, const KernelOverlay& kernelOverlay,
                                 const Context& context = {});

} // namespace tenscope
