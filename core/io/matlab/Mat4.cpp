#include "core/io/Members.h"
#include "core/io/bytes/Pieces.h"
#include "core/io/matlab/Matlab.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

constexpr std::size_t kMat4HeaderBytes = 20;

struct Mat4Variable {
    ArrayHeader array;
    bool isComplex;
    bool isText;
    bool isSparse;
    std::size_t nameBytes;
    std::uint64_t offset = 0;

    /// The first number's digits give the byte order, the type of the numbers and the kind of matrix.
    static std::optional<Mat4Variable> in(std::string_view start)
    {
        using enum NumberType::Kind;
        static constexpr auto kTypes =
            std::to_array<NumberType>({{Float, 8}, {Float, 4}, {Signed, 4}, {Signed, 2}, {Unsigned, 2}, {Unsigned, 1}});
        for (const bool isBig : {false, true}) {
            std::array<std::uint64_t, 5> head{};
            for (std::size_t k = 0; k < head.size() && start.size() >= kMat4HeaderBytes; ++k) {
                head[k] = static_cast<std::uint64_t>(NumberType{Unsigned, 4, isBig}.wholeAt(start.begin(), k));
            }
            const std::uint64_t code = head[0];
            if (code / 100 == (isBig ? 10 : 0) && code / 10 % 10 < kTypes.size() && code % 10 <= 2 && head[3] <= 1 &&
                head[4] >= 2 && head[4] <= 256) {
                NumberType type = kTypes[code / 10 % 10];
                type.bigEndian = isBig;
                return Mat4Variable{
                    {type, {head[1], head[2]}, Fastest::First}, head[3] == 1, code % 10 == 1, code % 10 == 2, head[4]};
            }
        }
        return std::nullopt;
    }
};

/// A sparse matrix is stored as rows of a row, a column and a value. The last gives the shape.
EntryTrailer readMat4Triplets(ByteSource& body, const ArrayHeader& array, EntrySink& sink, const Context& context)
{
    const std::uint64_t count = array.sizes[0] - 1;
    if (array.sizes[0] == 0 || array.sizes[1] < 3 || array.sizes[1] > 4) {
        throw InputError(0, "a sparse matrix must be stored in 3 or 4 columns");
    }
    SparseArrays fields;
    std::string cells;
    std::string sizes;
    for (std::uint64_t column = 0; column < array.sizes[1]; ++column) {
        LoadedArray numbers = fields.load(body, {array.type, {count + 1}}, context);
        const std::string_view bytes(numbers.bytes.data(), numbers.size * array.type.bytes);
        if (column < 2) {
            cells.append(bytes.substr(0, count * array.type.bytes));
            sizes.append(bytes.substr(count * array.type.bytes));
        } else {
            numbers.size = count;
            fields.arrays[column == 2 ? "vals" : "imaginary"] = std::move(numbers);
        }
    }
    for (const auto& [name, bytes] : {std::pair{"subs", &cells}, {"size", &sizes}}) {
        MemorySource source(*bytes);
        fields.arrays[name] = fields.load(source, {array.type, {bytes->size() / array.type.bytes}}, context);
    }
    return expandSptensor(fields, sink, context);
}

} // namespace

bool startsAsMat4(std::string_view start)
{
    const auto first = Mat4Variable::in(start);
    const std::string_view name = first ? start.substr(kMat4HeaderBytes, first->nameBytes) : "";
    return first && name.find('\0') == first->nameBytes - 1 && (name[0] | ' ') >= 'a' && (name[0] | ' ') <= 'z';
}

EntryTrailer readMat4(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const SeekableFile file(source, context);
    std::vector<Mat4Variable> variables;
    std::vector<Member> members;
    std::uint64_t offset = 0;
    for (const auto rest = file.from(0); !rest->peek(1).empty(); context.checkpoint()) {
        auto variable = Mat4Variable::in(rest->peek(kMat4HeaderBytes));
        const double bytes = variable ? variable->array.count() * static_cast<double>(variable->array.type.bytes) *
                                            (variable->isComplex ? 2 : 1)
                                      : 0;
        if (!variable || bytes > static_cast<double>(std::filesystem::file_size(file.path())) ||
            members.size() == kMaxMembers) {
            throw InputError(0, "the MAT file is damaged or cut short");
        }
        std::string head(kMat4HeaderBytes + variable->nameBytes, '\0');
        rest->readAll(head, "a variable's name");
        variable->offset = offset + head.size();
        offset = variable->offset + static_cast<std::uint64_t>(bytes);
        Piece(*rest, offset - variable->offset).leave();
        if (!variable->isText && bytes > 0) {
            using enum Member::Standing;
            members.push_back({printable(head.c_str() + kMat4HeaderBytes),
                               variable->isSparse ? "sparse" : variable->array.summary(),
                               variable->isSparse ? Sparse : (variable->array.count() > 1 ? Usual : Scalar)});
            variables.push_back(*variable);
        }
    }
    std::vector<Note> notes;
    const Mat4Variable& chosen = variables[chooseMember(members, options.member, notes)];
    const auto body = file.from(chosen.offset);
    const auto imaginary =
        chosen.isComplex
            ? file.from(chosen.offset + (static_cast<std::uint64_t>(chosen.array.count()) * chosen.array.type.bytes))
            : nullptr;
    EntryTrailer trailer =
        chosen.isSparse ? readMat4Triplets(*body, chosen.array, sink, context)
                        : readDenseArray(*body, chosen.array, sink, context, {imaginary.get(), chosen.array.type});
    trailer.format = "mat4";
    trailer.notes = notes;
    return trailer;
}

} // namespace tenscope
