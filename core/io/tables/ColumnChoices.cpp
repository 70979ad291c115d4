#include "core/io/tables/ColumnChoices.h"

#include "core/io/Content.h"
#include "core/io/Recognition.h"
#include "core/io/tables/TablePlan.h"

namespace tenscope {
namespace {

ColumnChoices choicesIn(const TextSample& sample, const TablePlan& plan)
{
    constexpr std::size_t kShownRows = 40;
    using enum ColumnUse;
    const auto byTime = static_cast<ColumnUse>(static_cast<int>(ByHour) +
                                               static_cast<int>(sample.options.time.value_or(TimeStep::Day)));
    const std::array byRole{ColumnUse::Index, Label, byTime, byTime, Value, LeftOut, LeftOut};
    ColumnChoices choices;
    for (const TableColumn& column : plan.columns) {
        choices.uses.push_back(byRole.at(static_cast<std::size_t>(column.role)));
    }
    std::string_view rest = sample.text;
    std::vector<std::string_view> fields;
    for (std::uint64_t number = 1; !rest.empty() && choices.rows.size() < kShownRows; ++number) {
        const std::string_view line = takeLine(rest);
        splitRow(line, plan.dialect.separator, fields);
        if ((number == plan.headerLine || number >= plan.firstLine) && !isIdleLine(line) &&
            !isFrameLine(line, plan.dialect.separator)) {
            std::ranges::transform(fields, std::back_inserter(choices.rows.emplace_back()), [](std::string_view field) {
                return printable(withSingleQuotes(field.substr(0, 200)));
            });
        }
    }
    return choices;
}

} // namespace

ColumnChoices ColumnChoices::of(const std::filesystem::path& path, const ReadOptions& options, const Context& context)
{
    if (!canBeReadAgain(path)) {
        return {};
    }
    try {
        FileSource file(path, context);
        Content content(file, options.member);
        Recognized known(content.bytes(), content.member().empty() ? path.filename().string() : content.member(),
                         options);
        const std::string_view format = known.format().name;
        const TextSample sample(known.bytes().peek(TextSample::kBytes), {}, options);
        const auto plan =
            format == "table" || format == "tns" || format == "csv" ? TablePlan::of(sample) : std::nullopt;
        // Coordinates are shown as a table only where its reader would make the same of their columns.
        const auto isPlain = [](const TableColumn& column) {
            return column.role == TableColumn::Role::Index || column.role == TableColumn::Role::Value ||
                   column.role == TableColumn::Role::LeftOut;
        };
        const bool fits = plan && plan->columns.size() <= 2 * kMaxOrder &&
                          (format == "table" || (plan->headerLine > 0 && std::ranges::all_of(plan->columns, isPlain)));
        return fits ? choicesIn(sample, *plan) : ColumnChoices();
    } catch (const Error&) {
        return {};
    }
}

ReadOptions ColumnChoices::with(std::size_t column, ColumnUse use, ReadOptions options) const
{
    options.format = "table";
    options.value = "none";
    options.skip.clear();
    options.words.clear();
    options.time.reset();
    for (std::size_t place = 0; place < uses.size(); ++place) {
        const ColumnUse own = place == column ? use : uses[place];
        const std::string number = std::to_string(place + 1);
        // There is one column of values and one step of time, and the latest choice gets them.
        if (own == ColumnUse::LeftOut || (own == ColumnUse::Value && use == own && place != column)) {
            options.skip.push_back(number);
        } else if (own == ColumnUse::Value) {
            options.value = number;
        } else if (own == ColumnUse::Label) {
            options.words.push_back(number);
        } else if (own >= ColumnUse::ByHour && (place == column || !options.time)) {
            options.time = static_cast<TimeStep>(static_cast<int>(own) - static_cast<int>(ColumnUse::ByHour));
        }
    }
    return options;
}

} // namespace tenscope
