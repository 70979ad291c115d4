#include "core/io/tables/LabeledCsv.h"

#include "core/base/Csv.h"
#include "core/io/tables/RowFields.h"
#include "core/io/text/Columns.h"
#include "core/io/text/Triplets.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

#include <ranges>
#include <unordered_map>
#include <utility>

namespace tenscope {
namespace {

/// Whether csvField() puts an apostrophe before this text, or before what follows its own apostrophes.
bool resemblesFormula(std::string_view text)
{
    const std::string rest(text.substr(std::min(text.find_first_not_of('\''), text.size())));
    return csvField(rest).find('\'') <= (rest.find_first_of(",;\"") == std::string::npos ? 0U : 1U);
}

std::string spelledLabel(std::string_view label)
{
    return csvField((label.starts_with('\'') && resemblesFormula(label) ? "'" : "") + std::string(label));
}

std::string labelIn(std::string_view field)
{
    return printable(withSingleQuotes(field.substr(field.starts_with('\'') && resemblesFormula(field) ? 1 : 0)));
}

class LabeledRowWriter {
public:
    LabeledRowWriter(const TensorInfo& info, ByteSink& out) : m_info(info), m_out(out), m_highest(info.shape.order())
    {
        for (const ModeInfo& mode : info.modes) {
            m_isWritten.emplace_back(mode.labels ? mode.labels->size() : 0);
        }
    }

    void write(std::span<const Index> cell, std::string_view value)
    {
        for (std::size_t mode = 0; mode < cell.size(); ++mode) {
            fmt::format_to(std::back_inserter(m_text), "{},", toUser(cell[mode]));
            m_highest[mode] = std::max(m_highest[mode], toUser(cell[mode]));
        }
        m_text += value;
        for (std::size_t mode = 0; mode < cell.size(); ++mode) {
            if (m_info.modes[mode].labels) {
                m_text.append(",").append(spelledLabel(m_info.modes[mode].labelOf(cell[mode])));
            }
            if (cell[mode] < m_isWritten[mode].size()) {
                m_isWritten[mode][cell[mode]] = true;
            }
        }
        m_text += '\n';
        if (m_text.size() > 1 << 16) {
            m_out.write(std::exchange(m_text, {}));
        }
    }

    /// Adds the rows without a value.
    void finish()
    {
        const std::size_t order = m_info.shape.order();
        std::vector<Index> cell(order);
        for (bool lacksLabel = true; lacksLabel;) {
            lacksLabel = false;
            for (std::size_t mode = 0; mode < order; ++mode) {
                const std::vector<bool>& written = m_isWritten[mode];
                const std::uint64_t end = std::min<std::uint64_t>(written.size(), m_info.shape[mode]);
                while (cell[mode] + 1 < end && written[cell[mode]]) {
                    ++cell[mode];
                }
                lacksLabel = lacksLabel || (end > 0 && !written[cell[mode]]);
            }
            if (lacksLabel) {
                write(cell, "");
            }
        }
        if (!std::ranges::equal(m_highest, m_info.shape.sizes())) {
            std::ranges::transform(m_info.shape.sizes(), cell.begin(),
                                   [](std::uint64_t size) { return static_cast<Index>(size - 1); });
            write(cell, "");
        }
        m_out.write(m_text);
    }

private:
    const TensorInfo& m_info;
    ByteSink& m_out;
    std::string m_text;
    /// Counted from 1.
    std::vector<std::uint64_t> m_highest;
    std::vector<std::vector<bool>> m_isWritten;
};

/// A name such as "-1" resembles a formula, and so gets an apostrophe, only once it has its suffix.
std::string plainName(std::string_view field)
{
    return lowercased(field.substr(field.starts_with('\'') ? 1 : 0));
}

struct LabeledHeader {
    char separator = ',';
    std::vector<std::string> modeNames = {};
    /// The mode of each column of labels.
    std::vector<std::size_t> labeled = {};

    static std::optional<LabeledHeader> of(std::string_view line)
    {
        // A spreadsheet may have saved the file with another separator.
        for (const char separator : {',', ';', '\t'}) {
            RowFields names;
            splitRow(line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0), separator, names);
            const auto value = std::ranges::find(names, "value", lowercased);
            LabeledHeader header{separator, {names.begin(), value}};
            auto next = value == names.end() ? value : value + 1;
            for (std::size_t mode = 0; mode < header.modeNames.size() && next != names.end(); ++mode) {
                if (plainName(*next) == plainName(header.modeNames[mode]) + std::string(kLabelSuffix)) {
                    header.labeled.push_back(mode);
                    ++next;
                }
            }
            if (next == names.end() && !header.labeled.empty() && header.modeNames.size() <= kMaxOrder &&
                !header.modeNames[0].empty()) {
                return header;
            }
        }
        return std::nullopt;
    }
};

/// A title may stand above the header.
constexpr std::size_t kMostRowsToHeader = 10;

class LabeledRowReader {
public:
    LabeledRowReader(LabeledHeader header, EntrySink& sink, const Context& context)
        : m_header(std::move(header)), m_order(m_header.modeNames.size()), m_context(context),
          m_feed(sink, {m_order}, context), m_sizes(m_order), m_labels(m_order)
    {
    }

    void read(std::string_view line, std::uint64_t number)
    {
        splitRow(line, m_header.separator, m_fields);
        if (m_fields.empty() || isIdleLine(line)) {
            return;
        }
        const std::size_t width = m_order + 1 + m_header.labeled.size();
        if (m_fields.size() > width) {
            throw InputError(number, fmt::format("expected {} fields but found {}", width, m_fields.size()));
        }
        m_fields.resize(width);
        const Dialect dialect{.separator = m_header.separator,
                              .decimalComma =
                                  m_header.separator != ',' && m_fields[m_order].find(',') != std::string_view::npos};
        std::array<Index, kMaxOrder> cell{};
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            const std::uint64_t index = parseWholeField(m_fields[mode], dialect).value_or(0);
            if (index == 0 || index > kMaxModeSize) {
                throw InputError(number,
                                 fmt::format("{} in column {} is no index from 1; --format table reads any table",
                                             inQuotes(m_fields[mode]), inQuotes(m_header.modeNames[mode])));
            }
            m_sizes[mode] = std::max(m_sizes[mode], index);
            cell[mode] = static_cast<Index>(fromUser(index));
        }
        for (std::size_t column = m_order + 1; const std::size_t mode : m_header.labeled) {
            takeLabel(mode, cell[mode], m_fields[column++], number);
        }
        if (!m_fields[m_order].empty()) {
            m_feed.add(cell.data(), requireValue(m_fields[m_order], dialect, number));
            m_lines.append(number, 1);
        }
    }

    EntryTrailer finish()
    {
        m_feed.flush();
        EntryTrailer trailer{.info = {shapeOnLine(m_sizes, 0)}, .lines = m_lines, .format = "labeled-csv"};
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            const std::string& name = m_header.modeNames[mode];
            trailer.info.modes.push_back({name == unnamedColumn(mode) ? "" : labelIn(name), {}, labelsOf(mode)});
        }
        return trailer;
    }

private:
    static constexpr double kBytesPerLabel = 96;

    void takeLabel(std::size_t mode, Index index, std::string_view field, std::uint64_t line)
    {
        if (field.empty()) {
            return;
        }
        const auto [known, isNew] = m_labels[mode].try_emplace(index, field);
        if (isNew) {
            m_context.memory.require(m_bytes += kBytesPerLabel + (2 * static_cast<double>(field.size())), "the labels");
        } else if (known->second != field) {
            throw InputError(line,
                             fmt::format("the index {} of {} has the label {} here, but {} above", toUser(index),
                                         inQuotes(m_header.modeNames[mode]), inQuotes(field), inQuotes(known->second)));
        }
    }

    LabelsPtr labelsOf(std::size_t mode) const
    {
        if (m_labels[mode].empty()) {
            return nullptr;
        }
        const std::uint64_t count = toUser(std::ranges::max(m_labels[mode] | std::views::keys));
        m_context.memory.require(m_bytes + (16 * static_cast<double>(count)), "the labels");
        auto labels = std::make_shared<Labels>();
        for (std::uint64_t index = 0; index < count; ++index) {
            const auto found = m_labels[mode].find(static_cast<Index>(index));
            labels->append(found != m_labels[mode].end() ? labelIn(found->second) : "");
        }
        return labels;
    }

    LabeledHeader m_header;
    std::size_t m_order;
    const Context& m_context;
    EntryFeed m_feed;
    std::vector<std::uint64_t> m_sizes;
    /// As they are spelled in the file.
    std::vector<std::unordered_map<Index, std::string>> m_labels;
    double m_bytes = 0;
    LineMap m_lines;
    RowFields m_fields;
};

} // namespace

void writeLabeledRows(const EntryLines& lines, ByteSink& out)
{
    LabeledRowWriter rows(lines.info, out);
    lines.forEachBatch([&](const EntryBatch& entries) {
        for (std::size_t entry = 0; entry < entries.size; ++entry) {
            rows.write(entries.coordinate(entry), fmt::to_string(entries.values[entry]));
        }
    });
    rows.finish();
}

bool looksLikeLabeledCsv(const TextSample& sample)
{
    const ReadOptions& options = sample.options;
    std::optional<LabeledHeader> header;
    std::span rows(sample.rows);
    for (std::size_t row = 0; !header && !rows.empty() && row < kMostRowsToHeader; ++row, rows = rows.subspan(1)) {
        header = LabeledHeader::of(rows.front());
    }
    const auto hasIndices = [&](std::string_view row) {
        RowFields fields;
        splitRow(row, header->separator, fields);
        fields.resize(std::min(fields.size(), header->modeNames.size()));
        return std::ranges::all_of(fields, [](std::string_view field) { return parseWhole(field).value_or(0) > 0; });
    };
    return header && options.value.empty() && options.skip.empty() && options.words.empty() && options.base.empty() &&
           std::ranges::all_of(rows, hasIndices);
}

EntryTrailer readLabeledCsv(ByteSource& source, const ReadOptions& /*options*/, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    std::optional<LabeledHeader> header;
    for (std::size_t row = 0; !header && row < kMostRowsToHeader; ++row) {
        header = LabeledHeader::of(takeRow(reader).text);
    }
    if (!header) {
        throw InputError(0, "the header must be like user,item,value,user_label");
    }
    LabeledRowReader rows(std::move(*header), sink, context);
    LineCursor lines(reader);
    while (const auto line = lines.next()) {
        rows.read(*line, lines.number());
    }
    return rows.finish();
}

} // namespace tenscope
