#include "core/io/binary/SparseArrays.h"
#include "core/io/bytes/Pieces.h"
#include "core/io/solvers/Solvers.h"

#include <numeric>

namespace tenscope {
namespace {

constexpr std::int64_t kPetscVector = 1211214;
constexpr std::int64_t kPetscMatrix = 1211216;

/// The type of the file's integers, if these bytes start a vector or a matrix.
std::optional<NumberType> petscIntegersIn(std::string_view start)
{
    for (const std::size_t bytes : {4U, 8U}) {
        const NumberType type{NumberType::Kind::Signed, bytes, true};
        if (const std::int64_t id = start.size() >= bytes ? type.wholeAt(start.begin(), 0) : 0;
            id == kPetscVector || id == kPetscMatrix) {
            return type;
        }
    }
    return std::nullopt;
}

/// A vector or a matrix, and where its parts lie in the file.
struct PetscObject {
    std::vector<std::uint64_t> sizes;
    bool isSparse = false;
    std::uint64_t count = 0;
    std::uint64_t body = 0;
    std::uint64_t end = 0;
    NumberType values = {};
};

/// The file does not say how wide a value is. It shows in where the next object starts, or the file ends.
NumberType petscValuesAt(const SeekableFile& file, std::uint64_t offset, std::uint64_t count)
{
    using enum NumberType::Kind;
    for (const NumberType type : {NumberType{Float, 8, true}, {Float, 4, true}, {Complex, 16, true}}) {
        const std::uint64_t end = offset + (count * type.bytes);
        if (end == std::filesystem::file_size(file.path()) || petscIntegersIn(file.from(end)->peek(8))) {
            return type;
        }
    }
    throw InputError(0, "the values do not end where the file does, or its next object starts; it may be cut short");
}

PetscObject petscObjectAt(const SeekableFile& file, std::uint64_t offset, const NumberType& integers)
{
    const auto source = file.from(offset);
    const auto next = [&] {
        std::array<char, 8> bytes{};
        source->readAll(std::span(bytes).first(integers.bytes), "its header");
        offset += integers.bytes;
        return static_cast<std::uint64_t>(integers.wholeAt(bytes.data(), 0));
    };
    const bool isMatrix = next() == kPetscMatrix;
    PetscObject object{isMatrix ? std::vector{next(), next()} : std::vector{next()}};
    // A dense matrix has a count of -1.
    const std::uint64_t count = isMatrix ? next() : ~std::uint64_t{0};
    object.isSparse = count != ~std::uint64_t{0};
    const double values =
        object.isSparse ? static_cast<double>(count) : static_cast<double>(Shape(object.sizes).cells());
    if (Shape(object.sizes).order() > 0 && values > static_cast<double>(std::filesystem::file_size(file.path()))) {
        throw InputError(0, "the header declares more values than the file holds; it may be cut short");
    }
    object.count = static_cast<std::uint64_t>(values);
    object.body = offset;
    offset += object.isSparse ? (object.sizes[0] + count) * integers.bytes : 0;
    object.values = petscValuesAt(file, offset, object.count);
    object.end = offset + (object.count * object.values.bytes);
    return object;
}

EntryTrailer readPetscRows(ByteSource& body, const PetscObject& matrix, const NumberType& integers, EntrySink& sink,
                           const Context& context)
{
    SparseArrays set{"csr"};
    const LoadedArray lengths = set.load(body, {integers, {matrix.sizes[0]}}, context);
    std::vector<std::uint64_t> pointers(lengths.size + 1);
    for (std::size_t row = 0; row < lengths.size; ++row) {
        pointers[row + 1] = pointers[row] + static_cast<std::uint64_t>(integers.wholeAt(lengths.bytes.data(), row));
    }
    set.arrays["shape"] = LoadedArray::of(matrix.sizes);
    set.arrays["indptr"] = LoadedArray::of(pointers);
    set.arrays["indices"] = set.load(body, {integers, {matrix.count}}, context);
    set.arrays["data"] = set.load(body, {matrix.values, {matrix.count}}, context);
    return expandArrays(set, sink, context);
}

} // namespace

bool startsAsPetsc(std::string_view start)
{
    return petscIntegersIn(start).has_value();
}

EntryTrailer readPetsc(ByteSource& source, const ReadOptions& /*options*/, EntrySink& sink, const Context& context)
{
    const auto integers = petscIntegersIn(source.peek(8));
    if (!integers) {
        throw InputError(0, "the file does not start with a PETSc matrix or vector");
    }
    const SeekableFile file(source, context);
    const std::uint64_t length = std::filesystem::file_size(file.path());
    const PetscObject first = petscObjectAt(file, 0, *integers);
    PetscObject object = first;
    for (std::size_t passed = 0; object.sizes.size() == 1 && object.end < length && passed < kMaxMembers; ++passed) {
        context.checkpoint();
        object = petscObjectAt(file, object.end, *integers);
    }
    object = object.sizes.size() == 1 ? first : object;
    const auto body = file.from(object.body);
    EntryTrailer trailer = object.isSparse ? readPetscRows(*body, object, *integers, sink, context)
                                           : readDenseArray(*body, {object.values, object.sizes}, sink, context);
    trailer.format = "petsc";
    if (first.end < length) {
        trailer.notes.push_back({Note::Topic::Layout,
                                 std::string("of several objects, the first ") +
                                     (object.sizes.size() == 1 ? "vector" : "matrix") + " was read",
                                 true});
    }
    return trailer;
}

} // namespace tenscope
