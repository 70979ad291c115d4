#include "core/io/StreamWriter.h"

#include "core/base/Text.h"
#include "core/io/LabelFiles.h"
#include "core/io/TensorFile.h"
#include "core/io/bytes/Gzip.h"
#include "core/io/text/TnsWriter.h"

#include <fmt/format.h>

namespace tenscope {

StreamWriter::StreamWriter(std::filesystem::path path, std::string_view format, bool canReplay, const Context& context)
    : m_path(std::move(path)), m_format(formatForWriting(m_path, format)), m_canReplay(canReplay), m_context(context)
{
}

void StreamWriter::start()
{
    m_deflated.reset();
    m_file = std::make_unique<OutputFile>(m_path);
    m_deflated = namesGzip(m_path) ? deflating(*m_file) : nullptr;
}

void StreamWriter::writeLines(const EntryBatch& entries, ValueFields fields, char separator)
{
    writeEntryLines(entries, fields, out(), {m_context.memory, m_context.stop}, separator);
}

BatchVisitor StreamWriter::open()
{
    const bool hasHeader = m_format.writeLines != writeTns;

    if (m_format.writeLines == nullptr || (hasHeader && !m_canReplay)) {
        throw overBudget(
            m_context, fmt::format("{} cannot be written from {}; .tns can", m_format.name,
                                   m_format.writeLines == nullptr ? "a stream" : "a pipe, as its header comes first"));
    }
    if (m_file && m_extent.count() > 0 && !m_file->isDraft()) {
        throw overBudget(m_context, "an index 0 came after some were written to the pipe; give --base 0");
    }
    m_extent = {};
    if (!hasHeader) {
        start();
    }
    return [this, hasHeader](const EntryBatch& entries) {
        m_extent.add(entries);
        if (!hasHeader) {
            writeLines(entries, ValueFields::Real, ' ');
        }
    };
}

std::vector<Note> StreamWriter::finish(const ReadResult& read, const EntryPass& entries)
{
    if (!read.report.streamed) {
        return writeTensor(*read.tensor, m_path, m_context, m_format.name);
    }
    return atPlace(m_path == "-" ? "standard output" : m_path.string(), [&] {
        const TensorInfo& info = read.tensor->info();
        const bool isWritten = m_file != nullptr;
        if (!isWritten) {
            start();
        }
        const auto write = [&](ValueFields fields, char separator) {
            if (!isWritten) {
                entries.replay([&](const EntryBatch& batch) { writeLines(batch, fields, separator); }, m_context);
            }
        };
        std::vector<Note> notes =
            m_format.writeLines({info, m_extent.count(), write, [&] { return m_extent.needsShapeLine(info.shape); },
                                 [&](const BatchVisitor& visit) { entries.replay(visit, m_context); }},
                                out());
        m_context.checkpoint();
        out().commit();
        noteLabelFilesBeside(m_path, notes);
        if (read.report.streamedUnsorted) {
            notes.push_back({Note::Topic::Layout,
                             "a stream cannot be sorted, so the entries are written in the order in which they came"});
        }
        return notes;
    });
}

std::vector<Note> writeEntries(const EntryPass& entries, const std::filesystem::path& path, std::string_view format,
                               const Context& context)
{
    if (!entries.canReplay()) {
        throw NeedsReading();
    }
    StreamWriter writer(path, format, true, context);
    return writer.finish(entries.read(context, {[&] { return writer.open(); }, {}, true}), entries);
}

} // namespace tenscope
