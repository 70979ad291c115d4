#pragma once

#include "core/analysis/KernelOverlay.h"
#include "core/recipe/Loading.h"
#include "core/source/TensorFileSource.h"

namespace tenscope {

/// What an overview tells about one array of a checkpoint, an archive or a folder.
struct MemberFacts {
    std::string name;
    /// Unset if it cannot be read, for the reason in `trouble`.
    std::optional<Shape> shape = {};
    std::string trouble = {};
    std::uint64_t entries = 0;
    double density = 0;
    /// Unset unless groups were asked for, and the tensor fits the budget.
    std::optional<std::uint64_t> brokenGroups = {};
};

/// As people count: layer 2 comes before layer 10.
bool isNaturallyBefore(std::string_view a, std::string_view b);

/// Reads the members one after the other in natural order, and holds only one at a time. A file of one tensor has one
/// member without a name. `visit` gets no tensor for a member that cannot be read.
void surveyMembers(const TensorFileSource& file, const KernelOverlay& groups, const Context& context,
                   const std::function<void(const MemberFacts&, const LoadedTensor&)>& visit);

} // namespace tenscope
