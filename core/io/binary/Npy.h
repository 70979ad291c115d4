#pragma once

#include "core/io/Formats.h"
#include "core/io/binary/DenseArray.h"

// NumPy's file of one dense array, which is also what the members of an .npz are.
namespace tenscope {

struct NpyHeader : ArrayHeader {
    /// NumPy's own name of the type, such as <f8.
    std::string descr = {};
    /// If not, `type` means nothing.
    bool holdsNumbers = false;

    /// Throws an InputError that says what it holds instead.
    void requireNumbers() const;
};

NpyHeader readNpyHeader(ByteSource& source);
std::string npyHeader(std::string_view descr, const std::vector<std::uint64_t>& sizes);

/// The type that holds each of a tensor's values and its fill value exactly, and says most about their kind.
class NpyValues {
public:
    explicit NpyValues(const SparseTensor& tensor);

    std::string_view descr() const;
    std::size_t bytes() const;

    /// Writes `count` values. `entryAt(place)` is the entry whose value comes there, or nnz for the fill value.
    void write(ByteSink& out, std::uint64_t count, const Context& context,
               const std::function<std::size_t(std::uint64_t)>& entryAt) const;

private:
    const SparseTensor& m_tensor;
    ValueKind m_kind;
};

bool startsAsNpy(std::string_view start);
EntryTrailer readNpy(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);
std::vector<Note> writeNpy(const SparseTensor& tensor, ByteSink& out, const Context& context);

/// From NumPy's name of a type, such as <f8. Nothing if it is no number that is read.
std::optional<NumberType> typeOfDescr(std::string_view descr);

} // namespace tenscope
