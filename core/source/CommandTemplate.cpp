#include "core/source/CommandTemplate.h"

#include "core/base/Limits.h"
#include "core/base/Table.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace tenscope {
namespace {

std::vector<std::string> shellWords(std::string_view text)
{
    std::vector<std::string> result;
    bool inWord = false;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (quote == 0 && std::string_view(" \t\r\n").find(letter) != std::string_view::npos) {
            inWord = false;
            continue;
        }
        if (quote == 0 && std::string_view("|<>;&").find(letter) != std::string_view::npos) {
            throw UsageError(fmt::format("the command runs without a shell, so '{}' would be an ordinary argument; "
                                         "put it in quotes if that is meant",
                                         letter));
        }
        if (!std::exchange(inWord, true)) {
            result.emplace_back();
        }
        const bool escapes = letter == '\\' && i + 1 < text.size() &&
                             (quote == 0 || (quote == '"' && (text[i + 1] == '"' || text[i + 1] == '\\')));
        if (escapes) {
            result.back() += text[++i];
        } else if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else {
            result.back() += letter;
        }
    }
    if (quote != 0 || result.empty()) {
        throw UsageError(quote != 0 ? "a quote in the command is not closed" : "the command is empty");
    }
    return result;
}

bool isPlaceName(std::string_view name)
{
    const std::string lower = lowercased(name);
    return !name.empty() && lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

} // namespace

CommandTemplate::CommandTemplate(std::string_view text)
{
    for (const std::string& word : shellWords(text)) {
        m_words.push_back(piecesOf(word));
    }
}

std::vector<CommandTemplate::Piece> CommandTemplate::piecesOf(std::string_view word)
{
    std::vector<Piece> pieces;
    while (!word.empty()) {
        const std::size_t close = word.find('}');
        const bool doubled = word.starts_with("{{") || word.starts_with("}}");
        if (!doubled && word.front() == '{' && close != std::string_view::npos &&
            isPlaceName(word.substr(1, std::min(close, word.find('=')) - 1))) {
            pieces.push_back({declare(word.substr(1, close - 1)), true});
            word.remove_prefix(close + 1);
        } else {
            pieces.push_back({std::string(1, word.front())});
            word.remove_prefix(doubled ? 2 : 1);
        }
    }
    return pieces;
}

std::string CommandTemplate::declare(std::string_view place)
{
    const std::size_t equals = place.find('=');
    std::string name = lowercased(place.substr(0, equals));
    const bool isParameter = std::ranges::count(m_parameters, name, &Parameter::name) > 0;
    // With a default, these are parameters like any other.
    if (name.starts_with("shape") && equals == std::string_view::npos && !isParameter) {
        if (const std::uint64_t mode = name == "shape" ? 1 : parseWhole(name.substr(5)).value_or(0);
            mode > 0 && mode <= kMaxOrder) {
            m_shapeOrder = std::max(m_shapeOrder, mode);
            return name == "shape" ? name : fmt::format("shape{}", mode);
        }
    }
    const bool known = name == "seed" || name == "out" || isParameter;
    if (known != (equals == std::string_view::npos)) {
        throw UsageError(
            known ? fmt::format("{{{0}}} cannot be given a default here; write just {{{0}}}", name)
                  : fmt::format("{{{0}}} needs a default, as in {{{0}=1}}; for braces as such, double them", name));
    }
    m_hasSeed = m_hasSeed || name == "seed";
    m_hasOut = m_hasOut || name == "out";
    if (!known) {
        m_parameters.push_back(parameterOf(name, place.substr(equals + 1)));
    }
    return name;
}

std::vector<std::string> CommandTemplate::words(const Settings& settings, std::uint64_t seed, std::string_view out,
                                                const Shape& shape) const
{
    if (shape.order() < m_shapeOrder) {
        throw UsageError(fmt::format("the command has {{shape{}}}, but the shape {} has no such mode", m_shapeOrder,
                                     shape.toString()));
    }
    Settings values = Arguments(m_parameters, settings).all();
    values["seed"] = std::to_string(seed);
    values["out"] = out;
    values.try_emplace("shape", shape.toString());
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        values.try_emplace(fmt::format("shape{}", mode + 1), std::to_string(shape[mode]));
    }
    std::vector<std::string> result(m_words.size());
    for (std::size_t i = 0; i < m_words.size(); ++i) {
        for (const Piece& piece : m_words[i]) {
            result[i] += piece.isName ? values.at(piece.text) : piece.text;
        }
    }
    return result;
}

Parameter parameterOf(std::string_view name, std::string_view specification)
{
    Parameter parameter{std::string(name), "A value of your own generator", Parameter::Type::Text,
                        std::string(specification)};
    const auto parts = split(specification, ":");
    const double start = parseReal(parts[0]).value_or(NAN);
    if (!std::isfinite(start)) {
        return parameter;
    }
    const bool whole = specification.find_first_of(".eE") == std::string_view::npos;
    const double reach = std::max(4 * std::abs(start), whole ? 10.0 : (start == 0 ? 1 : 0));
    parameter.type = whole ? Parameter::Type::Integer : Parameter::Type::Real;
    parameter.allowed = {-1e15, 1e15};
    parameter.usual = {start < 0 ? -reach : 0, reach};
    if (parts.size() > 1) {
        parameter.allowed = {parseReal(parts[1]).value_or(NAN), parseReal(parts.back()).value_or(NAN)};
        parameter.usual = parameter.allowed;
        const double span = parameter.allowed.high - parameter.allowed.low;
        if (parts.size() != 3 || !std::isfinite(span) || span <= 0) {
            throw UsageError(fmt::format("write the bounds of {0} as {{{0}=default:low:high}}", name));
        }
    }
    parameter.defaultText = parameter.checked(parts[0]);
    return parameter;
}

} // namespace tenscope
