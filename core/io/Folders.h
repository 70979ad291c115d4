#pragma once

#include "core/base/Context.h"
#include "core/io/Members.h"
#include "core/tensor/build/EntrySink.h"

#include <filesystem>

namespace tenscope {

/// The files in a folder whose names are those of tensor files. A 10x matrix or a checkpoint's index stands out. Those
/// of the folders directly within it have names like "A/A.mtx", and the lowest standing.
std::vector<Member> membersOfFolder(const std::filesystem::path& folder);

/// Leaves out the files that belong to a main one, as shards do to their index.
std::vector<Member> mainOrAll(std::vector<Member> files);

/// The one to read of an archive's members: the only one, or the only 10x matrix.
std::optional<std::string> obviousMember(const std::vector<Member>& members);

/// If the file, or that member of it, is a 10x matrix: names its modes, and labels them from the files beside it.
void apply10xLabels(const std::filesystem::path& file, const std::string& member, EntryTrailer& trailer,
                    const Context& context);

} // namespace tenscope
