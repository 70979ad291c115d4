#pragma once

#include "core/base/Context.h"
#include "core/io/Members.h"
#include "core/tensor/build/EntrySink.h"

#include <filesystem>

namespace tenscope {

/// The files in a folder whose names are those of tensor files. A 10x matrix or a checkpoint's index stands out.
std::vector<Member> membersOfFolder(const std::filesystem::path& folder);

/// If the file is the matrix of a 10x folder: names its modes, and labels them from the files beside it.
void apply10xLabels(const std::filesystem::path& file, EntryTrailer& trailer, const Context& context);

} // namespace tenscope
