#include "core/io/binary/SparseArrays.h"

#include "core/base/Parallel.h"
#include "core/io/binary/ArrayAudit.h"
#include "core/io/binary/CheckedArray.h"
#include "core/io/binary/CompressedMatrix.h"
#include "core/platform/SpillFile.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

#include <utility>

namespace tenscope {
namespace {

using Modes = std::vector<std::size_t>;

/// What compilers and people call the arrays, and SciPy's name for each.
constexpr auto kOtherNames = std::to_array<Named<std::string_view>>({{"pos", "indptr"},
                                                                     {"ptr", "indptr"},
                                                                     {"rowptr", "indptr"},
                                                                     {"row_ptr", "indptr"},
                                                                     {"crow_indices", "indptr"},
                                                                     {"crd", "indices"},
                                                                     {"idx", "indices"},
                                                                     {"colind", "indices"},
                                                                     {"col_idx", "indices"},
                                                                     {"col_indices", "indices"},
                                                                     {"vals", "data"},
                                                                     {"val", "data"},
                                                                     {"values", "data"},
                                                                     {"rows", "row"},
                                                                     {"cols", "col"},
                                                                     {"size", "shape"}});

std::uint64_t extentOf(const CheckedArray& indices, std::size_t begin = 0, std::size_t count = SIZE_MAX)
{
    std::uint64_t extent = 1;
    for (std::size_t place = begin; place < indices.size() && place - begin < count; ++place) {
        extent = std::max(extent, indices.below(kMaxModeSize, place) + 1);
    }
    return extent;
}

class Expansion {
public:
    Expansion(const SparseArrays& set, EntrySink& sink, const Context& context)
        : m_set(set), m_data(set, "data"), m_shape(CheckedArray(set, "shape").asShape()), m_context(context),
          m_sink(sink), m_imaginary(has("imaginary") ? std::optional(CheckedArray(set, "imaginary")) : std::nullopt),
          m_kind(m_imaginary ? ValueKind::Complex : m_data.header().type.valueKind()),
          m_feed(sink, {m_shape.order(), m_kind == ValueKind::Complex}, context)
    {
        if (m_imaginary) {
            m_imaginary->requireSize(m_data.size());
        }
    }

    EntryTrailer run()
    {
        m_trailer = {.info = {m_shape, m_kind}, .format = "npz"};
        const std::string layout = m_set.layout.empty() ? guessLayout() : m_set.layout;
        if (layout == "coo") {
            expandCoordinates();
        } else if (layout == "gcxs" || (layout == "csr" && m_shape.order() == 1)) {
            expandCompressed(compressedAxes());
        } else if (m_shape.order() != 2) {
            refuseArray("shape", "must have two sizes for the layout " + inQuotes(layout));
        } else if (layout == "csr" || layout == "csc") {
            expandCompressed({layout == "csr" ? 0U : 1U});
        } else if (layout == "bsr") {
            expandBlocks();
        } else if (layout == "dia") {
            expandDiagonals();
        } else {
            throw InputError(0, unknownName("layout", layout, {"coo", "csr", "csc", "bsr", "dia"}));
        }
        m_feed.flush();
        takeFill();
        return std::move(m_trailer);
    }

private:
    bool has(std::string_view name) const { return m_set.arrays.contains(name); }

    /// pydata/sparse names no layout, nor do those who save SciPy's arrays themselves.
    std::string guessLayout()
    {
        if (has("coords") || has("row")) {
            return "coo";
        }
        if (!has("indices")) {
            throw InputError(0, "the file has values and a shape, but no coordinates");
        }
        if (has("compressed_axes") || m_shape.order() != 2) {
            return "gcxs";
        }
        const bool byRows = CheckedArray(m_set, "indptr").size() != m_shape[1] + 1 || m_shape[0] == m_shape[1];
        if (m_shape[0] == m_shape[1]) {
            m_trailer.notes.push_back({Note::Topic::Layout, "the file names no layout, and is taken as CSR; if it is "
                                                            "CSC, this is its transpose"});
        }
        return byRows ? "csr" : "csc";
    }

    Modes compressedAxes() const
    {
        Modes modes;
        if (m_shape.order() > 1) {
            const CheckedArray axes(m_set, "compressed_axes");
            for (std::size_t i = 0; i < axes.size(); ++i) {
                modes.push_back(axes.below(m_shape.order(), i));
                if (std::ranges::count(modes, modes.back()) > 1) {
                    refuseArray("compressed_axes", "names an axis twice");
                }
            }
        }
        return modes;
    }

    void add(std::size_t place, bool zeroIsPadding = false)
    {
        const auto [real, imaginary] = m_data.value(place);
        if (!zeroIsPadding || real != 0 || imaginary != 0) {
            m_feed.add(m_cell.data(), real, m_imaginary ? m_imaginary->value(place)[0] : imaginary);
        }
    }

    void expandCoordinates()
    {
        const std::size_t count = m_data.size();
        const std::size_t order = m_shape.order();
        const bool joined = has("coords") || order != 2;
        const std::array<CheckedArray, 2> lists{CheckedArray(m_set, joined ? "coords" : "row"),
                                                CheckedArray(m_set, joined ? "coords" : "col")};
        for (const CheckedArray& list : lists) {
            list.requireSize(joined ? order * count : count);
        }
        if (const auto& sizes = lists[0].header().sizes; joined && sizes.size() == 2 && sizes[0] != order) {
            refuseArray("coords", "must have one row per mode");
        }
        ArrayAudit audit;
        for (std::size_t i = 0; i < count; ++i) {
            bool isInside = true;
            for (std::size_t mode = 0; mode < order; ++mode) {
                const CheckedArray& list = lists[joined ? 0 : mode];
                const std::size_t place = joined ? (mode * count) + i : i;
                const std::int64_t index = list.whole(place);
                isInside = audit.checkIndex(list.name(), place, static_cast<double>(index), m_shape[mode]) && isInside;
                m_cell[mode] = static_cast<Index>(index);
            }
            if (isInside) {
                add(i);
            }
        }
        m_trailer.arrayFaults = audit.faults();
    }

    /// Calls `visit(row, column, place)` for each place of a CSR structure.
    template <class Visit>
    void forEachPlace(long double rows, long double columns, const Visit& visit)
    {
        const CheckedArray indices(m_set, "indices");
        const auto columnEnd = static_cast<std::uint64_t>(std::min(columns, 0x1p63L));
        if (m_shape.order() == 1) {
            for (std::size_t place = 0; place < indices.size(); ++place) {
                visit(0, indices.below(columnEnd, place), place);
            }
            return;
        }
        const CheckedArray pointers(m_set, "indptr");
        pointers.requireSize(rows + 1);
        ArrayAudit audit;
        const std::vector<std::uint64_t> starts = audit.startsIn(pointers, pointers.size() - 1, indices.size());
        // Beyond 2^53, doubles would take neighbors for repeats.
        const bool isAudited = columns < kMaxExactInteger;
        std::vector<double> own;
        for (std::uint64_t row = 0; row + 1 < starts.size(); ++row) {
            own.clear();
            for (std::size_t place = starts[row]; place < starts[row + 1]; ++place) {
                const std::int64_t column =
                    isAudited ? indices.whole(place) : static_cast<std::int64_t>(indices.below(columnEnd, place));
                own.push_back(static_cast<double>(column));
                if (column >= 0 && std::cmp_less(column, columnEnd)) {
                    visit(row, column, place);
                }
            }
            if (isAudited) {
                audit.checkRow(indices.name(), starts[row], own, columnEnd);
            }
        }
        m_trailer.arrayFaults = audit.faults();
    }

    /// A row flattens the compressed modes, and a column the others.
    void expandCompressed(const Modes& compressed)
    {
        std::array<Modes, 2> groups{compressed, {}};
        std::array<long double, 2> sizes{1, 1};
        for (std::size_t mode = 0; mode < m_shape.order(); ++mode) {
            const bool isColumn = std::ranges::count(compressed, mode) == 0;
            sizes[isColumn ? 1 : 0] *= m_shape[mode];
            if (isColumn) {
                groups[1].push_back(mode);
            }
        }
        const auto unflatten = [&](const Modes& modes, std::uint64_t flat) {
            for (std::size_t k = modes.size(); k-- > 0;) {
                m_cell[modes[k]] = static_cast<Index>(k == 0 ? flat : flat % m_shape[modes[k]]);
                flat = k == 0 ? 0 : flat / m_shape[modes[k]];
            }
        };
        const CheckedArray indices(m_set, "indices");
        m_data.requireSize(indices.size());
        if (m_shape.order() == 2 && compressed.size() == 1 && indices.isFlat() && m_data.isFlat() && !m_imaginary) {
            m_trailer.arrayFaults =
                expandCompressedMatrix(m_shape, compressed[0], {m_set, "indptr"}, indices, m_data, m_sink, m_context);
            return;
        }
        forEachPlace(sizes[0], sizes[1], [&](std::uint64_t row, std::uint64_t column, std::size_t place) {
            unflatten(groups[0], row);
            unflatten(groups[1], column);
            add(place);
        });
    }

    void expandBlocks()
    {
        const auto& sizes = m_data.header().sizes;
        if (sizes.size() != 3 || sizes[1] == 0 || sizes[2] == 0 || m_shape[0] % sizes[1] != 0 ||
            m_shape[1] % sizes[2] != 0) {
            refuseArray("data", "must hold blocks that tile the shape");
        }
        const std::uint64_t height = sizes[1];
        const std::uint64_t width = sizes[2];
        CheckedArray(m_set, "indices").requireSize(sizes[0]);
        const std::array<std::uint64_t, 2> blocks{m_shape[0] / height, m_shape[1] / width};
        forEachPlace(blocks[0], blocks[1], [&](std::uint64_t row, std::uint64_t column, std::size_t place) {
            for (std::size_t i = 0; i < height * width; ++i) {
                m_cell[0] = static_cast<Index>((row * height) + (i / width));
                m_cell[1] = static_cast<Index>((column * width) + (i % width));
                add((place * height * width) + i, true);
            }
        });
    }

    /// Each diagonal's values are listed by column.
    void expandDiagonals()
    {
        const auto& sizes = m_data.header().sizes;
        const CheckedArray offsets(m_set, "offsets");
        if (sizes.size() != 2) {
            refuseArray("data", "must have one row per diagonal");
        }
        offsets.requireSize(sizes[0]);
        for (std::size_t k = 0; k < sizes[0]; ++k) {
            m_context.checkpoint();
            const auto offset = static_cast<std::uint64_t>(offsets.whole(k));
            for (std::uint64_t column = 0; column < std::min(sizes[1], m_shape[1]); ++column) {
                // A row above the first wraps around, to beyond the last.
                if (const std::uint64_t row = column - offset; row < m_shape[0]) {
                    m_cell[0] = static_cast<Index>(row);
                    m_cell[1] = static_cast<Index>(column);
                    add((k * sizes[1]) + column, true);
                }
            }
        }
    }

    void takeFill()
    {
        if (!has("fill_value")) {
            return;
        }
        const CheckedArray fill(m_set, "fill_value");
        fill.requireSize(1);
        const auto [real, imaginary] = fill.value(0);
        m_trailer.info.fill = real;
        if (real != 0 || imaginary != 0) {
            m_trailer.notes.push_back(
                {Note::Topic::Values, fmt::format("absent cells are worth {}{}", formatExact(real),
                                                  imaginary != 0 ? "; the imaginary part of that is left out" : "")});
        }
    }

    const SparseArrays& m_set;
    CheckedArray m_data;
    Shape m_shape;
    const Context& m_context;
    EntrySink& m_sink;
    std::optional<CheckedArray> m_imaginary;
    ValueKind m_kind;
    EntryFeed m_feed;
    EntryTrailer m_trailer;
    std::array<Index, kMaxOrder> m_cell{};
};

} // namespace

LoadedArray LoadedArray::of(std::span<const std::uint64_t> numbers)
{
    LoadedArray array{{{NumberType::Kind::Unsigned, 8}, {numbers.size()}},
                      Column<char>::ofSize(numbers.size_bytes()),
                      numbers.size()};
    std::ranges::copy(bytesOf(numbers), array.bytes.data());
    return array;
}

double LoadedArray::at(std::size_t place) const
{
    std::array<double, 2> parts{};
    header.type.decode(bytes.data() + (place * header.type.bytes), 1, parts.data(), &parts[1]);
    return parts[0];
}

LoadedArray SparseArrays::load(ByteSource& source, const ArrayHeader& header, const Context& context)
{
    constexpr std::size_t kPiece = std::size_t{4} << 20U;
    Context rest = context;
    rest.memory = MemoryBudget(context.memory.bytes() - std::min<std::uint64_t>(loadedBytes, context.memory.bytes()));
    requireRoomForColumns(rest, header.count() * static_cast<double>(header.type.bytes), header.summary());
    const auto count = static_cast<std::size_t>(header.count());
    const std::size_t bytes = count * header.type.bytes;
    loadedBytes += bytes;
    LoadedArray array{header, Column<char>(bytes, context.spill), count};
    for (std::size_t done = 0; done < bytes; done += kPiece) {
        context.checkpoint();
        const std::size_t piece = std::min(kPiece, bytes - done);
        const std::size_t next = std::min(kPiece, bytes - done - piece);
        array.bytes.grow(done + piece + next);
        // Inflating takes one core, so another waits for the next piece's pages.
        char* place = array.bytes.data() + done;
        parallelInvoke([&] { source.readAll({place, piece}, "its values"); },
                       [&] { std::fill_n(place + piece, next, 0); });
        context.reportProgress(source.progress().value_or(0));
    }
    return array;
}

std::string_view SparseArrays::usualName(std::string_view name)
{
    const auto* other = std::ranges::find(kOtherNames, name, &Named<std::string_view>::name);
    return other != kOtherNames.end() ? other->value : name;
}

bool SparseArrays::mayUse(std::string_view name)
{
    constexpr auto kNames = std::to_array<std::string_view>(
        {"data", "shape", "coords", "row", "col", "indptr", "indices", "offsets", "compressed_axes", "fill_value"});
    return std::ranges::count(kNames, usualName(name)) > 0;
}

bool SparseArrays::formTensor() const
{
    return !layout.empty() || (arrays.contains("data") && arrays.contains("shape"));
}

bool SparseArrays::takeAsTensor()
{
    for (const auto& [other, usual] : kOtherNames) {
        if (const auto found = arrays.find(other); found != arrays.end() && !arrays.contains(usual)) {
            arrays[std::string(usual)] = std::move(found->second);
            arrays.erase(found);
        }
    }
    const auto hasWholes = [this](std::string_view name) {
        return arrays.contains(name) && arrays.find(name)->second.header.type.isWhole();
    };
    const bool isCompressed = hasWholes("indptr") && hasWholes("indices");
    const bool isJoined = hasWholes("coords") && arrays["coords"].header.sizes.size() == 2 &&
                          arrays["coords"].header.sizes[0] <= kMaxOrder;
    const std::size_t indexArrays =
        arrays.size() - arrays.count("data") - arrays.count("imaginary") - arrays.count("shape");
    if (!arrays.contains("data") || indexArrays != (isJoined ? 1 : 2) ||
        (!isCompressed && !isJoined && (!hasWholes("row") || !hasWholes("col")))) {
        return false;
    }
    layout = isCompressed ? "csr" : "coo";
    std::vector<std::uint64_t> sizes;
    if (isJoined) {
        const std::vector<std::uint64_t>& stored = arrays["coords"].header.sizes;
        for (std::size_t mode = 0; mode < stored[0]; ++mode) {
            sizes.push_back(extentOf({*this, "coords"}, mode * stored[1], stored[1]));
        }
    } else {
        sizes = {isCompressed ? std::max<std::size_t>(arrays["indptr"].size, 1) - 1 : extentOf({*this, "row"}),
                 extentOf({*this, isCompressed ? "indices" : "col"})};
    }
    arrays.try_emplace("shape", LoadedArray::of(sizes));
    return true;
}

Note SparseArrays::noteOnTaking(int base) const
{
    return {Note::Topic::Layout,
            fmt::format("its arrays are taken as one tensor in {}, counted from {}; --member picks one of them",
                        layout == "csr" ? "CSR" : "COO", base)};
}

EntryTrailer expandArrays(const SparseArrays& set, EntrySink& sink, const Context& context)
{
    return Expansion(set, sink, context).run();
}

} // namespace tenscope
