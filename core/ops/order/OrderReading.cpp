#include "core/analysis/structure/IndexLists.h"
#include "core/base/Text.h"
#include "core/io/LabelFiles.h"
#include "core/io/TensorFile.h"
#include "core/ops/order/IndexMap.h"
#include "core/ops/order/OrderFile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <unordered_map>

namespace tenscope {
namespace {

using Texts = std::vector<std::string_view>;
using Numbers = std::vector<std::uint64_t>;

/// What a file says about the order of one mode.
struct Listing {
    std::vector<Index> indices;
    std::string reading;
};

/// The listed indices come first, and the others follow in their old order.
IndexMap mapOfListing(const SparseTensor& tensor, std::size_t mode, std::span<const Index> listed,
                      const Context& context)
{
    const auto used =
        std::make_shared<const UsedIndices>(std::vector{tensor.indices(mode), listed}, tensor.shape()[mode], context);
    std::vector<Index> order;
    std::vector<bool> isListed(used->size());
    for (const Index index : listed) {
        if (isListed[order.emplace_back(used->rankOf(index))]) {
            throw UsageError(fmt::format("its item {} repeats an earlier one, so it is no order", order.size()));
        }
        isListed[order.back()] = true;
    }
    std::ranges::copy_if(numbersBelow(used->size()), std::back_inserter(order),
                         [&](Index rank) { return !isListed[rank]; });
    return mapOfOrder(used, std::move(order));
}

std::vector<Index> indicesFrom(const Numbers& numbers, std::uint64_t base, const TensorInfo& info, std::size_t mode)
{
    std::vector<Index> indices(numbers.size());
    std::ranges::transform(numbers, indices.begin(), [&](std::uint64_t number) {
        if (number - base >= info.shape[mode]) {
            throw UsageError(fmt::format("it lists the index {}, but {} runs from {} to {}", number,
                                         info.modeName(mode), base, info.shape[mode] - 1 + base));
        }
        return static_cast<Index>(number - base);
    });
    return indices;
}

Texts fieldsOfOrderLine(std::string_view line, std::string_view separators)
{
    Texts fields = split(line, separators);
    std::ranges::for_each(fields, [](std::string_view& field) {
        field = field.size() > 1 && field.starts_with('"') && field.ends_with('"') ? field.substr(1, field.size() - 2)
                                                                                   : field;
    });
    return fields;
}

/// What a file holds: a table of modes, positions and indices; or else a list, which may be of numbers, of labels or
/// both.
class OrderText {
public:
    OrderText(const std::filesystem::path& path, const Context& context) : m_isInverse(path.extension() == ".iperm")
    {
        if (const std::string type = lowercased(path.extension().string());
            type == ".npy" || type == ".npz" || type == ".mat") {
            readVector(*readTensor(path, {}, context).tensor, context);
            return;
        }
        m_text = atPlace(path.string(), [&] { return readLabelLines(path, {}, context, true); });
        for (std::size_t line = 0; line < m_text->size(); ++line) {
            if ((*m_text)[line].find_first_not_of(",; \t\"") != std::string_view::npos) {
                m_lines.push_back((*m_text)[line]);
            }
        }
        if (!readTable()) {
            readNumbers();
        }
    }

    /// Throws a UsageError if the file has no order for this mode.
    Listing listingFor(const TensorInfo& info, std::size_t mode) const
    {
        if (!m_table.empty()) {
            return fromTable(info, mode);
        }
        if (m_numbers.size() == info.shape[mode] && std::ranges::max(m_numbers) <= m_numbers.size()) {
            const std::uint64_t base = std::min<std::uint64_t>(std::ranges::min(m_numbers), 1);
            const std::vector<Index> indices = indicesFrom(m_numbers, base, info, mode);
            return {m_isInverse ? placesIn(indices) : indices,
                    fmt::format("{} from {}", m_isInverse ? "new positions" : "old indices", base)};
        }
        if (info.modes[mode].labels && !m_lines.empty()) {
            return fromLabels(info, mode);
        }
        if (m_numbers.size() == info.shape[mode]) {
            indicesFrom(m_numbers, std::min<std::uint64_t>(std::ranges::min(m_numbers), 1), info, mode);
        }
        throw UsageError(
            !m_stray.empty()
                ? fmt::format("{} is no index, and {} has no labels", inQuotes(m_stray), info.modeName(mode))
                : fmt::format("it lists {}, but {} has {}", counted(m_numbers.size(), "index", "indices"),
                              info.modeName(mode), formatCount(info.shape[mode])));
    }

    bool isTable() const { return !m_table.empty(); }
    bool hasRowsFor(std::size_t mode) const { return m_table.contains(mode + m_firstMode); }

private:
    void readVector(const SparseTensor& vector, const Context& context)
    {
        const std::uint64_t length = std::ranges::max(vector.shape().sizes());
        if (vector.shape().cells() != length || vector.nnz() + 1 < length) {
            throw UsageError("it holds a tensor of " + vector.shape().toString(" × ") + ", and no vector of indices");
        }
        m_numbers.resize(length);
        for (std::size_t i = 0; i < vector.nnz(); ++i) {
            context.checkpoint();
            const auto number = parseWhole(formatExact(vector.values()[i]));
            if (!number) {
                throw UsageError(formatExact(vector.values()[i]) + " is no index");
            }
            m_numbers[std::ranges::max(vector.entries().coordinate(i))] = *number;
        }
    }

    /// Titles and comments may stand above the numbers.
    void readNumbers()
    {
        for (const std::string_view line : m_lines) {
            Texts fields = fieldsOfOrderLine(line.substr(0, line.find_first_of("#%")), " \t,;[]");
            std::erase(fields, "");
            const auto stray = std::ranges::find_if(fields, [](std::string_view field) { return !parseWhole(field); });
            if (stray == fields.end()) {
                std::ranges::transform(fields, std::back_inserter(m_numbers),
                                       [](std::string_view field) { return parseWhole(field).value_or(0); });
            } else if (m_stray = *stray; !m_numbers.empty()) {
                m_numbers.clear();
                return;
            }
        }
        m_stray = m_numbers.empty() ? m_stray : "";
    }

    bool readTable()
    {
        constexpr std::size_t kMostTitles = 8;
        for (std::size_t line = 0; line < std::min(m_lines.size(), kMostTitles); ++line) {
            const std::string header = lowercased(m_lines[line]);
            const Texts names = fieldsOfOrderLine(header, ",;\t|");
            const auto columnOf = [&](std::string_view name) {
                return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
            };
            if (const std::array columns{std::min(columnOf("mode"), columnOf("axis")), columnOf("position"),
                                         columnOf("index")};
                std::ranges::max(columns) < names.size()) {
                m_firstMode = columns[0] == columnOf("axis") ? 0 : 1;
                readRows(std::span(m_lines).subspan(line + 1), columns);
                return true;
            }
        }
        return false;
    }

    /// The first position tells whether the table counts from 0 or from 1.
    void readRows(std::span<const std::string_view> rows, const std::array<std::size_t, 3>& columns)
    {
        for (const std::string_view row : rows) {
            const Texts fields = fieldsOfOrderLine(row, ",;\t|");
            const auto numberIn = [&](std::size_t column) {
                const auto number = column < fields.size() ? parseWhole(fields[column]) : std::nullopt;
                if (!number) {
                    throw UsageError("the row " + inQuotes(row) +
                                     " lacks a whole number for its mode, position or index");
                }
                return *number;
            };
            m_table[numberIn(columns[0])].emplace_back(numberIn(columns[1]), numberIn(columns[2]));
            m_firstMode = std::min(m_firstMode, numberIn(columns[0]));
            m_base = std::min({m_base, numberIn(columns[1]), numberIn(columns[2])});
        }
        std::ranges::for_each(m_table, [](auto& mode) { std::ranges::sort(mode.second); });
    }

    Listing fromTable(const TensorInfo& info, std::size_t mode) const
    {
        if (!hasRowsFor(mode)) {
            throw UsageError("it has no rows for " + info.modeName(mode));
        }
        Numbers numbers;
        std::ranges::for_each(m_table.at(mode + m_firstMode), [&](const auto& row) { numbers.push_back(row.second); });
        return {indicesFrom(numbers, m_base, info, mode), fmt::format("old indices from {}", m_base)};
    }

    /// The first line may be a header; but above a partial list, a mistyped label is likelier than an unusual header.
    Listing fromLabels(const TensorInfo& info, std::size_t mode) const
    {
        std::unordered_map<std::string_view, Index> indexOf;
        for (std::size_t index = 0; index < info.modes[mode].labels->size(); ++index) {
            indexOf.emplace(info.modes[mode].labelOf(index), static_cast<Index>(index));
        }
        const auto isUsualHeader = [&](const std::string& text) {
            return text == "label" || text == "name" || text.starts_with('#') ||
                   text == lowercased(info.modeName(mode));
        };
        Listing listing{{}, "labels"};
        for (const std::string_view& line : m_lines) {
            if (const auto found = indexOf.find(fieldsOfOrderLine(line, {}).front()); found != indexOf.end()) {
                listing.indices.push_back(found->second);
            } else if (&line == m_lines.data() && m_lines.size() > 1 &&
                       (m_lines.size() > indexOf.size() || isUsualHeader(lowercased(line)))) {
                listing.reading += " under the header " + inQuotes(line);
            } else {
                throw UsageError(fmt::format("{} is no label of {}", inQuotes(line), info.modeName(mode)));
            }
        }
        return listing;
    }

    /// METIS's programs write the new position of each index.
    bool m_isInverse;
    LabelsPtr m_text;
    Texts m_lines;
    Numbers m_numbers;
    /// Why the lines are no list of numbers.
    std::string_view m_stray;
    /// For each mode, its positions and their indices.
    std::map<std::uint64_t, std::vector<std::pair<std::uint64_t, std::uint64_t>>> m_table;
    std::uint64_t m_base = 1;
    /// Modes count from 1, unless one is 0 or their column has NumPy's name for them.
    std::uint64_t m_firstMode = 1;
};

std::vector<IndexMap> mapsFrom(const OrderText& text, const SparseTensor& tensor, const ChosenModes& modes,
                               const Context& context, std::string& account)
{
    std::vector<IndexMap> maps(tensor.order());
    std::vector<std::string> misfits;
    for (const std::size_t mode : modesAmong(tensor, modes)) {
        Listing listing;
        try {
            listing = text.listingFor(tensor.info(), mode);
        } catch (const UsageError& error) {
            if (!modes.empty() || (text.isTable() && text.hasRowsFor(mode))) {
                throw;
            }
            if (std::ranges::count(misfits, error.what()) == 0) {
                misfits.emplace_back(error.what());
            }
            continue;
        }
        maps[mode] = mapOfListing(tensor, mode, listing.indices, context);
        account += fmt::format("{}{} by {}{}", account.empty() ? "" : ", and ", tensor.modeName(mode), listing.reading,
                               listing.indices.size() < tensor.shape()[mode] ? ", with the unlisted ones last" : "");
    }
    if (account.empty()) {
        throw UsageError(fmt::to_string(fmt::join(misfits, "; ")));
    }
    return maps;
}

} // namespace

TensorPtr reorderFromFile(const SparseTensor& tensor, const std::filesystem::path& path, const ChosenModes& modes,
                          const Context& context, std::vector<Note>& notes)
{
    if (path == "-") {
        throw UsageError("a step cannot read standard input");
    }
    std::string account;
    const std::vector<IndexMap> maps = mapsFrom(OrderText(path, context), tensor, modes, context, account);
    notes.push_back(
        {Note::Topic::Layout, fmt::format("{} has ordered {}", printable(path.filename().string()), account), true});
    return renumber(tensor, tensor.shape(), maps, context);
}

} // namespace tenscope
