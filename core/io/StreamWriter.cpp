#include "core/io/StreamWriter.h"

#include "core/base/Text.h"
#include "core/io/Losses.h"
#include "core/io/TensorFile.h"
#include "core/io/bytes/Gzip.h"
#include "core/io/text/TnsWriter.h"

#include <fmt/format.h>

namespace tenscope {

StreamWriter::StreamWriter(std::filesystem::path path, const Format& format, bool canRepeat, Context context)
    : m_path(std::move(path)), m_format(format), m_canRepeat(canRepeat), m_context(std::move(context))
{
    m_context.onProgress = {};
}

ByteSink& StreamWriter::start()
{
    m_deflated.reset();
    m_file = std::make_unique<OutputFile>(m_path);
    m_deflated = namesGzip(m_path) ? deflating(*m_file) : nullptr;
    return m_deflated ? *m_deflated : *m_file;
}

BatchVisitor StreamWriter::open()
{
    const bool headless = m_format.writeLines == writeTns;
    if (m_format.writeLines == nullptr || (!headless && !m_canRepeat)) {
        throw LimitError(
            fmt::format("the entries outgrow the memory budget of {}, and {} cannot be written from {}; .tns can",
                        formatBytes(static_cast<double>(m_context.memory.bytes())), m_format.name,
                        m_format.writeLines == nullptr ? "a stream" : "a pipe, as its header comes first"));
    }
    if (m_file && m_count > 0 && m_path == "-") {
        throw UnexpectedZero();
    }
    m_count = 0;
    m_highest.clear();
    ByteSink* out = headless ? &start() : nullptr;
    return [this, out](const EntryBatch& entries) {
        note(entries);
        if (out != nullptr) {
            writeEntryLines(entries, ValueFields::Real, *out, m_context);
        }
    };
}

void StreamWriter::note(const EntryBatch& entries)
{
    if (entries.size == 0) {
        return;
    }
    m_count += entries.size;
    m_highest.resize(entries.order);
    for (std::size_t mode = 0; mode < entries.order; ++mode) {
        m_highest[mode] = std::max(m_highest[mode], highestOf({entries.indices[mode], entries.size}));
    }
    m_lastZero = entries.values[entries.size - 1] == 0 ? entries.coordinate(entries.size - 1) : std::vector<Index>();
}

bool StreamWriter::needsShapeLine(const Shape& shape) const
{
    return m_lastZero == m_highest ||
           !std::ranges::equal(m_highest, shape.sizes(), {}, [](Index index) { return index + std::uint64_t{1}; });
}

std::vector<Note> StreamWriter::finish(const TensorInfo& info, const Pass& again)
{
    const bool written = m_file != nullptr;
    ByteSink& out = written ? (m_deflated ? *m_deflated : *m_file) : start();
    const auto lines = [&](ValueFields fields, char separator) {
        if (!written) {
            again([&](const EntryBatch& entries) { writeEntryLines(entries, fields, out, m_context, separator); });
        }
    };
    std::vector<Note> notes =
        m_format.writeLines({info, m_count, lines, [&] { return needsShapeLine(info.shape); }}, out);
    m_context.checkpoint();
    out.commit();
    return notes;
}

} // namespace tenscope
