#include "core/io/Members.h"
#include "core/io/binary/DenseArray.h"
#include "core/io/bytes/Pieces.h"
#include "core/io/matlab/Matlab.h"
#include "core/io/text/Respelled.h"
#include "core/io/text/Triplets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

struct OctaveVariable {
    std::string name;
    std::string type = {};
    std::vector<std::uint64_t> sizes = {};
    std::uint64_t count = 0;
    /// With "ndims", the values run down the columns; else each line is a row.
    bool isByColumns = false;
    /// The last line of its description.
    std::uint64_t line = 0;

    bool is(std::string_view word) const { return type.find(word) != std::string::npos; }
};

/// The key and the value of a line such as "# rows: 6"; an empty key for any other.
std::pair<std::string_view, std::string_view> octaveKeyIn(std::string_view line)
{
    const std::size_t colon = line.find(':');
    if (!isIdleLine(line) || colon == std::string_view::npos) {
        return {};
    }
    return {trimmed(line.substr(1, colon - 1)), trimmed(line.substr(colon + 1))};
}

/// The structs and cells that are being read, by which their contents get names such as "s.A" and "c{2}".
class OctaveNesting {
public:
    std::string nameOfNext(std::string_view own)
    {
        while (!m_open.empty() && m_open.back().seen >= m_open.back().count) {
            m_open.pop_back();
        }
        if (m_open.empty()) {
            return printable(own);
        }
        const std::uint64_t number = ++m_open.back().seen;
        return m_open.back().name + (own == "<cell-element>" ? fmt::format("{{{}}}", number) : "." + printable(own));
    }

    /// Call it once a variable's description has ended.
    void enter(const OctaveVariable& variable)
    {
        constexpr std::size_t kLongestName = 1024;
        if (variable.name.size() > kLongestName) {
            throw LimitError("structs and cells are nested too deeply, or their names are too long");
        }
        if (variable.type.ends_with("cell")) {
            m_open.push_back({variable.name, static_cast<std::uint64_t>(
                                                 std::min(ArrayHeader{{}, variable.sizes}.count(), kMaxExactInteger))});
        } else if (variable.type.ends_with("struct") || variable.type.ends_with("class")) {
            m_open.push_back({variable.name, variable.count});
        }
    }

private:
    struct Container {
        std::string name;
        std::uint64_t count;
        std::uint64_t seen = 0;
    };

    std::vector<Container> m_open;
};

std::vector<OctaveVariable> octaveVariablesIn(ByteSource& text, const Context& context)
{
    LineReader reader(text);
    LineCursor lines(reader);
    std::vector<OctaveVariable> variables;
    OctaveNesting nesting;
    while (const auto line = lines.next()) {
        context.checkpoint();
        const auto [key, value] = octaveKeyIn(*line);
        if (key == "name" && variables.size() < kMaxMembers) {
            nesting.enter(variables.empty() ? OctaveVariable() : variables.back());
            variables.push_back({nesting.nameOfNext(value)});
        }
        if (variables.empty()) {
            continue;
        }
        OctaveVariable& last = variables.back();
        if (key == "type") {
            last.type = value;
        } else if (key == "rows" || key == "columns") {
            last.sizes.push_back(parseWhole(value).value_or(0));
        } else if (key == "nnz" || key == "length") {
            last.count = parseWhole(value).value_or(0);
        } else if (key == "ndims") {
            last.isByColumns = true;
            last.sizes = wholeNumbersIn(lines.next().value_or(""));
        }
        last.line = key.empty() ? last.line : lines.number();
    }
    std::erase_if(variables, [](const OctaveVariable& variable) {
        return !variable.type.ends_with("matrix") || variable.is("permutation") || variable.sizes.empty() ||
               std::ranges::count(variable.sizes, 0) > 0;
    });
    return variables;
}

EntryTrailer readOctaveDense(LineReader& reader, const OctaveVariable& variable, EntrySink& sink,
                             const Context& context)
{
    const bool isComplex = variable.is("complex");
    const Shape shape = shapeOnLine(variable.sizes, variable.line);
    DenseArraySink array(shape, variable.isByColumns ? Fastest::First : Fastest::Last, sink);
    array.begin({shape.order(), isComplex});
    std::uint64_t left = array.valueCount();
    LineCursor lines(reader);
    while (const auto line = lines.next()) {
        context.checkpoint();
        const std::vector<std::string_view> fields = words(*line);
        const std::size_t count = fields.size() / (isComplex ? 2 : 1);
        if (count > left) {
            throw InputError(lines.number(), "too many values for " + shape.toString());
        }
        const EntrySpace values = array.lend(count);
        for (std::size_t k = 0; k < count * (isComplex ? 2 : 1); ++k) {
            (isComplex ? (k % 2 == 0 ? values.values : values.imaginary)[k / 2] : values.values[k]) =
                requireValue(fields[k], {}, lines.number());
        }
        array.accept(count);
        left -= count;
    }
    if (left > 0) {
        throw InputError(variable.line,
                         counted(left, "value is", "values are") + " missing; the file may be cut short");
    }
    return {.info = {shape, isComplex ? ValueKind::Complex : ValueKind::Real}};
}

} // namespace

bool looksLikeOctave(const TextSample& sample)
{
    const std::size_t name = sample.comments.find(" name: ");
    const std::size_t nextLine = sample.comments.find('\n', name);
    return name == sample.comments.rfind('\n', name) + 2 && nextLine != std::string::npos &&
           octaveKeyIn(std::string_view(sample.comments).substr(nextLine + 1)).first == "type";
}

EntryTrailer readOctave(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const SeekableFile file(source, context);
    const std::vector<OctaveVariable> variables = octaveVariablesIn(*file.from(0), context);
    std::vector<Member> members;
    std::ranges::transform(variables, std::back_inserter(members), [](const OctaveVariable& variable) {
        return Member{variable.name, fmt::format("{} {}", fmt::join(variable.sizes, "x"), printable(variable.type)),
                      variable.name == "Problem.A"
                          ? Member::Standing::Main
                          : (variable.is("sparse") ? Member::Standing::Sparse : Member::Standing::Usual)};
    });
    std::vector<Note> notes;
    const OctaveVariable& chosen = variables[chooseMember(members, options.member, notes)];
    const auto whole = file.from(0);
    std::uint64_t diagonal = 0;
    RespelledLines text(*whole, [&](std::string_view line, std::uint64_t number, std::string& out) {
        if (number > chosen.line && !isIdleLine(line)) {
            ++diagonal;
            out.append(chosen.is("diagonal") ? fmt::format("{0} {0} ", diagonal) : "");
            // A complex number is written like (1,2).
            std::ranges::replace_copy_if(
                line, std::back_inserter(out),
                [](char letter) { return letter == '(' || letter == ',' || letter == ')'; }, ' ');
        }
        return number <= chosen.line || octaveKeyIn(line).first.empty();
    });
    LineReader reader(text);

    const bool isListed = (chosen.is("sparse") || chosen.is("diagonal")) && chosen.sizes.size() == 2;
    const TripletForm form{.format = "",
                           .sizes = chosen.sizes,
                           .width = chosen.is("complex") ? 4U : 3U,
                           .declared = chosen.is("sparse") ? std::optional(DeclaredCount{chosen.count, chosen.line})
                                                           : std::nullopt};
    EntryTrailer trailer =
        isListed ? readTriplets(reader, form, {}, sink, context) : readOctaveDense(reader, chosen, sink, context);
    trailer.format = "octave";
    trailer.notes.insert(trailer.notes.begin(), notes.begin(), notes.end());
    return trailer;
}

} // namespace tenscope
