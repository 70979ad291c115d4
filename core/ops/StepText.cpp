#include "core/ops/StepText.h"

#include "core/ops/Expression.h"
#include "core/ops/Labeling.h"
#include "core/ops/StepCall.h"
#include "core/tensor/Naming.h"
#include "core/tensor/build/TensorBuilder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace tenscope {
namespace {

using ArgumentType = Step::Argument::Type;

std::string_view takeArgument(std::string_view& rest)
{
    char quote = 0;
    std::size_t end = 0;
    for (; end < rest.size(); ++end) {
        const char letter = rest[end];
        if (quote != 0 ? letter == quote : letter == '"' || (letter == '\'' && end == 0)) {
            quote = quote != 0 ? '\0' : letter;
        } else if (quote == 0 && (letter == ' ' || letter == '\t') && !trimmed(rest.substr(0, end)).ends_with(',') &&
                   !trimmed(rest.substr(end)).starts_with(',')) {
            break;
        }
    }
    return std::exchange(rest, trimmed(rest.substr(end))).substr(0, end);
}

/// A step's name may have two words.
const Step& takeStep(std::string_view& rest)
{
    const std::string_view first = takeArgument(rest);
    std::string_view after = rest;
    const auto longer =
        std::ranges::find(steps(), lowercased(fmt::format("{} {}", first, takeArgument(after))), &Step::name);
    if (longer == steps().end()) {
        if (const std::string meant = "reorder " + lowercased(first);
            (std::ranges::count(steps(), meant, &Step::name) > 0 || meant == "reorder rcm" || meant == "reorder amd") &&
            std::ranges::count(steps(), lowercased(first), &Step::name) == 0) {
            throw UsageError(fmt::format("unknown step {}; did you mean '{}'?", inQuotes(first), meant));
        }
        return findRow(steps(), first, "step");
    }
    rest = after;
    return *longer;
}

/// Around a label or a mode's name, double quotes stay, since they tell it from a number and keep its commas.
std::string_view withoutQuotes(std::string_view text, ArgumentType type)
{
    const bool keepsDoubleQuotes =
        type == ArgumentType::Indices ||
        (type == ArgumentType::Modes && text.find_first_not_of("\"0123456789, ") != std::string_view::npos);
    const bool isQuote = text.starts_with('\'') || (text.starts_with('"') && !keepsDoubleQuotes);
    return isQuote && text.find(text.front(), 1) == text.size() - 1 ? text.substr(1, text.size() - 2) : text;
}

/// An index, a range, or the start of a range that ends in a label. Labels stay as they are.
std::string renumberIndices(std::string_view text, Numbering from, Numbering to)
{
    const auto isNumber = [](std::string_view end) {
        end = trimmed(end.substr(end.starts_with(kIndexMark) || end.starts_with('-') ? 1 : 0));
        return end.empty() || end == "0" || (isDigits(end) && !end.starts_with('0'));
    };
    const std::size_t colon = std::min(text.find(':'), text.size());
    const std::string_view last = trimmed(text.substr(std::min(colon + 1, text.size())));
    if (text == ":" || !isNumber(text.substr(0, colon)) || (colon == 0 && !isNumber(last))) {
        return std::string(text);
    }
    const std::string mark = from == Numbering::NumPy ? std::string(1, kIndexMark) : "";
    if (!isNumber(last)) {
        return fmt::format("{}{}:{}", mark, toUser(parseIndex(text.substr(0, colon), from), to), last);
    }
    std::string range = mark + formatRange(parseRange(text, from), to);
    const std::size_t end = range.find(':') + 1;
    return end > 0 && end < range.size() ? range.insert(end, mark) : range;
}

std::string renumberList(std::string_view text, ArgumentType type, Numbering from, Numbering to)
{
    std::vector<std::string> pieces;
    for (const std::string_view piece : splitOutsideQuotes(text, ",")) {
        if (type == ArgumentType::Indices) {
            pieces.push_back(renumberIndices(piece, from, to));
        } else {
            pieces.push_back(parseReal(piece) ? std::to_string(toUser(parseMode(piece, from), to))
                                              : std::string(piece));
        }
    }
    return fmt::to_string(fmt::join(pieces, ","));
}

std::string numberedModes(const std::vector<std::size_t>& modes)
{
    std::vector<std::uint64_t> numbers(modes.size());
    std::ranges::transform(modes, numbers.begin(), [](std::size_t mode) { return toUser(mode, Numbering::FromOne); });
    return fmt::to_string(fmt::join(numbers, ","));
}

std::string numberedCells(const Selection& cells)
{
    std::vector<std::string> numbers(cells.size());
    std::ranges::transform(cells, numbers.begin(),
                           [](IndexRange range) { return formatRange(range, Numbering::FromOne); });
    return fmt::to_string(fmt::join(numbers, ","));
}

} // namespace

StepText::StepText(std::string_view text)
{
    text = trimmed(text);
    m_step = &takeStep(text);
    for (const Step::Argument& argument : m_step->arguments) {
        const bool isLast = &argument == &m_step->arguments.back();
        if (text.empty() && argument.optional) {
            break;
        }
        m_arguments.emplace_back(withoutQuotes(isLast ? std::exchange(text, {}) : takeArgument(text), argument.type));
    }
    if (!text.empty() || std::ranges::count(m_arguments, "") > 0) {
        throw UsageError("write it as '" + m_step->usage() + "'");
    }
}

StepText::StepText(const Step& step, std::vector<std::string> arguments)
    : m_step(&step), m_arguments(std::move(arguments))
{
    while (!m_arguments.empty() && m_arguments.back().empty()) {
        m_arguments.pop_back();
    }
}

std::string StepText::toString() const
{
    std::string text(m_step->name);
    for (std::size_t i = 0; i < m_arguments.size(); ++i) {
        const std::string& argument = m_arguments[i];
        const bool isFile = m_step->arguments[i].type == ArgumentType::File;
        std::string_view rest = argument;
        const bool needsQuotes =
            i + 1 < (isFile ? m_step->arguments.size() : m_arguments.size()) &&
            (isFile ? argument.find_first_of(" \t,'\"") != std::string::npos : takeArgument(rest) != argument);
        const std::string_view quote = isFile && argument.find('"') == std::string::npos ? "\"" : "'";
        text += fmt::format(" {0}{1}{0}", needsQuotes ? quote : "", argument);
    }
    return text;
}

void StepText::renumber(Numbering from, Numbering to)
{
    for (std::size_t i = 0; i < m_arguments.size() && from != to; ++i) {
        const ArgumentType type = m_step->arguments[i].type;
        if (type == ArgumentType::Modes || type == ArgumentType::Indices) {
            m_arguments[i] = renumberList(m_arguments[i], type, from, to);
        } else if (type == ArgumentType::Expression) {
            m_arguments[i] = renumberExpression(m_arguments[i], from, to);
        }
    }
}

void StepText::replaceNames(const SparseTensor& tensor)
{
    const Context context{MemoryBudget(0)};
    std::vector<Note> notes;
    const StepCall call{tensor, m_arguments, context, notes};
    for (std::size_t i = 0; i < m_arguments.size(); ++i) {
        const ArgumentType type = m_step->arguments[i].type;
        if (type == ArgumentType::Modes) {
            m_arguments[i] = numberedModes(call.modes(i));
        } else if (type == ArgumentType::Expression) {
            m_arguments[i] = numberedExpression(m_arguments[i], tensor.info());
        } else if (type == ArgumentType::Indices && i == 0 && call.cells(i).size() == tensor.order()) {
            m_arguments[i] = numberedCells(call.cells(i));
        } else if (type == ArgumentType::Indices && i > 0 && m_step->arguments[i - 1].type == ArgumentType::Modes) {
            m_arguments[i] = numberedCells({call.range(i)});
        }
    }
}

void StepText::dropIndexMarks()
{
    for (std::size_t i = 0; i < m_arguments.size(); ++i) {
        if (m_step->arguments[i].type == ArgumentType::Indices &&
            m_arguments[i].find(kIndexMark) != std::string::npos) {
            m_arguments[i] =
                renumberList(m_arguments[i], ArgumentType::Indices, Numbering::FromOne, Numbering::FromOne);
        }
    }
}

StepText parsedStep(std::string_view stored)
{
    try {
        return StepText(stored);
    } catch (const Error& error) {
        throw StepError(stored, error);
    }
}

std::string numberedStep(std::string_view stored, const TensorInfo& info)
{
    try {
        StepText text(stored);
        text.replaceNames(*emptyTensor(info));
        return text.toString();
    } catch (const Error& error) {
        throw StepError(shownStep(stored), error);
    }
}

std::string savedStep(std::string_view stored)
{
    StepText text = parsedStep(stored);
    text.dropIndexMarks();
    return text.toString();
}

std::string storedStep(std::string_view typed, Numbering numbering)
{
    try {
        StepText text(typed);
        text.renumber(numbering, Numbering::FromOne);
        return text.toString();
    } catch (const Error& error) {
        throw StepError(typed, error);
    }
}

std::string shownStep(std::string_view stored)
{
    try {
        StepText text(stored);
        text.dropIndexMarks();
        text.renumber(Numbering::FromOne, userNumbering());
        return text.toString();
    } catch (const Error&) {
        return std::string(stored);
    }
}

std::string withStepFile(std::string_view text, const std::function<std::string(const std::string&)>& convert)
{
    try {
        StepText parsed(text);
        for (std::size_t i = 0; i < parsed.m_arguments.size(); ++i) {
            if (parsed.step().arguments[i].type == ArgumentType::File) {
                parsed.m_arguments[i] = convert(parsed.m_arguments[i]);
                return parsed.toString();
            }
            if (const auto file = labelFileIn(parsed.m_arguments[i]);
                file && parsed.step().arguments[i].type == ArgumentType::Labels) {
                parsed.m_arguments[i] = textForLabelFile(convert(*file));
                return parsed.toString();
            }
        }
    } catch (const UsageError&) {
        return std::string(text); // It is refused when it is applied.
    }
    return std::string(text);
}

std::string stepToAssign(const Selection& cells, std::string_view value)
{
    if (trimmed(value).empty()) {
        return "erase " + numberedCells(cells);
    }
    parseNumber(value);
    return fmt::format("set {} {}", numberedCells(cells), trimmed(value));
}

} // namespace tenscope
