#include "core/io/Losses.h"

#include "core/tensor/Naming.h"

#include <fmt/format.h>

namespace tenscope {

std::vector<Note> notesOnLosses(const TensorInfo& info, Capacity capacity)
{
    std::vector<Note> notes;
    if (info.fill != 0 && !capacity.fill) {
        notes.push_back({Note::Topic::Values,
                         fmt::format("the format has no place for the fill value {}", formatExact(info.fill))});
    }
    if (!capacity.modeNames && std::ranges::any_of(info.modes, [](const auto& mode) { return !mode.name.empty(); })) {
        notes.push_back({Note::Topic::Layout, "the format has no place for the names of the modes"});
    }
    if (!capacity.labels && hasLabels(info)) {
        notes.push_back({Note::Topic::Labels, "the format has no place for the labels; .csv has"});
    }
    if (info.kind == ValueKind::Complex && !capacity.imaginaryParts) {
        notes.push_back({Note::Topic::Values, "only the real parts were written; .mtx, .ttx, .npz and .npy hold the "
                                              "imaginary parts too"});
    }
    return notes;
}

} // namespace tenscope
