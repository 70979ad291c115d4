#include "core/io/binary/Npz.h"

#include "core/io/Content.h"
#include "core/io/Losses.h"
#include "core/io/Members.h"
#include "core/io/binary/Npy.h"
#include "core/io/binary/SparseArrays.h"
#include "core/io/bytes/Archive.h"
#include "core/io/weights/Weights.h"
#include "core/platform/SpillFile.h"

#include <fmt/format.h>

#include <set>

namespace tenscope {
namespace {

constexpr std::string_view kNpyExtension = ".npy";

LoadedArray loadWhole(ByteSource& member, const ArrayHeader& header, SparseArrays& set, const Context& context)
{
    LoadedArray array = set.load(member, header, context);
    // The checksum is compared only at the member's end.
    if (!member.peek(1).empty()) {
        throw InputError(0, "the array goes on after the values that its header declares");
    }
    return array;
}

/// A short ASCII string, whether NumPy stored it as bytes or as UTF-32.
std::string readWord(ByteSource& source)
{
    std::string word(source.peek(64));
    std::erase(word, '\0');
    return word;
}

/// The part that an array plays in the tensor that is asked for: all of its name, or "data" of "adj_data" for "adj".
std::string partNamed(const std::string& name, const std::string& member)
{
    const bool hasPrefix = name.starts_with(member + "_") || name.starts_with(member + ".");
    return member.empty() ? name : (hasPrefix ? name.substr(member.size() + 1) : "");
}

/// Offers "adj" where there are "adj_indptr" and "adj_indices", as sets of graphs have them.
void addPrefixedMatrices(std::vector<Member>& members)
{
    std::set<std::string> names;
    std::ranges::transform(members, std::inserter(names, names.end()), &Member::name);
    for (const std::string& name : names) {
        constexpr std::string_view kPointers = "indptr";
        if (name.size() > kPointers.size() + 1 && (name.ends_with("_indptr") || name.ends_with(".indptr"))) {
            const std::string prefix = name.substr(0, name.size() - kPointers.size() - 1);
            if (names.contains(name.substr(0, prefix.size() + 1) + "indices") && !names.contains(prefix)) {
                members.push_back({prefix, "sparse"});
            }
        }
    }
}

/// For arrays that form no tensor.
[[noreturn]] void askForMember(const SparseArrays& set, std::vector<Member> members, const std::string& asked)
{
    if (!asked.empty() && set.arrays.contains("indptr") && set.arrays.contains("indices")) {
        throw InputError(0,
                         fmt::format("{0} is no matrix: beside its indptr and indices, it needs its values in {0}_data",
                                     printable(asked)));
    }
    addPrefixedMatrices(members);
    throw MemberNeeded(std::move(members), asked);
}

class NpzWriter {
public:
    NpzWriter(const SparseTensor& tensor, ByteSink& out, const Context& context)
        : m_tensor(tensor), m_values(tensor), m_zip(out), m_context(context)
    {
    }

    void write()
    {
        const std::size_t nnz = m_tensor.nnz();
        const std::size_t order = m_tensor.order();
        writeSmall("format", "|S3", {}, "coo");
        if (order == 2) {
            writeIndices("row", {nnz}, 0, 1);
            writeIndices("col", {nnz}, 1, 2);
        } else {
            // SciPy takes other orders only for its arrays, and not for its matrices.
            writeSmall("_is_array", "|b1", {}, "\1");
            writeIndices("coords", {order, nnz}, 0, order);
        }
        writeSmall("shape", "<i8", {order}, bytesOf(m_tensor.shape().sizes()));
        begin("data", m_values.descr(), {nnz}, nnz * m_values.bytes());
        m_values.write(m_zip, nnz, m_context, std::identity());
        if (order != 2 || m_tensor.info().fill != 0) {
            begin("fill_value", m_values.descr(), {}, m_values.bytes());
            m_values.write(m_zip, 1, m_context, [nnz](std::uint64_t) { return nnz; });
        }
        m_zip.commit();
    }

private:
    using Sizes = std::vector<std::uint64_t>;

    void begin(std::string name, std::string_view descr, const Sizes& sizes, std::uint64_t bytes)
    {
        const std::string header = npyHeader(descr, sizes);
        m_zip.beginMember(name.append(kNpyExtension), header.size() + bytes);
        m_zip.write(header);
    }

    void writeSmall(const std::string& name, std::string_view descr, const Sizes& sizes, std::string_view bytes)
    {
        begin(name, descr, sizes, bytes.size());
        m_zip.write(bytes);
    }

    void writeIndices(const std::string& name, const Sizes& sizes, std::size_t firstMode, std::size_t endMode)
    {
        begin(name, "<i8", sizes, (endMode - firstMode) * m_tensor.nnz() * sizeof(std::int64_t));
        for (std::size_t mode = firstMode; mode < endMode; ++mode) {
            writeNumbers(m_zip, m_tensor.nnz(), m_context,
                         [&](std::size_t i) { return std::int64_t{m_tensor.indices(mode)[i]}; });
        }
    }

    const SparseTensor& m_tensor;
    NpyValues m_values;
    ZipWriter m_zip;
    const Context& m_context;
};

} // namespace

bool startsAsNpz(std::string_view start)
{
    return firstZipMember(start).has_value() && !startsAsTorch(start);
}

EntryTrailer readNpz(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    ArchiveReader archive(source, ArchiveReader::Kind::Zip);
    std::vector<Member> members;
    SparseArrays set;
    while (const auto path = archive.nextMember()) {
        if (!path->ends_with(kNpyExtension)) {
            if (*path == options.member) {
                throw UsageError(
                    "an archive that starts with NumPy arrays is read for those alone; unpack this member");
            }
            members.push_back({*path, "no NumPy array"});
            continue;
        }
        const std::string name = path->substr(0, path->size() - kNpyExtension.size());
        if (!options.member.empty() && (name == options.member || *path == options.member)) {
            EntryTrailer trailer = atPlace(name, [&] { return readNpy(archive, options, sink, context); });
            trailer.format = "npz";
            return trailer;
        }
        atPlace(name, [&] {
            const NpyHeader header = readNpyHeader(archive);
            members.push_back({name, header.holdsNumbers ? header.summary() : "no numbers"});
            const std::string part = partNamed(name, options.member);
            if (header.holdsNumbers && SparseArrays::mayUse(part)) {
                set.arrays[part] = loadWhole(archive, header, set, context);
            } else if (part == "format" && header.descr.find_first_of("SU") == 1) {
                set.layout = readWord(archive);
            }
        });
    }
    const bool isGuessed = !set.formTensor();
    if (isGuessed && ((options.member.empty() && set.arrays.size() < members.size()) || !set.takeAsTensor())) {
        askForMember(set, std::move(members), options.member);
    }
    // The arrays stay in memory beside the entries that they become.
    if (const auto data = set.arrays.find("data"); data != set.arrays.end() && set.arrays.contains("shape")) {
        const std::size_t bytes =
            entryBytes(set.arrays["shape"].size, data->second.header.type.valueKind() == ValueKind::Complex);
        requireRoomForColumns(context, static_cast<double>(set.loadedBytes + (data->second.size * bytes)),
                              "the arrays and their entries");
    }
    EntryTrailer trailer = expandArrays(set, sink, context);
    if (isGuessed) {
        trailer.notes.push_back(set.noteOnTaking(0));
    }
    return trailer;
}

std::vector<Note> writeNpz(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    NpzWriter(tensor, out, context).write();
    std::vector<Note> notes = notesOnLosses(tensor.info(), {.imaginaryParts = true, .fill = true});
    if (tensor.info().fill != 0) {
        notes.push_back({Note::Topic::Values, fmt::format("SciPy will ignore the fill value {}, which the file holds",
                                                          formatExact(tensor.info().fill))});
    }
    return notes;
}

} // namespace tenscope
