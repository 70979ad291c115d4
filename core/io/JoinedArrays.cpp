#include "core/io/JoinedArrays.h"

#include "core/io/binary/SparseArrays.h"

#include <cmath>

namespace tenscope {
namespace {

/// SciPy's name for "adj.pos" or "pos.npy".
std::string_view partOfMember(std::string_view name)
{
    name.remove_suffix(name.ends_with(".npy") ? 4 : 0);
    return SparseArrays::usualName(name.substr(name.find_last_of("/.") + 1));
}

/// All of an array's cells, with the last index fastest.
std::vector<double> cellsOfArray(const SparseTensor& array, const double* column, const Context& context)
{
    context.memory.require(3 * sizeof(double) * static_cast<double>(array.shape().cells()), "joining the arrays");
    std::vector<double> cells(static_cast<std::size_t>(array.shape().cells()));
    for (std::size_t entry = 0; entry < array.nnz(); ++entry) {
        std::size_t place = 0;
        for (std::size_t mode = 0; mode < array.order(); ++mode) {
            place = (place * array.shape()[mode]) + array.indices(mode)[entry];
        }
        cells[place] = column[entry];
    }
    return cells;
}

LoadedArray loadedValues(const std::vector<double>& values)
{
    LoadedArray array{{{}, {values.size()}}, Column<char>::ofSize(values.size() * sizeof(double)), values.size()};
    std::ranges::copy(bytesOf(values), array.bytes.data());
    return array;
}

class ArrayJoiner {
public:
    /// Returns whether the array can play that part.
    bool add(std::string_view part, const ReadResult& read, const Context& context)
    {
        const SparseTensor& array = *read.tensor;
        const bool areCoordinates = part == "coords" && array.order() == 2;
        if (!areCoordinates && std::ranges::max(array.shape().sizes()) != array.shape().cells()) {
            return false;
        }
        const std::vector<double> cells = cellsOfArray(array, array.entries().values, context);
        if (part == "data") {
            m_kind = array.info().kind;
            m_isMatlab = read.report.format.starts_with("mat") || read.report.format == "octave";
            m_set.arrays["data"] = loadedValues(cells);
            if (m_kind == ValueKind::Complex) {
                m_set.arrays["imaginary"] = loadedValues(cellsOfArray(array, array.entries().imaginary, context));
            }
            return true;
        }
        const auto isIndex = [](double cell) {
            return cell >= 0 && cell <= kMaxExactInteger && std::trunc(cell) == cell;
        };
        if (!std::ranges::all_of(cells, isIndex)) {
            return false;
        }
        m_modes = areCoordinates ? array.shape()[0] : m_modes;
        std::vector<std::uint64_t>& wholes = m_wholes[part];
        std::ranges::transform(cells, std::back_inserter(wholes),
                               [](double cell) { return static_cast<std::uint64_t>(cell); });
        return true;
    }

    std::optional<EntryTrailer> expand(const ReadOptions& options, EntrySink& sink, const Context& context)
    {
        if (std::ranges::adjacent_find(options.base, std::not_equal_to()) != options.base.end()) {
            throw UsageError("--base: arrays that are joined count from one number in all modes");
        }
        const int base = options.base.empty() ? int{countsFromOne()} : options.base[0];
        for (auto& [part, wholes] : m_wholes) {
            if (base == 1 && part != "shape") {
                if (std::ranges::min(wholes) == 0) {
                    throw InputError(0, "its arrays hold an index 0; if they count from 0, use --base 0");
                }
                std::ranges::for_each(wholes, [](std::uint64_t& whole) { --whole; });
            }
            LoadedArray& array = m_set.arrays[std::string(part)] = LoadedArray::of(wholes);
            if (part == "coords") {
                array.header.sizes = {m_modes, wholes.size() / m_modes};
            }
        }
        if (!m_set.takeAsTensor()) {
            return std::nullopt;
        }
        EntryTrailer trailer = expandArrays(m_set, sink, context);
        trailer.info.kind = m_kind;
        trailer.notes.push_back(m_set.noteOnTaking(base));
        return trailer;
    }

private:
    /// Pointers show their base. Coordinates do not, and follow the habit of the program that saved them.
    bool countsFromOne() const
    {
        const auto pointers = m_wholes.find("indptr");
        return (pointers != m_wholes.end() ? pointers->second[0] == 1 : m_isMatlab) &&
               std::ranges::all_of(m_wholes, [](const auto& part) { return std::ranges::min(part.second) > 0; });
    }

    SparseArrays m_set;
    std::map<std::string_view, std::vector<std::uint64_t>> m_wholes;
    std::uint64_t m_modes = 1;
    ValueKind m_kind = ValueKind::Real;
    bool m_isMatlab = false;
};

} // namespace

std::optional<EntryTrailer> joinArrays(const std::vector<Member>& members,
                                       const std::function<ReadResult(const std::string& member)>& read,
                                       const ReadOptions& options, EntrySink& sink, const Context& context)
{
    std::map<std::string_view, const Member*> parts;
    for (const Member& member : members) {
        const std::string_view part = partOfMember(member.name);
        if (!SparseArrays::mayUse(part) || !parts.emplace(part, &member).second) {
            return std::nullopt;
        }
    }
    const auto has = [&parts](std::string_view part) { return parts.contains(part); };
    if (!has("data") || !(has("indices") || has("coords") || (has("row") && has("col")))) {
        return std::nullopt;
    }
    ArrayJoiner joiner;
    std::string format;
    for (const auto& [part, member] : parts) {
        const ReadResult array = read(member->name);
        format = array.report.format;
        if (!joiner.add(part == "indices" && !has("indptr") ? "coords" : part, array, context)) {
            return std::nullopt;
        }
    }
    std::optional<EntryTrailer> trailer = joiner.expand(options, sink, context);
    if (trailer) {
        trailer->format = format;
    }
    return trailer;
}

} // namespace tenscope
