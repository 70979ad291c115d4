#include "core/io/text/MatrixMarket.h"

#include "core/io/DenseArraySink.h"
#include "core/io/Losses.h"
#include "core/io/text/EntryWriter.h"
#include "core/io/text/TextBody.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

constexpr auto kBannerObjects = std::to_array<Named<bool>>({{"matrix", false}, {"vector", false}, {"tensor", true}});
constexpr auto kBannerFormats = std::to_array<Named<bool>>({{"coordinate", false}, {"array", true}});
constexpr auto kBannerFields = std::to_array<Named<ValueKind>>({{"real", ValueKind::Real},
                                                                {"float", ValueKind::Real},
                                                                {"double", ValueKind::Real},
                                                                {"integer", ValueKind::Integer},
                                                                {"unsigned-integer", ValueKind::Integer},
                                                                {"complex", ValueKind::Complex},
                                                                {"pattern", ValueKind::Pattern}});
constexpr auto kBannerSymmetries = std::to_array<Named<Symmetry>>({{"general", Symmetry::General},
                                                                   {"symmetric", Symmetry::Symmetric},
                                                                   {"skew-symmetric", Symmetry::SkewSymmetric},
                                                                   {"hermitian", Symmetry::Hermitian}});

struct MarketHeader {
    bool tensorObject = false;
    bool array = false;
    ValueKind kind = ValueKind::Real;
    Symmetry symmetry = Symmetry::General;
    Shape shape;
    std::uint64_t count = 0;
    std::uint64_t sizeLine = 0;
    char separator = ' ';
};

/// What follows "%%MatrixMarket", if the line is a banner. One that is damaged or out of place still counts, or the
/// file would pass for coordinate text and silently lose its symmetry.
std::optional<std::string_view> afterBannerWord(std::string_view line)
{
    constexpr std::string_view kWord = "matrixmarket";
    const std::string lower = lowercased(line);
    const std::size_t at = lower.find(kWord);
    if (at == std::string::npos || lower.find('#') < at || lower.find("//") < at) {
        return std::nullopt;
    }
    // "% MatrixMarket is a format" is only a comment.
    const auto following = words(std::string_view(lower).substr(at + kWord.size()));
    const bool namesFormat = following.size() > 1 && (following[1] == "coordinate" || following[1] == "array");
    return namesFormat || (at > 0 && line[at - 1] == '%') ? std::optional(line.substr(at + kWord.size()))
                                                          : std::nullopt;
}

void readBanner(LineReader& reader, MarketHeader& header)
{
    std::vector<std::string_view> fields;
    for (std::size_t ahead = 0; reader.peek(ahead) != nullptr; ++ahead) {
        const TextLine* line = reader.peek(ahead);
        const auto banner = afterBannerWord(line->text);
        splitFields(line->text, line->number, ' ', fields);
        if (!fields.empty() && parseReal(fields[0])) {
            throw InputError(line->number, "numbers stand before the %%MatrixMarket banner, or it is missing");
        }
        if (!banner) {
            continue;
        }
        // A spreadsheet pads the banner with separators.
        const auto parts = words(banner->substr(0, banner->find_first_of(",;")));
        try {
            if (parts.size() != 4) {
                throw UsageError("the banner must name object, format, field and symmetry, as in "
                                 "'%%MatrixMarket matrix coordinate real general'");
            }
            header.tensorObject = findRow(kBannerObjects, parts[0], "object").value;
            header.array = findRow(kBannerFormats, parts[1], "format").value;
            header.kind = findRow(kBannerFields, parts[2], "field").value;
            header.symmetry = findRow(kBannerSymmetries, parts[3], "symmetry").value;
        } catch (const UsageError& error) {
            throw InputError(line->number, error.what());
        }
        if (header.array && header.kind == ValueKind::Pattern) {
            throw InputError(line->number, "an array lists values, so its field cannot be 'pattern'");
        }
        reader.skipTo(line->number + 1);
        return;
    }
    throw InputError(1, "the %%MatrixMarket banner is missing");
}

void readSizeLine(LineReader& reader, MarketHeader& header)
{
    const std::vector<Row> rows = peekRows(reader, 2);
    if (rows.empty()) {
        throw InputError(0, "the size line is missing after the banner");
    }
    header.sizeLine = rows[0].line->number;
    auto sizes = rows[0].wholeNumbers();
    if (sizes.size() < (header.array ? 1U : 2U)) {
        throw InputError(header.sizeLine, fmt::format("expected the size line, with the sizes{}, but found {}",
                                                      header.array ? "" : " and the number of entries",
                                                      inQuotes(trimmed(rows[0].line->text))));
    }
    if (!header.array) {
        if (header.kind == ValueKind::Pattern && rows.size() == 2 && rows[1].fields.size() == sizes.size() &&
            sizes.size() == 2 && !header.tensorObject) {
            throw InputError(header.sizeLine, "the size line is missing: this line looks like the entries after it");
        }
        header.count = sizes.back();
        sizes.pop_back();
    }
    header.shape = shapeOnLine(sizes, header.sizeLine);
    header.separator = rows[0].separator;
    reader.skipTo(rows.size() == 2 ? rows[1].line->number : header.sizeLine + 1);
}

LineLayout lineLayoutOf(const MarketHeader& header, const ReadOptions& options)
{
    LineLayout layout;
    layout.dialect.separator = header.separator;
    for (std::size_t mode = 0; !header.array && mode < header.shape.order(); ++mode) {
        const std::uint64_t base = options.baseOf(mode, header.shape.order()).value_or(1);
        layout.roles.push_back(LineLayout::Role::Index);
        layout.allowed.push_back({base, options.shape.value_or(header.shape)[mode] - 1 + base});
    }
    if (header.kind != ValueKind::Pattern) {
        layout.roles.push_back(LineLayout::Role::Value);
    }
    if (header.kind == ValueKind::Complex) {
        layout.roles.push_back(LineLayout::Role::Imaginary);
    }
    return layout;
}

void requireSquare(const Shape& shape, const MarketHeader& header)
{
    if (header.symmetry != Symmetry::General && (shape.order() != 2 || shape[0] != shape[1])) {
        throw InputError(header.sizeLine, fmt::format("only a square matrix can be {}, and the shape is {}",
                                                      nameOf(kBannerSymmetries, header.symmetry), shape.toString()));
    }
}

std::vector<Note> writeMarket(std::string_view object, const EntryLines& lines, ByteSink& out)
{
    const ValueKind kind = lines.info.kind == ValueKind::Boolean ? ValueKind::Integer : lines.info.kind;
    out.write(fmt::format("%%MatrixMarket {} coordinate {} general\n{} {}\n", object, nameOf(kBannerFields, kind),
                          lines.info.shape.toString(" "), lines.count));
    const ValueFields fields = kind == ValueKind::Complex ? ValueFields::Complex : ValueFields::Real;
    lines.write(kind == ValueKind::Pattern ? ValueFields::None : fields, ' ');
    return notesOnLosses(lines.info, {.imaginaryParts = true});
}

} // namespace

bool startsAsMatrixMarket(std::string_view start)
{
    return std::ranges::any_of(split(start, "\n"),
                               [](std::string_view line) { return afterBannerWord(line).has_value(); });
}

EntryTrailer readMatrixMarket(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    MarketHeader header;
    readBanner(reader, header);
    readSizeLine(reader, header);
    const std::size_t order = header.shape.order();
    requireOrder(options, order);
    EntryTrailer trailer{.info = {options.shape.value_or(header.shape), header.kind},
                         .format = header.tensorObject || order > 2 ? "ttx" : "mtx"};
    requireSquare(header.shape, header);
    requireSquare(trailer.info.shape, header);

    const LineLayout layout = lineLayoutOf(header, options);
    DenseArraySink array(header.shape, Fastest::First, sink);
    EntrySink& target = header.array ? array : sink;
    target.begin({order, header.kind == ValueKind::Complex, header.symmetry});
    const DeclaredCount declared{header.array ? array.valueCount() : header.count, header.sizeLine};
    BodyFacts body = readBody(reader, layout, declared, target, options.chunkBytes, context);
    if (header.kind != ValueKind::Integer) {
        noteRounding(body, trailer.notes); // Of declared integers, the builder tells.
    }
    if (header.array) {
        if (trailer.format == "ttx") {
            noteOrderOfValues(header.shape, Fastest::First, "as Matrix Market defines", "TensorMarket.jl writes them",
                              trailer.notes);
        }
        return trailer;
    }
    for (std::size_t mode = 0; mode < order; ++mode) {
        trailer.zeroBased[mode] = layout.allowed[mode].lowest == 0;
    }
    trailer.lines = std::move(body.lines);
    return trailer;
}

std::vector<Note> writeMtx(const EntryLines& lines, ByteSink& out)
{
    if (lines.info.shape.order() <= 2) {
        return writeMarket(lines.info.shape.order() == 2 ? "matrix" : "vector", lines, out);
    }
    std::vector<Note> notes = writeTtx(lines, out);
    notes.push_back({Note::Topic::Layout, "written in the tensor form (.ttx), which tools for matrices cannot read"});
    return notes;
}

std::vector<Note> writeTtx(const EntryLines& lines, ByteSink& out)
{
    return writeMarket("tensor", lines, out);
}

std::vector<Note> writeForTaco(const EntryLines& lines, ByteSink& out)
{
    const Shape& shape = lines.info.shape;
    const bool isVector = shape.order() == 1;
    out.write(fmt::format("%%MatrixMarket {} coordinate real general\n{}{} {}\n",
                          shape.order() > 2 ? "tensor" : "matrix", shape.toString(" "), isVector ? " 1" : "",
                          lines.count));
    lines.write(isVector ? ValueFields::ColumnAndReal : ValueFields::Real, ' ');
    std::vector<Note> notes = notesOnLosses(lines.info);
    if (isVector) {
        notes.push_back({Note::Topic::Layout, "the vector was written as a matrix of one column"});
    }
    return notes;
}

} // namespace tenscope
