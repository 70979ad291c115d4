#include "core/io/hdf5/Hdf5.h"

#include "core/io/Members.h"
#include "core/io/binary/CheckedArray.h"
#include "core/io/binary/CompressedMatrix.h"
#include "core/io/hdf5/Binsparse.h"
#include "core/io/matlab/Matlab.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// Finds what in an HDF5 file is a tensor, and how each is read.
class Hdf5Tensors {
public:
    Hdf5Tensors(const Hdf5File& file, EntrySink& sink, const Context& context)
        : m_file(file), m_sink(sink), m_context(context)
    {
        for (const auto& [path, object] : file.objects()) {
            // MATLAB keeps the contents of cells and objects in groups such as #refs#.
            if (!path.starts_with('#') && !isTaken(path)) {
                object.attributes.contains("MATLAB_class") ? addVariable(path, object, path, 0)
                                                           : addObject(path, object);
            }
        }
    }

    EntryTrailer read(std::string member)
    {
        member.erase(0, member.size() > 1 && member.starts_with('/') ? 1 : 0);
        std::vector<Note> notes;
        const std::size_t place = chooseMember(m_members, member, notes);
        EntryTrailer trailer = atPlace(m_members[place].name, m_readers[place]);
        trailer.format = trailer.format == "binsparse" || trailer.format == "mat" ? trailer.format : "hdf5";
        trailer.notes.insert(trailer.notes.begin(), notes.begin(), notes.end());
        return trailer;
    }

private:
    using Object = Hdf5File::Object;
    using Standing = Member::Standing;

    bool isTaken(const std::string& path) const
    {
        return std::ranges::any_of(m_taken,
                                   [&](const std::string& group) { return path.starts_with(pathWithin(group, "")); });
    }

    void add(const std::string& path, Member member, std::function<EntryTrailer()> reader)
    {
        member.name = member.name.empty() ? "/" : printable(member.name);
        m_members.push_back(std::move(member));
        m_readers.push_back(std::move(reader));
        // Paths are sorted, so only the latest groups can hold what follows.
        std::erase_if(m_taken, [&](const std::string& group) { return !path.starts_with(group); });
        m_taken.push_back(path);
    }

    static std::vector<std::uint64_t> sizesIn(const Object& object, const std::string& attribute)
    {
        std::vector<std::uint64_t> sizes;
        for (const nlohmann::json& size : object.attributes.value(attribute, nlohmann::json::array())) {
            sizes.push_back(size.is_number()
                                ? static_cast<std::uint64_t>(std::clamp(size.get<double>(), 0.0, kMaxExactInteger))
                                : 0);
        }
        return sizes;
    }

    SparseArrays loadAll(const std::string& group,
                         std::initializer_list<std::pair<const char*, const char*>> names) const
    {
        SparseArrays set;
        for (const auto& [name, stored] : names) {
            // MATLAB stores an empty array as its sizes.
            if (const std::string path = pathWithin(group, stored); m_file.hasArray(path)) {
                set.arrays[name] = m_file.find(path)->attributes.contains("MATLAB_empty") ? LoadedArray::of({})
                                                                                          : m_file.load(path, set);
            }
        }
        return set;
    }

    EntryTrailer readDense(const std::string& path, const ArrayHeader& header) const
    {
        return readDenseArray(*m_file.numbers(path), header, m_sink, m_context);
    }

    ArrayHeader inMatlabOrder(const std::string& path) const
    {
        const ArrayHeader& stored = m_file.headerOf(path);
        return {stored.type, {stored.sizes.rbegin(), stored.sizes.rend()}, Fastest::First};
    }

    void addCells(const Object& array, const std::string& name, std::size_t depth)
    {
        if (depth >= kMaxNesting) {
            throw LimitError("cells are nested too deeply");
        }
        for (const auto& [place, content] : array.cells) {
            const auto visit = [&, &root = content, number = place + 1](const std::string& path, const Object& object) {
                addVariable(path, object, fmt::format("{}{{{}}}{}", name, number, path.substr(root.size())), depth + 1);
            };
            if (const Object* object = m_file.find(content)) {
                visit(content, *object);
            }
            const std::string fields = pathWithin(content, "");
            for (auto field = m_file.objects().lower_bound(fields);
                 field != m_file.objects().end() && field->first.starts_with(fields); ++field) {
                if (!isTaken(field->first)) {
                    visit(field->first, field->second);
                }
            }
        }
    }

    void addVariable(const std::string& path, const Object& object, std::string name, std::size_t depth)
    {
        std::ranges::replace(name, '/', '.');
        const std::string kind = object.text("MATLAB_class");
        const auto addAs = [&](const Member& member, const std::function<EntryTrailer()>& reader) {
            add(path, member, [reader, kind] {
                EntryTrailer trailer = reader();
                trailer.info.kind = kind == "logical" ? ValueKind::Boolean : trailer.info.kind;
                trailer.format = "mat";
                return trailer;
            });
        };
        const std::string values = kind == "tensor" ? pathWithin(path, "data") : path;
        if (kind == "cell") {
            addCells(object, name, depth);
        } else if (const std::vector<std::uint64_t> rows = sizesIn(object, "MATLAB_sparse"); !rows.empty()) {
            addAs({name, "sparse", name == "Problem.A" ? Standing::Main : Standing::Sparse}, [=, this] {
                SparseArrays set = loadAll(path, {{"indices", "ir"}, {"indptr", "jc"}, {"data", "data"}});
                return expandMatlabSparse(set, rows[0], m_sink, m_context);
            });
        } else if (m_file.hasArray(pathWithin(path, "subs")) && m_file.hasArray(pathWithin(path, "vals"))) {
            addAs({name, "sptensor", Standing::Sparse}, [=, this] {
                return expandSptensor(loadAll(path, {{"subs", "subs"}, {"vals", "vals"}, {"size", "size"}}), m_sink,
                                      m_context);
            });
        } else if (m_file.hasArray(values) && kind != "char" && !object.attributes.contains("MATLAB_empty") &&
                   (kind == "tensor" || kind == "logical" || !object.attributes.contains("MATLAB_object_decode"))) {
            const ArrayHeader header = inMatlabOrder(values);
            addAs({name, header.summary(), header.count() > 1 ? Standing::Usual : Standing::Scalar},
                  [=, this] { return readDense(values, header); });
        }
    }

    /// As Octave's save -hdf5 writes it.
    void addOctaveVariable(const std::string& path)
    {
        const std::string value = pathWithin(path, "value");
        if (m_file.hasArray(value + "/cidx")) {
            add(path, {path, "sparse", Standing::Sparse}, [=, this] {
                SparseArrays set = loadAll(value, {{"indices", "ridx"}, {"indptr", "cidx"}, {"data", "data"}});
                const SparseArrays rows = loadAll(value, {{"nr", "nr"}});
                return expandMatlabSparse(set, CheckedArray(rows, "nr").asShape()[0], m_sink, m_context);
            });
        } else if (m_file.hasArray(value) && m_file.headerOf(value).sizes.size() > 1) {
            const ArrayHeader header = inMatlabOrder(value);
            add(path, {path, header.summary()}, [=, this] { return readDense(value, header); });
        }
    }

    void addObject(const std::string& path, const Object& object)
    {
        const bool isMain = path == "X" && m_file.find("obs") != nullptr;
        const bool isAnnotation =
            m_file.find("obs") != nullptr && (path.starts_with("obs/") || path.starts_with("var/"));
        const Standing usual =
            isMain || (m_file.find("X") == nullptr && path.starts_with("layers/")) ? Standing::Main : Standing::Usual;
        const auto has = [&](std::string_view name) { return m_file.hasArray(pathWithin(path, name)); };
        if (object.attributes.contains("OCTAVE_NEW_FORMAT")) {
            addOctaveVariable(path);
        } else if (!object.text("binsparse").empty()) {
            add(path, {path, "Binsparse", Standing::Sparse},
                [=, this] { return readBinsparse(m_file, path, m_sink, m_context); });
        } else if (has("data") && has("row") && has("col") && object.attributes.contains("shape")) {
            add(path, {path, "sparse", Standing::Sparse}, [=, this] {
                SparseArrays set = loadAll(path, {{"row", "row"}, {"col", "col"}, {"data", "data"}});
                set.arrays["shape"] = LoadedArray::of(sizesIn(*m_file.find(path), "shape"));
                return expandArrays(set, m_sink, m_context);
            });
        } else if (has("data") && has("indices") && has("indptr") &&
                   (has("shape") || !object.attributes.empty() || m_file.find(pathWithin(path, "format")) != nullptr)) {
            add(path, {path, "sparse", std::max(usual, Standing::Sparse)},
                [=, this] { return labeled(path, readCompressed(path)); });
        } else if (object.array && object.array->count() > 0 &&
                   !(isAnnotation && (path.ends_with("/mask") || path.ends_with("/codes")))) {
            add(path, {path, object.array->summary(), object.array->count() > 1 || isMain ? usual : Standing::Scalar},
                [=, this] { return labeled(path, readDense(path, m_file.headerOf(path))); });
        }
    }

    EntryTrailer readCompressed(const std::string& group) const
    {
        const Object& object = *m_file.find(group);
        SparseArrays set = loadAll(group, {{"indptr", "indptr"}, {"shape", "shape"}});
        for (const char* attribute : {"shape", "h5sparse_shape"}) {
            if (object.attributes.contains(attribute)) {
                set.arrays["shape"] = LoadedArray::of(sizesIn(object, attribute));
            }
        }
        const bool is10x = m_file.find(pathWithin(group, "barcodes")) != nullptr;
        const LabelsPtr format = m_file.labels(pathWithin(group, "format"), 1);
        const std::string layout =
            object.text("encoding-type") + object.text("h5sparse_format") + object.text("format");
        set.layout = is10x ? "csc" : (format ? (*format)[0] : layout).substr(0, 3);
        const std::string indices = pathWithin(group, "indices");
        const std::string values = pathWithin(group, "data");

        const Shape shape = CheckedArray(set, "shape").asShape();
        if (shape.order() != 2 || (set.layout != "csr" && set.layout != "csc")) {
            set.arrays["indices"] = m_file.load(indices, set);
            set.arrays["data"] = m_file.load(values, set);
            return expandArrays(set, m_sink, m_context);
        }
        const auto streamOf = [this](ByteSource& bytes, const std::string& path) {
            const ArrayHeader& header = m_file.headerOf(path);
            return ArrayStream{bytes, header.type,
                               static_cast<std::uint64_t>(std::min(header.count(), kMaxExactInteger)), path};
        };
        const ValueKind kind = m_file.headerOf(values).type.valueKind();
        m_sink.begin({2, kind == ValueKind::Complex});
        EntryTrailer trailer{.info = {shape, kind}};
        trailer.arrayFaults = expandCompressedMatrix(shape, set.layout == "csr" ? 0 : 1, {set, "indptr"},
                                                     streamOf(*m_file.numbers(indices), indices),
                                                     streamOf(*m_file.numbers(values), values), m_sink, m_context);
        return trailer;
    }

    /// The names of AnnData's cells or genes: a table's index, or the first field of older files' records.
    LabelsPtr namesIn(const std::string& table, std::uint64_t count) const
    {
        const Object* object = m_file.find(table);
        const std::string index =
            object != nullptr && object->isGroup ? pathWithin(table, object->text("_index")) : table;
        return m_file.labels(m_file.find(index + "/values") != nullptr ? index + "/values" : index, count);
    }

    EntryTrailer labeled(const std::string& path, EntryTrailer trailer) const
    {
        const Shape& shape = trailer.info.shape;
        const auto within = [&](std::string_view name) { return pathWithin(path, name); };
        if (shape.order() == 2 && m_file.find(within("barcodes")) != nullptr) {
            const std::string genes =
                within(m_file.find(within("gene_names")) != nullptr ? "gene_names" : "features/name");
            trailer.info.modes = {{"genes", {}, m_file.labels(genes, shape[0])},
                                  {"barcodes", {}, m_file.labels(within("barcodes"), shape[1])}};
        } else if (shape.order() == 2 && m_file.find("obs") != nullptr) {
            const ModeInfo cells{"cells", {}, path.starts_with("var") ? nullptr : namesIn("obs", shape[0])};
            if (path == "X" || path == "raw/X" || path.starts_with("layers/")) {
                trailer.info.modes = {cells, {"genes", {}, namesIn(path == "raw/X" ? "raw/var" : "var", shape[1])}};
            } else if (path.starts_with("obsp/")) {
                trailer.info.modes = {cells, cells};
            }
        }
        return trailer;
    }

    const Hdf5File& m_file;
    EntrySink& m_sink;
    const Context& m_context;
    std::vector<Member> m_members;
    std::vector<std::function<EntryTrailer()>> m_readers;
    /// Groups whose datasets are parts of one tensor.
    std::vector<std::string> m_taken;
};

} // namespace

bool startsAsHdf5(std::string_view start)
{
    // Other data may come first, as MATLAB's header does.
    for (std::size_t at = 0; at < start.size(); at = std::max<std::size_t>(2 * at, 512)) {
        if (start.substr(at).starts_with("\x89HDF\r\n\x1a\n")) {
            return true;
        }
    }
    return false;
}

EntryTrailer readHdf5(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const Hdf5File file(source, context);
    return Hdf5Tensors(file, sink, context).read(options.member);
}

} // namespace tenscope
