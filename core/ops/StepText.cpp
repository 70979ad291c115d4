#include "core/ops/StepText.h"

#include "core/ops/Expression.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>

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

/// Around a label, double quotes stay, since they tell it from a number.
std::string_view withoutQuotes(std::string_view text, ArgumentType type)
{
    const bool isQuote = text.starts_with('\'') || (text.starts_with('"') && type != ArgumentType::Indices);
    return isQuote && text.find(text.front(), 1) == text.size() - 1 ? text.substr(1, text.size() - 2) : text;
}

std::string renumberList(std::string_view text, ArgumentType type, Numbering from, Numbering to)
{
    std::vector<std::string> pieces;
    for (const std::string_view piece : splitOutsideQuotes(text, ",")) {
        const bool isLabel = piece.find_first_not_of(piece.starts_with('-') ? "-0123456789: " : "0123456789: ") !=
                                 std::string_view::npos ||
                             (piece.starts_with('0') && piece.size() > 1 && isDigits(piece));
        if (type == ArgumentType::Modes) {
            pieces.push_back(std::to_string(toUser(parseMode(piece, from), to)));
        } else {
            pieces.push_back(isLabel || piece == ":" ? std::string(piece) : formatRange(parseRange(piece, from), to));
        }
    }
    return fmt::to_string(fmt::join(pieces, ","));
}

} // namespace

StepText::StepText(std::string_view text)
{
    text = trimmed(text);
    m_step = &findRow(steps(), takeArgument(text), "step");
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

std::string StepText::toString() const
{
    std::string text(m_step->name);
    for (std::size_t i = 0; i < m_arguments.size(); ++i) {
        const std::string& argument = m_arguments[i];
        const bool needsQuotes = i + 1 < m_arguments.size() && m_step->arguments[i].type == ArgumentType::File &&
                                 argument.find_first_of(" \t,'\"") != std::string::npos;
        const std::string_view quote = argument.find('"') == std::string::npos ? "\"" : "'";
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

std::string storedStep(std::string_view typed)
{
    try {
        StepText text(typed);
        text.renumber(userNumbering(), Numbering::FromOne);
        return text.toString();
    } catch (const Error& error) {
        throw StepError(typed, error);
    }
}

std::string shownStep(std::string_view stored)
{
    try {
        StepText text(stored);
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
        }
    } catch (const UsageError&) {
        return std::string(text); // It is refused when it is applied.
    }
    return std::string(text);
}

std::string stepToAssign(const Selection& cells, std::string_view value)
{
    std::vector<std::string> numbers(cells.size());
    std::ranges::transform(cells, numbers.begin(),
                           [](IndexRange range) { return formatRange(range, Numbering::FromOne); });
    if (trimmed(value).empty()) {
        return fmt::format("erase {}", fmt::join(numbers, ","));
    }
    parseNumber(value);
    return fmt::format("set {} {}", fmt::join(numbers, ","), trimmed(value));
}

} // namespace tenscope
