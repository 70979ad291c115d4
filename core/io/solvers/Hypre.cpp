#include "core/io/solvers/Solvers.h"
#include "core/io/text/Triplets.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// hypre ends the name of each process's file with a point and five digits.
constexpr std::size_t kPartDigits = 5;

bool namesPart(std::string_view name)
{
    return name.size() > kPartDigits && name[name.size() - kPartDigits - 1] == '.' &&
           isDigits(name.substr(name.size() - kPartDigits));
}

/// The first and the last index of each mode, with both included. A part without rows has its last before its first.
std::vector<std::int64_t> boundsIn(std::string_view line)
{
    std::vector<std::int64_t> bounds;
    for (const std::string_view word : words(line)) {
        if (word != "-1" && (!isDigits(word) || parseWhole(word).value_or(~0ULL) > kMaxModeSize)) {
            return {};
        }
        bounds.push_back(word == "-1" ? -1 : static_cast<std::int64_t>(parseWhole(word).value_or(0)));
    }
    return bounds.size() == 2 || bounds.size() == 4 ? bounds : std::vector<std::int64_t>();
}

std::vector<std::int64_t> boundsAtStartOf(ByteSource& text)
{
    std::string_view start = text.peek(256);
    const std::string_view line = takeLine(start);
    std::vector<std::int64_t> bounds = boundsIn(line);
    if (bounds.empty()) {
        throw InputError(1,
                         "expected the first and last row, and the first and last column, but found " + inQuotes(line));
    }
    text.skip(line.size());
    return bounds;
}

/// The numbered files of one matrix, from the first on; none if this file is no part of such a run.
std::vector<std::filesystem::path> partsBeside(const std::filesystem::path& file)
{
    std::vector<std::filesystem::path> parts;
    while (namesPart(file.string()) && parts.size() < kMaxMembers) {
        const auto next = std::filesystem::path(file).replace_extension(fmt::format("{:05}", parts.size()));
        if (!canBeReadAgain(next)) {
            break;
        }
        parts.push_back(next);
    }
    return parts.size() > 1 && std::ranges::count(parts, file) > 0 ? parts : std::vector<std::filesystem::path>();
}

/// The entries of all parts, as one text.
class JoinedParts final : public ByteSource {
public:
    JoinedParts(std::span<const std::filesystem::path> parts, const Context& context)
        : m_parts(parts), m_context(context)
    {
    }

private:
    std::size_t readSome(std::span<char> buffer) override
    {
        std::size_t count = m_current ? m_current->read(buffer) : 0;
        for (; count == 0 && !m_parts.empty(); m_parts = m_parts.subspan(1)) {
            boundsAtStartOf(m_current.emplace(m_parts.front(), m_context));
            count = m_current->read(buffer);
        }
        return count;
    }

    std::span<const std::filesystem::path> m_parts;
    const Context& m_context;
    std::optional<FileSource> m_current;
};

} // namespace

bool looksLikeHypre(const TextSample& sample)
{
    const auto bounds =
        sample.rows.empty() || !sample.comments.empty() ? std::vector<std::int64_t>() : boundsIn(sample.rows[0]);
    if (bounds.empty() || bounds[0] > bounds[1] + 1 || (bounds.size() == 4 && bounds[2] > bounds[3] + 1)) {
        return false;
    }
    const bool isNamed = namesPart(sample.name);
    for (std::size_t place = 1; place < sample.rows.size(); ++place) {
        const auto fields = words(sample.rows[place]);
        const auto row = static_cast<std::int64_t>(parseWhole(fields[0]).value_or(~0ULL));
        // A vector lists every index, and hypre writes each value with an exponent.
        if (fields.size() != (bounds.size() / 2) + 1 || row < bounds[0] || row > bounds[1] ||
            (bounds.size() == 2 && row != bounds[0] + static_cast<std::int64_t>(place) - 1) ||
            (!isNamed && (bounds.size() == 2 || bounds[0] > 1 || bounds[2] > 1) &&
             fields.back().find_first_of("eE") == std::string_view::npos)) {
            return false;
        }
    }
    return isNamed || sample.rows.size() > 1;
}

EntryTrailer readHypre(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const std::vector<std::filesystem::path> parts = partsBeside(source.file());
    std::vector<std::int64_t> bounds = boundsAtStartOf(source);
    std::int64_t nextRow = -1;
    for (const std::filesystem::path& part : parts) {
        FileSource file(part, context);
        const auto own = atPlace(part.filename().string(), [&] { return boundsAtStartOf(file); });
        if (own.size() != bounds.size() || (nextRow >= 0 && own[0] != nextRow)) {
            throw InputError(0, printable(part.filename().string()) +
                                    " does not go on where the part before it ends; it may be left from another run");
        }
        nextRow = own[1] + 1;
        for (std::size_t k = 0; k < own.size(); ++k) {
            bounds[k] = k % 2 == 0 ? std::min(bounds[k], own[k]) : std::max(bounds[k], own[k]);
        }
    }
    const int base = bounds[0] == 1 ? 1 : 0;
    TripletForm form{.format = "hypre", .sizes = {}, .width = (bounds.size() / 2) + 1, .base = base, .mayGrow = true};
    for (std::size_t k = 1; k < bounds.size(); k += 2) {
        form.sizes.push_back(static_cast<std::uint64_t>(std::max<std::int64_t>(bounds[k] + 1 - base, 0)));
    }
    JoinedParts joined(parts, context);
    LineReader reader(parts.empty() ? source : joined);
    EntryTrailer trailer = atPlace(parts.empty() ? "hypre" : "its parts, one after the other",
                                   [&] { return readTriplets(reader, form, options, sink, context); });
    if (!parts.empty()) {
        trailer.lines = {};
        trailer.notes.push_back({Note::Topic::Layout, fmt::format("read from {} numbered parts", parts.size()), true});
    }
    if (bounds[0] > 1 || (bounds.size() == 4 && trailer.info.shape[1] > form.sizes[1])) {
        trailer.notes.push_back(
            {Note::Topic::Layout, "these are the rows of only some processes; the other parts are not beside it"});
    }
    return trailer;
}

} // namespace tenscope
