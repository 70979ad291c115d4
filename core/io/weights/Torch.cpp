#include "core/io/Content.h"
#include "core/io/Members.h"
#include "core/io/binary/SparseArrays.h"
#include "core/io/bytes/Archive.h"
#include "core/io/bytes/Pieces.h"
#include "core/io/weights/Pickle.h"
#include "core/io/weights/Weights.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace tenscope {
namespace {

std::vector<std::uint64_t> countsIn(const Pickled& sequence)
{
    const Pickled& list = sequence.text == "torch.Size" ? sequence[0] : sequence;
    std::vector<std::uint64_t> counts(std::min(list.items.size(), kMaxOrder + 1));
    for (std::size_t place = 0; place < counts.size(); ++place) {
        counts[place] = list[place].count();
    }
    return counts;
}

/// The call that makes the tensor itself, if this is one or wraps one as a parameter or a subclass does.
std::optional<Pickled> tensorCallIn(const Pickled& thing, std::size_t depth = 0)
{
    if (thing.kind != Pickled::Kind::Call || !thing.text.starts_with("torch.") || depth > 4) {
        return std::nullopt;
    }
    const std::string_view name = std::string_view(thing.text).substr(thing.text.rfind('.') + 1);
    if (name.starts_with("_rebuild_parameter")) {
        return tensorCallIn(thing[0], depth + 1);
    }
    if (name.starts_with("_rebuild_from_type") && thing[2].items.size() < 16) {
        return tensorCallIn({Pickled::Kind::Call, 0, thing[0].text, thing[2].items}, depth + 1);
    }
    const bool isTensor =
        name.starts_with("_rebuild_tensor") || name == "_rebuild_sparse_tensor" || name == "_rebuild_qtensor";
    return isTensor ? std::optional(Pickled{Pickled::Kind::Call, 0, std::string(name), thing.items}) : std::nullopt;
}

/// A view of one of the checkpoint's storages.
struct StridedTensor {
    explicit StridedTensor(const std::optional<Pickled>& made)
    {
        if (!made || !made->text.starts_with("_rebuild_tensor")) {
            throw InputError(0, "it is quantized, or no plain tensor; save it as floats");
        }
        const Pickled& call = *made;
        if (const Pickled& last = call[call.items.size() - 1]; std::ranges::any_of(
                last.pairs, [](const Pickled* key) { return key->text == "conj" || key->text == "neg"; })) {
            throw InputError(0, "it is a conjugated or negated view; save it after resolve_conj().resolve_neg()");
        }
        storage = call[0][2].text;
        offset = call[1].count();
        header = {typeNamed(call.text.ends_with("v3") ? call[6].text : call[0][1].text), countsIn(call[2])};
        strides = countsIn(call[3]);
        if (strides.size() != header.sizes.size() || extent() > kMaxExactInteger / 16) {
            throw InputError(0, "its strides do not fit its sizes");
        }
    }

    static NumberType typeNamed(std::string_view name)
    {
        using enum NumberType::Kind;
        static constexpr auto kTypes = std::to_array<Named<NumberType>>({{"DoubleStorage", {Float, 8}},
                                                                         {"FloatStorage", {Float, 4}},
                                                                         {"HalfStorage", {Float, 2}},
                                                                         {"BFloat16Storage", {BrainFloat, 2}},
                                                                         {"LongStorage", {Signed, 8}},
                                                                         {"IntStorage", {Signed, 4}},
                                                                         {"ShortStorage", {Signed, 2}},
                                                                         {"CharStorage", {Signed, 1}},
                                                                         {"ByteStorage", {Unsigned, 1}},
                                                                         {"BoolStorage", {Boolean, 1}},
                                                                         {"ComplexFloatStorage", {Complex, 8}},
                                                                         {"ComplexDoubleStorage", {Complex, 16}},
                                                                         {"float8_e4m3fn", {E4M3, 1}},
                                                                         {"float8_e5m2", {E5M2, 1}},
                                                                         {"uint16", {Unsigned, 2}},
                                                                         {"uint32", {Unsigned, 4}},
                                                                         {"uint64", {Unsigned, 8}}});
        const auto* row = std::ranges::find(kTypes, name.substr(name.rfind('.') + 1), &Named<NumberType>::name);
        return row != kTypes.end() ? row->value
                                   : throw InputError(0, fmt::format("the type {} is not read", inQuotes(name)));
    }

    /// How many of the storage's numbers it needs, from the first on.
    double extent() const
    {
        auto last = static_cast<double>(offset);
        for (std::size_t mode = 0; mode < strides.size(); ++mode) {
            last += (static_cast<double>(header.sizes[mode]) - 1) * static_cast<double>(strides[mode]);
        }
        return header.count() == 0 ? static_cast<double>(offset) : last + 1;
    }

    bool isRowMajor() const
    {
        std::uint64_t expected = 1;
        for (std::size_t mode = strides.size(); mode-- > 0; expected *= header.sizes[mode]) {
            if (header.sizes[mode] > 1 && strides[mode] != expected) {
                return false;
            }
        }
        return true;
    }

    std::string storage;
    std::uint64_t offset;
    ArrayHeader header;
    std::vector<std::uint64_t> strides;
};

/// A tensor's numbers in row-major order.
class TensorNumbers final : public ByteSource {
public:
    TensorNumbers(const SeekableFile& file, StridedTensor tensor, const Context& context)
        : m_archive(file.path()), m_tensor(std::move(tensor)), m_cell(m_tensor.strides.size()),
          m_left(m_tensor.header.count())
    {
        std::optional<std::string> name;
        while ((name = m_archive.nextMember()) && !name->ends_with("/data/" + m_tensor.storage)) {
        }
        if (!name) {
            throw InputError(0, "the checkpoint lacks its storage " + inQuotes(m_tensor.storage));
        }
        m_archive.skip(m_tensor.offset * m_tensor.header.type.bytes);
        if (!m_tensor.isRowMajor()) {
            m_storage = SparseArrays().load(
                m_archive, {m_tensor.header.type, {static_cast<std::uint64_t>(m_tensor.extent()) - m_tensor.offset}},
                context);
        }
    }

    const ArrayHeader& header() const { return m_tensor.header; }

private:
    /// It is asked for whole numbers only.
    std::size_t readSome(std::span<char> buffer) override
    {
        if (!m_storage) {
            return m_archive.read(buffer);
        }
        const std::size_t bytes = header().type.bytes;
        std::size_t filled = 0;
        for (; filled + bytes <= buffer.size() && m_left > 0; filled += bytes, --m_left) {
            std::copy_n(m_storage->bytes.data() + (m_place * bytes), bytes, &buffer[filled]);
            for (std::size_t mode = m_cell.size(); mode-- > 0;) {
                m_place += m_tensor.strides[mode];
                if (++m_cell[mode] < header().sizes[mode]) {
                    break;
                }
                m_place -= std::exchange(m_cell[mode], 0) * m_tensor.strides[mode];
            }
        }
        return filled;
    }

    ArchiveReader m_archive;
    StridedTensor m_tensor;
    std::optional<LoadedArray> m_storage;
    std::vector<std::uint64_t> m_cell;
    std::uint64_t m_place = 0;
    double m_left;
};

EntryTrailer readTorchSparse(const SeekableFile& file, const Pickled& call, EntrySink& sink, const Context& context)
{
    const std::string& layout = call[0][0].text;
    SparseArrays set{layout.substr(layout.rfind('_') + 1)};
    const auto names = set.layout == "coo" ? std::vector{"coords", "data"} : std::vector{"indptr", "indices", "data"};
    for (std::size_t place = 0; place < names.size(); ++place) {
        TensorNumbers numbers(file, StridedTensor(tensorCallIn(call[1][place])), context);
        set.arrays[names[place]] = set.load(numbers, numbers.header(), context);
    }
    if (set.layout != "bsr" && set.arrays["data"].header.sizes.size() > 1) {
        throw InputError(0,
                         "a sparse tensor with dense or batch modes is not read; save it with to_dense().to_sparse()");
    }
    set.arrays["shape"] = LoadedArray::of(countsIn(call[1][names.size()]));
    return expandArrays(set, sink, context);
}

/// Finds the tensors within dictionaries, lists and objects.
class TensorSearch {
public:
    std::vector<Member> members;
    std::vector<Pickled> calls;

    void enter(const Pickled& thing, const std::string& name, std::size_t depth = 0)
    {
        m_work += name.size() + 32;
        if (m_work > kMaxDescriptionBytes || members.size() > kMaxMembers) {
            throw LimitError(fmt::format("the checkpoint has over {} tensors, or too many parts around them",
                                         formatCount(kMaxMembers)));
        }
        if (auto call = tensorCallIn(thing)) {
            const bool isSparse = call->text == "_rebuild_sparse_tensor";
            members.push_back({name.empty() ? "tensor" : name,
                               isSparse ? "sparse" : fmt::to_string(fmt::join(countsIn((*call)[2]), "x"))});
            calls.push_back(std::move(*call));
            return;
        }
        if (depth == kMaxNesting || std::ranges::count(m_path, &thing) > 0) {
            return;
        }
        m_path.push_back(&thing);
        const auto within = [&](const std::string& key) {
            const bool isModulePart = key == "_modules" || key == "_parameters" || key == "_buffers";
            return isModulePart ? name : name + (name.empty() ? "" : ".") + printable(key);
        };
        for (std::size_t place = 0; thing.kind == Pickled::Kind::Sequence && place < thing.items.size(); ++place) {
            enter(thing[place], within(std::to_string(place)), depth + 1);
        }
        for (std::size_t place = 0; place + 1 < thing.pairs.size(); place += 2) {
            const Pickled& key = *thing.pairs[place];
            enter(*thing.pairs[place + 1],
                  within(key.kind == Pickled::Kind::Whole ? std::to_string(key.whole) : key.text), depth + 1);
        }
        if (thing.state != nullptr) {
            enter(*thing.state, name, depth + 1);
        }
        m_path.pop_back();
    }

private:
    std::vector<const Pickled*> m_path;
    std::uint64_t m_work = 0;
};

std::string pickleIn(const SeekableFile& file)
{
    ArchiveReader archive(file.path());
    std::string pickle;
    while (const auto name = archive.nextMember()) {
        if (name->ends_with("/data.pkl")) {
            std::string piece(std::size_t{64} << 10U, '\0');
            while (const std::size_t count = archive.read(piece)) {
                if (pickle.append(piece, 0, count).size() > kMaxDescriptionBytes) {
                    throw LimitError("the checkpoint's pickle is longer than " + formatBytes(kMaxDescriptionBytes));
                }
            }
        } else if (name->ends_with("/byteorder") && archive.peek(3) == "big") {
            throw InputError(0, "the checkpoint was saved on a big-endian machine; load and save it once on another");
        }
    }
    return pickle;
}

} // namespace

bool startsAsTorch(std::string_view start)
{
    return firstZipMember(start).value_or("").ends_with("/data.pkl");
}

EntryTrailer readTorch(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const SeekableFile file(source, context);
    const Pickle pickle(pickleIn(file), context);
    TensorSearch search;
    search.enter(pickle.root(), {});
    std::vector<Note> notes;
    const std::size_t place = chooseMember(search.members, options.member, notes);
    EntryTrailer trailer = atPlace(search.members[place].name, [&] {
        const Pickled& call = search.calls[place];
        if (call.text == "_rebuild_sparse_tensor") {
            return readTorchSparse(file, call, sink, context);
        }
        TensorNumbers numbers(file, StridedTensor(call), context);
        return readDenseArray(numbers, numbers.header(), sink, context);
    });
    trailer.format = "torch";
    return trailer;
}

} // namespace tenscope
