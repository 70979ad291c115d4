#pragma once

#include "core/io/Formats.h"
#include "core/io/text/WrittenExtent.h"
#include "core/tensor/EntryPass.h"

namespace tenscope {

/// Writes a file from entries that may not fit the memory budget. Those that are streamed keep the order in which they
/// come.
class StreamWriter {
public:
    /// `canReplay` tells whether the entries can be gone through twice, which a format with a header needs.
    StreamWriter(std::filesystem::path path, std::string_view format, bool canReplay, const Context& context);

    /// For Overflow::open. Throws a LimitError if the format cannot be written from a stream.
    BatchVisitor open();

    /// Writes what is still to be written, once the entries have been read. Returns notes on what the file lacks.
    std::vector<Note> finish(const ReadResult& read, const EntryPass& entries);

private:
    void start();
    ByteSink& out() { return m_deflated ? *m_deflated : *m_file; }
    void writeLines(const EntryBatch& entries, ValueFields fields, char separator);

    std::filesystem::path m_path;
    const Format& m_format;
    bool m_canReplay;
    const Context& m_context;
    std::unique_ptr<OutputFile> m_file;
    std::unique_ptr<ByteSink> m_deflated;
    WrittenExtent m_extent;
};

/// Writes the entries of a tensor that has been loaded before, from memory or by replaying them.
std::vector<Note> writeEntries(const EntryPass& entries, const std::filesystem::path& path, std::string_view format,
                               const Context& context);

} // namespace tenscope
