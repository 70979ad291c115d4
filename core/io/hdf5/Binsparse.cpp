#include "core/io/hdf5/Binsparse.h"

#include "core/io/Losses.h"
#include "core/io/binary/ArrayAudit.h"
#include "core/io/hdf5/Hdf5.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

#include <numeric>

namespace tenscope {
namespace {

using Descriptor = nlohmann::json;

/// Some modes that are stored together. The last level's positions are those of the values.
struct StorageLevel {
    bool isSparse;
    std::size_t rank;
    std::optional<LoadedArray> pointers = {};
    std::vector<LoadedArray> indices = {};
};

struct LevelScheme {
    std::vector<StorageLevel> levels;
    /// The tensor's mode for each that the levels store, from the outermost on.
    std::vector<std::size_t> modes;
};

LevelScheme predefinedScheme(const std::string& name, std::size_t order)
{
    // d and s are a dense and a sparse level of one mode, c is a sparse one of all, and t transposes.
    static constexpr auto kSchemes = std::to_array<Named<std::string_view>>({{"DVEC", "d"},
                                                                             {"CVEC", "s"},
                                                                             {"VEC", "s"},
                                                                             {"DMAT", "dd"},
                                                                             {"DMATR", "dd"},
                                                                             {"DMATC", "ddt"},
                                                                             {"CSR", "ds"},
                                                                             {"CSC", "dst"},
                                                                             {"DCSR", "ss"},
                                                                             {"DCSC", "sst"},
                                                                             {"COO", "c"},
                                                                             {"COOR", "c"},
                                                                             {"COOC", "ct"}});
    LevelScheme scheme;
    for (const char letter : findRow(kSchemes, name, "Binsparse format").value) {
        if (letter == 't') {
            scheme.modes = {1, 0};
        } else {
            scheme.levels.push_back({letter != 'd', letter == 'c' ? order : 1});
        }
    }
    return scheme;
}

/// The drafts of the specification, and their writers, differ in the names of the keys.
LevelScheme schemeOf(const Descriptor& about, std::size_t order)
{
    const Descriptor* custom = about.contains("format") && about["format"].is_object() ? &about["format"] : &about;
    for (const char* key : {"custom", "tensor"}) {
        custom = custom->contains(key) ? &(*custom)[key] : custom;
    }
    if (custom == &about) {
        return predefinedScheme(about.at("format"), order);
    }
    LevelScheme scheme{{}, custom->value("transpose", std::vector<std::size_t>())};
    for (const Descriptor* level = &custom->at("level");; level = &level->at("level")) {
        const std::string kind = level->at(level->contains("level_desc") ? "level_desc" : "level_kind");
        if (kind == "element") {
            return scheme;
        }
        if (kind != "dense" && kind != "sparse") {
            throw InputError(0, "the Binsparse level " + inQuotes(kind) + " is not known");
        }
        scheme.levels.push_back(
            {kind == "sparse", std::clamp<std::size_t>(level->value("rank", std::size_t{1}), 1, kMaxOrder + 1)});
    }
}

Symmetry symmetryOf(const std::string& structure)
{
    for (const auto& [start, symmetry] : {std::pair{"symmetric", Symmetry::Symmetric},
                                          {"skew", Symmetry::SkewSymmetric},
                                          {"hermitian", Symmetry::Hermitian},
                                          {"general", Symmetry::General}}) {
        if (structure.starts_with(start)) {
            return symmetry;
        }
    }
    throw InputError(0, "the Binsparse structure " + inQuotes(structure) + " is not known");
}

class LevelWalk {
public:
    LevelWalk(const Hdf5File& file, const std::string& group, const Descriptor& about, const Context& context)
        : m_context(context), m_shape(about.at("shape").get<std::vector<std::uint64_t>>()),
          m_scheme(schemeOf(about, m_shape.order())), m_symmetry(symmetryOf(about.value("structure", "general")))
    {
        const auto load = [&](const std::string& name) { return file.load(pathWithin(group, name), m_set); };
        std::size_t depth = 0;
        for (StorageLevel& level : m_scheme.levels) {
            if (level.isSparse && depth > 0) {
                level.pointers = load(fmt::format("pointers_to_{}", depth));
            }
            for (std::size_t k = 0; level.isSparse && k < level.rank; ++k) {
                level.indices.push_back(load(fmt::format("indices_{}", depth + k)));
            }
            depth += level.rank;
        }
        std::vector<std::size_t> usual(m_shape.order());
        std::iota(usual.begin(), usual.end(), 0);
        m_scheme.modes = m_scheme.modes.empty() ? usual : m_scheme.modes;
        if (depth != m_shape.order() || !std::ranges::is_permutation(m_scheme.modes, usual) ||
            (m_symmetry != Symmetry::General && (depth != 2 || m_shape[0] != m_shape[1]))) {
            throw InputError(0, "the Binsparse format does not fit the shape");
        }
        m_values = load("values");
        m_missing = about.value("number_of_stored_values", 0.0);
        m_fill = about.value("fill", false) ? numberIn(load("fill_value"), 0) : 0;
        const std::string type = about.at("data_types").at("values");
        m_isUniform = type.starts_with("iso");
        m_hasPairs =
            type.find("complex") != std::string::npos && m_values.header.type.valueKind() != ValueKind::Complex;
        m_kind = m_hasPairs
                     ? ValueKind::Complex
                     : (type.find("bint") != std::string::npos ? ValueKind::Boolean : m_values.header.type.valueKind());
    }

    EntryTrailer run(EntrySink& sink)
    {
        EntryFeed feed(sink, {m_shape.order(), m_kind == ValueKind::Complex, m_symmetry}, m_context);
        descend(0, 0, 0, feed);
        feed.flush();
        if (m_missing > 0 && m_symmetry == Symmetry::General) {
            throw InputError(0, "the Binsparse arrays hold fewer values than number_of_stored_values says");
        }
        EntryTrailer trailer{.info = {m_shape, m_kind, m_fill}, .format = "binsparse", .arrayFaults = m_audit.faults()};
        if (m_fill != 0) {
            trailer.notes.push_back({Note::Topic::Values, "absent cells are worth " + formatExact(m_fill)});
        }
        return trailer;
    }

private:
    static double numberIn(const LoadedArray& array, std::uint64_t place)
    {
        return place < array.size ? array.at(place)
                                  : throw InputError(0, "a Binsparse array is shorter than the others call for");
    }

    static std::uint64_t numberBelow(const LoadedArray& array, std::uint64_t place, std::uint64_t end)
    {
        const double number = numberIn(array, place);
        return number >= 0 && number < static_cast<double>(end)
                   ? static_cast<std::uint64_t>(number)
                   : throw InputError(0, "a Binsparse index or pointer is out of range");
    }

    void addValue(std::uint64_t position, EntryFeed& feed)
    {
        --m_missing;
        const std::uint64_t place = (m_isUniform ? 0 : position) * (m_hasPairs ? 2 : 1);
        std::array<double, 2> parts{numberIn(m_values, place), m_hasPairs ? numberIn(m_values, place + 1) : 0};
        m_values.header.type.decode(m_values.bytes.data() + (place * m_values.header.type.bytes), 1, parts.data(),
                                    &parts[1]);
        if (m_scheme.levels.back().isSparse || parts != std::array{m_fill, 0.0}) {
            feed.add(m_cell.data(), parts[0], parts[1]);
        }
    }

    void descend(std::size_t place, std::size_t depth, std::uint64_t position, EntryFeed& feed)
    {
        if (place == m_scheme.levels.size()) {
            addValue(position, feed);
            return;
        }
        m_context.checkpoint();
        const StorageLevel& level = m_scheme.levels[place];
        const std::span modes = std::span(m_scheme.modes).subspan(depth, level.rank);
        const auto [begin, end] = level.isSparse ? sparseRange(level, position) : denseRange(modes, position);
        std::vector<double> row;
        for (std::uint64_t child = begin; child < end; ++child) {
            for (std::uint64_t k = modes.size(), rest = child; k-- > 0; rest /= m_shape[modes[k]]) {
                const std::uint64_t size = m_shape[modes[k]];
                m_cell[modes[k]] =
                    static_cast<Index>(level.isSparse ? numberBelow(level.indices[k], child, size) : rest % size);
            }
            row.resize(row.size() + (level.isSparse && level.rank == 1 ? 1 : 0), m_cell[modes[0]]);
            descend(place + 1, depth + level.rank, child, feed);
        }
        if (row.size() > 1) {
            m_audit.checkRow(fmt::format("indices_{}", depth), begin, row, m_shape[modes[0]]);
        }
    }

    static std::array<std::uint64_t, 2> sparseRange(const StorageLevel& level, std::uint64_t position)
    {
        const std::uint64_t count = level.indices[0].size;
        if (!level.pointers) {
            return {0, count};
        }
        const std::uint64_t end = numberBelow(*level.pointers, position + 1, count + 1);
        return {numberBelow(*level.pointers, position, end + 1), end};
    }

    std::array<std::uint64_t, 2> denseRange(std::span<const std::size_t> modes, std::uint64_t position) const
    {
        double cells = 1;
        std::ranges::for_each(modes, [&](std::size_t mode) { cells *= static_cast<double>(m_shape[mode]); });
        if (cells * static_cast<double>(position + 1) >
            (m_isUniform && !m_scheme.levels.back().isSparse ? 1e9 : kMaxDenseCells)) {
            throw LimitError("the Binsparse tensor's dense levels have too many cells");
        }
        return {position * static_cast<std::uint64_t>(cells), (position + 1) * static_cast<std::uint64_t>(cells)};
    }

    const Context& m_context;
    Shape m_shape;
    LevelScheme m_scheme;
    ArrayAudit m_audit;
    Symmetry m_symmetry;
    SparseArrays m_set;
    LoadedArray m_values;
    double m_fill = 0;
    /// How many values the descriptor promises, less those that were found.
    double m_missing = 0;
    bool m_isUniform = false;
    bool m_hasPairs = false;
    ValueKind m_kind = ValueKind::Real;
    std::array<Index, kMaxOrder> m_cell{};
};

Descriptor descriptorOf(const SparseTensor& tensor)
{
    const bool isComplex = tensor.info().kind == ValueKind::Complex;
    Descriptor about{{"version", "0.1"},
                     {"format", tensor.order() == 1 ? "CVEC" : "COO"},
                     {"shape", tensor.shape().sizes()},
                     {"number_of_stored_values", tensor.nnz()},
                     {"data_types", {{"values", isComplex ? "complex[float64]" : "float64"}}}};
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        about["data_types"][fmt::format("indices_{}", mode)] = "uint32";
    }
    if (tensor.order() > 2) {
        about["format"] = "custom";
        about["custom"]["level"] = {
            {"level_desc", "sparse"}, {"rank", tensor.order()}, {"level", {{"level_desc", "element"}}}};
    }
    if (tensor.info().fill != 0) {
        about["fill"] = true;
        about["data_types"]["fill_value"] = about["data_types"]["values"];
    }
    return {{"binsparse", about}};
}

} // namespace

EntryTrailer readBinsparse(const Hdf5File& file, const std::string& group, EntrySink& sink, const Context& context)
{
    try {
        const auto shallow = [](int depth, Descriptor::parse_event_t, Descriptor&) {
            return depth < 64 ? true : throw LimitError("the Binsparse descriptor is nested too deeply");
        };
        const Descriptor all = Descriptor::parse(file.find(group)->text("binsparse"), shallow);
        return LevelWalk(file, group, all.contains("binsparse") ? all["binsparse"] : all, context).run(sink);
    } catch (const Descriptor::exception&) {
        throw InputError(0, "the Binsparse descriptor is damaged");
    }
}

std::vector<Note> writeBinsparse(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    const TemporaryFolder folder;
    std::vector<std::string> arguments{"write", folder.path() / "file", "binsparse", descriptorOf(tensor).dump()};
    const auto addArray = [&](const std::string& name, std::uint64_t count, const auto& numberAt) {
        OutputFile file(folder.path() / name);
        writeNumbers(file, count, context, numberAt);
        file.commit();
        arguments.insert(arguments.end(), {sizeof(numberAt(0)) == 4 ? "uint32" : "float64", folder.path() / name});
    };
    const EntryBatch& entries = tensor.entries();
    const std::size_t parts = tensor.info().kind == ValueKind::Complex ? 2 : 1;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        addArray(fmt::format("indices_{}", mode), tensor.nnz(),
                 [&](std::size_t entry) { return entries.indices[mode][entry]; });
    }
    addArray("values", parts * tensor.nnz(), [&](std::size_t place) {
        const std::size_t entry = place / parts;
        return place % parts == 0 ? entries.values[entry] : entries.imaginary[entry];
    });
    if (tensor.info().fill != 0) {
        addArray("fill_value", parts, [&](std::size_t part) { return part == 0 ? tensor.info().fill : 0; });
    }
    std::string piece(std::size_t{1} << 20U, '\0');
    for (const auto helper = runHdf5Helper(arguments, context); helper->read(piece) > 0;) {
    }
    FileSource written(folder.path() / "file", context);
    while (const std::size_t count = written.read(piece)) {
        out.write({piece.data(), count});
    }
    return notesOnLosses(tensor.info(), {.imaginaryParts = true, .fill = true});
}

} // namespace tenscope
