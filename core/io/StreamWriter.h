#pragma once

#include "core/io/Formats.h"
#include "core/io/text/EntryWriter.h"
#include "core/tensor/build/EntryStream.h"

#include <filesystem>

namespace tenscope {

/// Writes a text file from entries that are not kept, in the order in which they come.
class StreamWriter {
public:
    /// `again` goes through the entries once more; it is empty for a pipe.
    using Pass = std::function<void(const BatchVisitor&)>;

    StreamWriter(std::filesystem::path path, const Format& format, bool canRepeat, Context context);

    /// For Overflow::open. Throws a LimitError if the format cannot be written this way.
    BatchVisitor open();
    /// A format with a header is written only now, by `again`. Returns notes on what it could not hold.
    std::vector<Note> finish(const TensorInfo& info, const Pass& again);

private:
    void note(const EntryBatch& entries);
    ByteSink& start();
    bool needsShapeLine(const Shape& shape) const;

    std::filesystem::path m_path;
    const Format& m_format;
    bool m_canRepeat;
    Context m_context;
    std::unique_ptr<OutputFile> m_file;
    std::unique_ptr<ByteSink> m_deflated;
    std::uint64_t m_count = 0;
    std::vector<Index> m_highest;
    /// Of the last entry, if it is a zero.
    std::vector<Index> m_lastZero;
};

} // namespace tenscope
