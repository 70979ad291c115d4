#pragma once

#include "core/base/Context.h"
#include "core/io/Formats.h"
#include "core/tensor/build/EntrySink.h"

#include <filesystem>

namespace tenscope {

/// Names and labels the modes from the files mode-K-NAME.map in a folder, and notes what it took. Such files belong to
/// coordinate text; with `onlyIfExact`, for other formats, they are taken only if each has a line for every index.
void applyLabelFiles(const std::filesystem::path& folder, bool onlyIfExact, EntryTrailer& trailer,
                     const Context& context);

/// A label for each line of a text file, empty lines included. Control characters are escaped, unless `raw` is set.
LabelsPtr readLabelLines(const std::filesystem::path& path, std::string_view member, const Context& context,
                         bool raw = false);

bool hasLabelFilesBeside(const std::filesystem::path& file);

/// Whether a tensor that is written there would be read back with labels from .map files that are not its own.
bool wouldTakeOtherLabels(const std::filesystem::path& file, const Format& format, const TensorInfo& info,
                          const Context& context);

/// For a file that was just written: warns if reading it would take labels from files that lie beside it.
void noteLabelFilesBeside(const std::filesystem::path& file, std::vector<Note>& notes);

} // namespace tenscope
