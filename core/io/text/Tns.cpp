#include "core/io/text/Tns.h"

#include "core/io/text/TextBody.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

/// Decides what only the whole body can tell: whether its first or last line is no entry, the base and the shape.
class TnsVerdict {
public:
    TnsVerdict(TnsHeader header, BodyFacts body, const ReadOptions& options)
        : m_header(std::move(header)), m_body(std::move(body)), m_options(options), m_order(m_header.layout.order())
    {
        m_trailer.format = "tns";
        m_trailer.notes = m_header.notes;
        m_trailer.info.modes = m_header.modes;
        m_trailer.info.kind = m_header.layout.has(LineLayout::Role::Value) ? ValueKind::Real : ValueKind::Pattern;
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            m_extents[mode] = m_body.first[mode];
            m_extents[mode].include(m_body.others[mode]);
        }
    }

    EntryTrailer decide()
    {
        decideBase();
        noteRounding(m_body, m_trailer.notes);
        std::vector<std::uint64_t> sizes(m_order);
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            sizes[mode] = m_extents[mode].highest + shiftOf(mode);
        }
        if (m_header.variant == TnsVariant::Detected && !m_header.shape) {
            if (!m_header.columnsNamed && takeSizesAndCount()) {
                std::ranges::transform(m_body.first.begin(), m_body.first.begin() + m_order, sizes.begin(),
                                       &Extent::highest);
            } else {
                takeShapeLine(sizes);
            }
        }
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            if (m_extents[mode].highest + shiftOf(mode) > kMaxModeSize && !m_trailer.dropFirst) {
                throw InputError(
                    m_body.lineOfLimit,
                    fmt::format("index {} is beyond the limit in a file that counts from 0", kMaxModeSize));
            }
        }
        m_trailer.info.shape = m_options.shape ? *m_options.shape : m_header.shape ? *m_header.shape : Shape(sizes);
        m_trailer.shapeInferred = !m_options.shape && !m_header.shape && !m_trailer.dropFirst && !m_trailer.dropLast;
        m_trailer.lines = std::move(m_body.lines);
        return std::move(m_trailer);
    }

private:
    std::uint64_t shiftOf(std::size_t mode) const { return m_trailer.zeroBased[mode] ? 1 : 0; }

    void note(Note::Topic topic, std::string text) { m_trailer.notes.push_back({topic, std::move(text)}); }

    void decideBase()
    {
        std::vector<std::uint64_t> withoutZero;
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            if (m_extents[mode].lowest != 0) {
                withoutZero.push_back(toUser(mode));
            }
        }
        const bool anyZero = withoutZero.size() < m_order;
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            m_trailer.zeroBased[mode] = m_options.baseOf(mode, m_order).value_or(anyZero ? 0 : 1) == 0;
        }
        if (anyZero && m_options.base.empty()) {
            std::string text = "read as zero-based, since it holds an index 0";
            if (!withoutZero.empty()) {
                const bool one = withoutZero.size() == 1;
                text += fmt::format("; {} {} {} none, and --base can say otherwise", one ? "mode" : "modes",
                                    fmt::join(withoutZero, ", "), one ? "holds" : "hold");
            }
            note(Note::Topic::ZeroBased, std::move(text));
        }
    }

    bool takeSizesAndCount()
    {
        const double count = m_body.firstValue;
        const std::uint64_t following = m_body.count() - 1;
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            if (m_body.first[mode].highest < std::max<std::uint64_t>(m_body.others[mode].highest + shiftOf(mode), 1)) {
                return false;
            }
        }
        const std::uint64_t line = m_body.lines.lineOf(0);
        m_trailer.dropFirst = count == static_cast<double>(following);
        if (m_trailer.dropFirst) {
            note(Note::Topic::Layout,
                 fmt::format("line {} taken as the sizes and the entry count; --format plain makes it an entry", line));
        } else if (following > 0 && count >= 0 && std::isfinite(count) && std::trunc(count) == count) {
            note(Note::Topic::Layout,
                 fmt::format("line {} taken as an entry, though it could be sizes and a count of {}; with {} after it, "
                             "the file would be {}",
                             line, formatExact(count), formatCount(following),
                             count > static_cast<double>(following) ? "cut short" : "too long"));
        }
        return m_trailer.dropFirst;
    }

    void takeShapeLine(const std::vector<std::uint64_t>& sizes)
    {
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            if (m_body.lastCoordinate[mode] != static_cast<Index>(m_extents[mode].highest - 1)) {
                return;
            }
        }
        m_trailer.dropLast = m_body.lastValue == 0;
        if (m_trailer.dropLast) {
            note(Note::Topic::ShapeLine, fmt::format("line {} taken as the shape {}, and not as a stored zero",
                                                     m_body.lines.lineOf(m_body.count() - 1), fmt::join(sizes, "x")));
        }
    }

    TnsHeader m_header;
    BodyFacts m_body;
    const ReadOptions& m_options;
    std::size_t m_order;
    Extents m_extents;
    EntryTrailer m_trailer;
};

} // namespace

EntryTrailer readTnsBody(LineReader& reader, TnsHeader header, const ReadOptions& options, EntrySink& sink,
                         const Context& context)
{
    const std::size_t order = header.layout.order();
    requireOrder(options, order);
    for (std::size_t mode = 0; mode < order; ++mode) {
        header.layout.allowed[mode] = {options.baseOf(mode, order) == 1 ? 1U : 0U, kMaxModeSize};
    }
    sink.begin({.order = order});
    BodyFacts body = readBody(reader, header.layout, header.declared, sink, options.chunkBytes, context);
    return TnsVerdict(std::move(header), std::move(body), options).decide();
}

} // namespace tenscope
