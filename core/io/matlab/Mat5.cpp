#include "core/io/Members.h"
#include "core/io/bytes/Gzip.h"
#include "core/io/bytes/Pieces.h"
#include "core/io/matlab/Matlab.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

constexpr std::size_t kMatHeaderBytes = 128;

/// A tag and its data, which are read from it as from a source.
class MatElement {
public:
    static constexpr std::uint32_t kMatrix = 14;
    static constexpr std::uint32_t kCompressed = 15;

    MatElement(ByteSource& source, bool bigEndian) : m_source(source), m_bigEndian(bigEndian)
    {
        // Up to four bytes share the tag's eight, and their count then stands beside the type.
        const std::uint32_t first = nextWord();
        const bool isSmall = first >> 16U != 0;
        m_type = first & 0xffffU;
        m_bytes = isSmall ? std::min(first >> 16U, 4U) : nextWord();
        m_padding = isSmall ? 4 - m_bytes : (m_type == kCompressed ? 0 : (8 - (m_bytes % 8)) % 8);
        m_data = std::make_unique<Piece>(source, m_bytes);
    }

    std::uint32_t type() const { return m_type; }
    std::uint64_t bytes() const { return m_bytes; }
    ByteSource& data() { return *m_data; }

    void leave()
    {
        m_data->leave();
        m_source.skip(m_padding);
    }

    /// Numbers may be stored in a narrower type than their array's class.
    ArrayHeader numbers() const
    {
        using enum NumberType::Kind;
        static constexpr auto kTypes = std::to_array<NumberType>({{Float, 0},
                                                                  {Signed, 1},
                                                                  {Unsigned, 1},
                                                                  {Signed, 2},
                                                                  {Unsigned, 2},
                                                                  {Signed, 4},
                                                                  {Unsigned, 4},
                                                                  {Float, 4},
                                                                  {Float, 0},
                                                                  {Float, 8},
                                                                  {Float, 0},
                                                                  {Float, 0},
                                                                  {Signed, 8},
                                                                  {Unsigned, 8}});
        if (m_type >= kTypes.size() || kTypes[m_type].bytes == 0) {
            throw InputError(0, "the MAT file is damaged where numbers belong");
        }
        return {{kTypes[m_type].kind, kTypes[m_type].bytes, m_bigEndian}, {m_bytes / kTypes[m_type].bytes}};
    }

    std::string text()
    {
        if (m_bytes > kMaxHeaderBytes) {
            throw LimitError("a variable's description is longer than " + formatBytes(kMaxHeaderBytes));
        }
        std::string all(m_bytes, '\0');
        m_data->readAll(all, "a variable's description");
        leave();
        return all;
    }

    std::vector<std::uint64_t> wholeNumbers()
    {
        const std::string all = text();
        std::vector<std::uint64_t> found(all.size() / 4);
        for (std::size_t place = 0; place < found.size(); ++place) {
            found[place] = static_cast<std::uint64_t>(
                NumberType{NumberType::Kind::Unsigned, 4, m_bigEndian}.wholeAt(all.data(), place));
        }
        return found;
    }

private:
    std::uint32_t nextWord()
    {
        std::array<char, 4> bytes{};
        m_source.readAll(bytes, "a variable");
        return static_cast<std::uint32_t>(
            NumberType{NumberType::Kind::Unsigned, 4, m_bigEndian}.wholeAt(bytes.data(), 0));
    }

    ByteSource& m_source;
    bool m_bigEndian;
    std::uint32_t m_type;
    std::uint32_t m_bytes;
    std::uint32_t m_padding;
    std::unique_ptr<Piece> m_data;
};

/// An array's description, and the source of what follows it.
struct MatArray {
    static constexpr std::uint64_t kCell = 1;
    static constexpr std::uint64_t kStruct = 2;
    static constexpr std::uint64_t kObject = 3;
    static constexpr std::uint64_t kSparse = 5;
    static constexpr std::uint64_t kDouble = 6;
    static constexpr std::uint64_t kSingle = 7;
    static constexpr std::uint64_t kLastNumeric = 15;

    MatArray(ByteSource& source, bool isBig) : rest(source), bigEndian(isBig)
    {
        if (rest.peek(1).empty()) {
            return; // An empty field has no description at all.
        }
        const std::vector<std::uint64_t> flags = next().wholeNumbers();
        kind = flags.empty() ? 0 : flags[0] & 0xffU;
        if (kind == 0 || kind > kLastNumeric) {
            return;
        }
        isComplex = (flags[0] & 0x800U) != 0;
        isLogical = (flags[0] & 0x200U) != 0;
        sizes = next().wholeNumbers();
        name = printable(next().text());
        className = kind == kObject ? next().text() : "";
        if (kind == kStruct || kind == kObject) {
            const std::vector<std::uint64_t> length = next().wholeNumbers();
            const std::string names = next().text();
            for (std::size_t at = 0;
                 !length.empty() && length[0] > 0 && at < names.size() && fields.size() < kMaxMembers;
                 at += length[0]) {
                fields.push_back(printable(
                    std::string_view(names).substr(at, std::min<std::size_t>(length[0], names.find('\0', at) - at))));
            }
        }
    }

    MatElement next() const { return {rest, bigEndian}; }
    double count() const { return ArrayHeader{{}, sizes}.count(); }
    bool isNumeric() const { return kind >= kDouble && kind <= kLastNumeric; }

    /// SciPy saves a Python dictionary as a struct without a class.
    bool isSptensor() const { return count() == 1 && hasField("subs") && hasField("vals") && hasField("size"); }
    bool hasField(std::string_view field) const { return std::ranges::count(fields, field) > 0; }

    ValueKind valueKind() const
    {
        if (isComplex || isLogical) {
            return isComplex ? ValueKind::Complex : ValueKind::Boolean;
        }
        return kind <= kSingle ? ValueKind::Real : ValueKind::Integer;
    }

    /// Calls `visit(suffix, array)` for the fields of a struct or the cells of a cell array, until it returns true.
    template <class Visit>
    bool forEachPart(const Visit& visit) const
    {
        const std::size_t width = kind == kCell ? 1 : fields.size();
        for (std::size_t part = 0; static_cast<double>(part) < count() * static_cast<double>(width); ++part) {
            const std::size_t number = (part / width) + 1;
            const std::string suffix =
                kind == kCell
                    ? fmt::format("{{{}}}", number)
                    : fmt::format("{}.{}", count() > 1 ? fmt::format("({})", number) : "", fields[part % width]);
            MatElement element = next();
            if (visit(suffix, MatArray(element.data(), bigEndian))) {
                return true;
            }
            element.leave();
        }
        return false;
    }

    ByteSource& rest;
    bool bigEndian;
    std::uint64_t kind = 0;
    bool isComplex = false;
    bool isLogical = false;
    std::vector<std::uint64_t> sizes;
    std::string name;
    std::string className;
    std::vector<std::string> fields;
};

/// Goes through the arrays of numbers, also within structs and cells.
class MatWalk {
public:
    /// Returns true to end the walk.
    using Visitor = std::function<bool(const Member&, const MatArray&)>;

    MatWalk(const SeekableFile& file, const Context& context) : m_file(file), m_context(context) {}

    /// With `only`, the variables that cannot hold that member are not unpacked.
    void run(const Visitor& visit, std::string_view only = {})
    {
        const auto source = m_file.from(kMatHeaderBytes - 2);
        const bool bigEndian = source->peek(2) == "MI";
        for (source->skip(2); source->peek(8).size() == 8;) {
            MatElement element(*source, bigEndian);
            const auto unpacked = element.type() == MatElement::kCompressed ? inflatingZlib(element.data()) : nullptr;
            std::optional<MatElement> inner;
            MatElement& matrix = unpacked ? inner.emplace(*unpacked, bigEndian) : element;
            if (matrix.type() != MatElement::kMatrix) {
                throw InputError(0, "the MAT file is damaged where a variable belongs");
            }
            const MatArray array(matrix.data(), bigEndian);
            if (!array.name.empty() && (only.empty() || only.starts_with(array.name)) &&
                enter(array.name, array, visit, 0)) {
                // The checksum stands at the end.
                while (unpacked && unpacked->skip(1U << 20U) > 0) {
                }
                return;
            }
            element.leave();
        }
    }

private:
    bool enter(const std::string& name, const MatArray& array, const Visitor& visit, std::size_t depth)
    {
        using enum Member::Standing;
        m_context.checkpoint();
        if (depth > kMaxNesting || ++m_parts > 10 * kMaxMembers) {
            throw LimitError(fmt::format("the variables are nested over {} deep, or have over {} parts", kMaxNesting,
                                         formatCount(10 * kMaxMembers)));
        }
        const std::string sizes = fmt::to_string(fmt::join(array.sizes, "x"));
        if (array.isSptensor()) {
            return visit({name, "sptensor", Sparse}, array);
        }
        if (array.kind == MatArray::kSparse && array.sizes.size() == 2 && array.count() > 0) {
            return visit({name, sizes + " sparse", name == "Problem.A" ? Main : Sparse}, array);
        }
        if (array.isNumeric() && array.count() > 0) {
            return visit({name, sizes, array.count() > 1 ? Usual : Scalar}, array);
        }
        return array.kind >= MatArray::kCell && array.kind <= MatArray::kObject &&
               array.forEachPart([&](const std::string& suffix, const MatArray& part) {
                   // A dense tensor is an object that holds only an array and its size.
                   const bool isTensor = array.className == "tensor";
                   return (!isTensor || suffix == ".data") &&
                          enter(isTensor ? name : name + suffix, part, visit, depth + 1);
               });
    }

    const SeekableFile& m_file;
    const Context& m_context;
    std::size_t m_parts = 0;
};

void loadNext(const MatArray& array, SparseArrays& set, const std::string& name, const Context& context)
{
    MatElement element = array.next();
    ArrayHeader header = element.numbers();
    // MATLAB tags the bytes of a logical sparse matrix as doubles.
    if (name == "data" && array.isLogical && element.bytes() < header.type.bytes * set.arrays["indices"].size) {
        header = {{NumberType::Kind::Boolean, 1}, {element.bytes()}};
    }
    set.arrays[name] = set.load(element.data(), header, context);
    element.leave();
}

EntryTrailer readMatDense(const MatArray& array, EntrySink& sink, const Context& context)
{
    const auto headerOf = [&](const ArrayHeader& stored) {
        if (stored.count() != array.count()) {
            throw InputError(0, "it has another number of values than its sizes call for");
        }
        return ArrayHeader{stored.type, array.sizes, Fastest::First};
    };
    if (!array.isComplex) {
        MatElement values = array.next();
        return readDenseArray(values.data(), headerOf(values.numbers()), sink, context);
    }
    SparseArrays parts;
    loadNext(array, parts, "real", context);
    const LoadedArray& real = parts.arrays["real"];
    MemorySource reals({real.bytes.data(), real.size * real.header.type.bytes});
    MatElement imaginary = array.next();
    return readDenseArray(reals, headerOf(real.header), sink, context,
                          {&imaginary.data(), headerOf(imaginary.numbers()).type});
}

EntryTrailer readMatArray(const MatArray& array, EntrySink& sink, const Context& context)
{
    SparseArrays set;
    const auto loadValues = [&](const MatArray& from, const std::string& name) {
        loadNext(from, set, name, context);
        if (from.isComplex) {
            loadNext(from, set, "imaginary", context);
        }
    };
    if (array.isSptensor()) {
        array.forEachPart([&](const std::string& suffix, const MatArray& field) {
            if (field.isNumeric() && (suffix == ".subs" || suffix == ".vals" || suffix == ".size")) {
                loadValues(field, suffix.substr(1));
            }
            return false;
        });
        return expandSptensor(set, sink, context);
    }
    if (array.kind == MatArray::kSparse) {
        loadNext(array, set, "indices", context);
        loadNext(array, set, "indptr", context);
        if (array.valueKind() == ValueKind::Real) {
            MatElement values = array.next();
            const ArrayHeader header = values.numbers();
            return expandMatlabSparse(set, array.sizes[0], {values.data(), header.type, header.sizes[0], "data"}, sink,
                                      context);
        }
        loadValues(array, "data");
    }
    EntryTrailer trailer = array.kind == MatArray::kSparse ? expandMatlabSparse(set, array.sizes[0], sink, context)
                                                           : readMatDense(array, sink, context);
    trailer.info.kind = array.valueKind();
    return trailer;
}

} // namespace

bool startsAsMat5(std::string_view start)
{
    using namespace std::string_view_literals;
    const std::string_view mark = start.substr(std::min(start.size(), kMatHeaderBytes - 4), 4);
    return mark == "\0\1IM"sv || mark == "\1\0MI"sv;
}

EntryTrailer readMat5(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    if (!startsAsMat5(source.peek(kMatHeaderBytes))) {
        throw InputError(0, "the file lacks the header of a MAT file of version 5 to 7");
    }
    const SeekableFile file(source, context);
    std::vector<Note> notes;
    std::optional<EntryTrailer> trailer;
    const auto readNamed = [&](const std::string& name) {
        MatWalk(file, context)
            .run(
                [&](const Member& member, const MatArray& array) {
                    if (member.name == name) {
                        trailer = atPlace(name, [&] { return readMatArray(array, sink, context); });
                    }
                    return trailer.has_value();
                },
                name);
    };
    if (!options.member.empty()) {
        readNamed(options.member);
    }
    if (!trailer) {
        std::vector<Member> members;
        MatWalk(file, context).run([&](const Member& member, const MatArray&) {
            members.push_back(member);
            return false;
        });
        readNamed(members[chooseMember(members, options.member, notes)].name);
    }
    if (!trailer) {
        throw InputError(0, "the file changed while it was being read");
    }
    trailer->format = "mat";
    trailer->notes = notes;
    return std::move(*trailer);
}

} // namespace tenscope
