#include "core/ops/Expression.h"

#include "core/tensor/Naming.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <muParser.h>

namespace tenscope {
namespace {

constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

bool isComparison(std::string_view token)
{
    return std::ranges::count(words("< <= > >= == !="), token) > 0;
}

/// A name, a number, text in double quotes, a comparison or any other character, and the blanks after it.
struct Token {
    std::string text;
    std::string_view blanks = {};

    bool isQuoted() const { return text.starts_with('"'); }
    bool isName() const { return text.find_first_of(kNameLetters) == 0 && !isDigits(text.substr(0, 1)); }
    bool isIndex() const { return text.starts_with('i') && isDigits(text.substr(1)); }
};

/// Ends in a few empty tokens, so that callers can look ahead freely.
std::vector<Token> tokensOf(std::string_view text)
{
    std::vector<Token> tokens;
    for (text = trimmed(text); !text.empty();) {
        std::size_t end =
            isComparison(text.substr(0, 2)) ? 2 : std::max<std::size_t>(text.find_first_not_of(kNameLetters), 1);
        end = std::min(text.starts_with('"') ? std::min(text.find('"', 1), text.size()) + 1 : end, text.size());
        const std::size_t next = std::min(text.find_first_not_of(" \t", end), text.size());
        tokens.push_back({std::string(text.substr(0, end)), text.substr(end, next - end)});
        text.remove_prefix(next);
    }
    tokens.resize(tokens.size() + 4);
    return tokens;
}

std::string joined(const std::vector<Token>& tokens)
{
    std::string text;
    std::ranges::for_each(tokens, [&](const Token& token) { text.append(token.text).append(token.blanks); });
    return text;
}

std::string indexName(std::size_t mode, Numbering numbering)
{
    return fmt::format("i{}", toUser(mode, numbering));
}

/// A NaN wins wherever it stands, as in NumPy and in the step `reduce`.
template <class Before>
double extremeOf(const double* numbers, int count)
{
    return *std::min_element(numbers, numbers + count,
                             [](double a, double b) { return std::isnan(a) || Before()(a, b); });
}

/// muparser's own functions are made of simpler ones, and so lose digits: its log2(2^29) is not 29. These are C's.
void defineFunctions(mu::Parser& parser)
{
    using Unary = double (*)(double);
    using Binary = double (*)(double, double);
    const std::initializer_list<std::pair<const char*, Unary>> unary{
        {"abs", ::fabs},    {"acos", ::acos},   {"acosh", ::acosh}, {"asin", ::asin},   {"asinh", ::asinh},
        {"atan", ::atan},   {"atanh", ::atanh}, {"cbrt", ::cbrt},   {"ceil", ::ceil},   {"cos", ::cos},
        {"cosh", ::cosh},   {"erf", ::erf},     {"exp", ::exp},     {"exp2", ::exp2},   {"expm1", ::expm1},
        {"floor", ::floor}, {"ln", ::log},      {"log", ::log},     {"log10", ::log10}, {"log1p", ::log1p},
        {"log2", ::log2},   {"rint", ::rint},   {"round", ::round}, {"sin", ::sin},     {"sinh", ::sinh},
        {"sqrt", ::sqrt},   {"tan", ::tan},     {"tanh", ::tanh},   {"trunc", ::trunc}};
    const std::initializer_list<std::pair<const char*, Binary>> binary{
        {"atan2", ::atan2}, {"fmax", ::fmax}, {"fmin", ::fmin}, {"fmod", ::fmod}, {"hypot", ::hypot}, {"pow", ::pow}};
    const auto define = [&](const auto& row) { parser.DefineFun(row.first, row.second); };
    std::ranges::for_each(unary, define);
    std::ranges::for_each(binary, define);
    parser.DefineFun("sign", +[](double x) { return x > 0 ? 1 : (x < 0 ? -1 : std::abs(x)); });
    parser.DefineFun("isnan", +[](double x) { return std::isnan(x) ? 1.0 : 0.0; });
    parser.DefineFun("isinf", +[](double x) { return std::isinf(x) ? 1.0 : 0.0; });
    parser.DefineFun("isfinite", +[](double x) { return std::isfinite(x) ? 1.0 : 0.0; });
    parser.DefineFun("min", extremeOf<std::less<>>);
    parser.DefineFun("max", extremeOf<std::greater<>>);

    // As in Python, the result has the divisor's sign.
    const auto remainder = [](double x, double y) {
        const double rest = std::fmod(x, y);
        return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
    };
    parser.DefineOprt("%", remainder, mu::prMUL_DIV);
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineConst("_pi", std::numbers::pi);
    parser.DefineConst("nan", NAN);
    parser.DefineConst("inf", INFINITY);
}

/// muparser would take = for an assignment, and blame the parenthesis after an unknown function's name.
void refuseSlips(const std::vector<Token>& tokens, const mu::Parser& parser)
{
    std::vector<std::string_view> functions;
    std::ranges::for_each(parser.GetFunDef(), [&](const auto& function) { functions.emplace_back(function.first); });
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].text == "=") {
            throw UsageError("write == to compare");
        }
        if (tokens[i].text == "and" || tokens[i].text == "or") {
            throw UsageError("write && for and, and || for or");
        }
        if (tokens[i].text == "*" && tokens[i + 1].text == "*") {
            throw UsageError("write ^ for a power");
        }
        if (tokens[i].isName() && tokens[i + 1].text == "(" && std::ranges::count(functions, tokens[i].text) == 0) {
            throw UsageError(unknownName("function", tokens[i].text, functions));
        }
    }
}

} // namespace

Expression::Expression(std::string_view text, const std::vector<std::string>& valueNames, std::size_t order)
    : m_parser(std::make_unique<mu::Parser>()), m_indices(order)
{

    try {
        // The optimizer regroups sums and products, which changes how they round.
        m_parser->EnableOptimizer(false);
        defineFunctions(*m_parser);
        refuseSlips(tokensOf(text), *m_parser);
        for (std::size_t i = 0; i < valueNames.size(); ++i) {
            m_parser->DefineVar(valueNames[i], &m_values.at(i));
        }
        for (std::size_t mode = 0; mode < order; ++mode) {
            m_parser->DefineVar(indexName(mode, Numbering::FromOne), &m_indices[mode]);
        }
        m_parser->SetExpr(std::string(text));
        for (const auto& [name, place] : m_parser->GetUsedVar()) {
            if (place == nullptr) {
                throw UsageError(fmt::format(
                    "it holds an unknown name; it may use {}{}, and the indices {} to {}; a "
                    "mode's name can only be compared with a label in double quotes, or with another mode's name",
                    valueNames.front(), valueNames.size() > 1 ? ", " + valueNames.back() : "",
                    indexName(0, userNumbering()), indexName(order - 1, userNumbering())));
            }
            (std::ranges::count(valueNames, name) > 0 ? m_usesValues : m_usesIndices) = true;
        }
        m_parser->Eval();
    } catch (const mu::ParserError& error) {
        // The position would be one in the stored text, which may differ from what was typed.
        const std::string& message = error.GetMsg();
        throw UsageError(printable(message.substr(0, std::min({message.find(" found at "), message.find(" at position"),
                                                               message.find(" at expression position")}))));
    }
    if (m_parser->GetNumResults() != 1) {
        throw UsageError("a comma separates two expressions; write decimals with a point");
    }
}

Expression::~Expression() = default;

double Expression::operator()(const Index* cell, double first, double second)
{
    for (std::size_t mode = 0; m_usesIndices && mode < m_indices.size(); ++mode) {
        m_indices[mode] = cell[mode] + 1.0;
    }
    m_values = {first, second};
    return m_parser->Eval();
}

std::string numberedExpression(std::string_view text, const TensorInfo& info)
{
    const auto modeOf = [&](const Token& token) {
        return token.isIndex() ? parseMode(token.text.substr(1), Numbering::FromOne) : findMode(info, token.text);
    };
    const auto namesMode = [&](const Token& token) {
        const auto hasThatName = [&](const ModeInfo& mode) { return lowercased(mode.name) == lowercased(token.text); };
        // The values' own names come first.
        return token.isName() && std::ranges::count(words("v a b"), token.text) == 0 &&
               std::ranges::any_of(info.modes, hasThatName);
    };
    std::vector<Token> tokens = tokensOf(text);
    for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
        Token& left = tokens[i];
        Token& right = tokens[i + 2];
        // Only a whole side of a comparison can be a mode or a label, since no arithmetic applies to labels.
        const auto isEdge = [](const Token& token) { return token.text.find_first_of("+-*/^%") == std::string::npos; };
        const bool compares =
            isComparison(tokens[i + 1].text) && (i == 0 || isEdge(tokens[i - 1])) && isEdge(tokens[i + 3]);
        if (compares && right.isQuoted() &&
            (left.isName() || (left.isQuoted() && !parseReal(left.text.substr(1, left.text.size() - 2))))) {
            right.text = std::to_string(toUser(findIndex(info, modeOf(left), right.text), Numbering::FromOne));
            left.text = indexName(modeOf(left), Numbering::FromOne);
        } else if (compares && namesMode(left) && namesMode(right)) {
            left.text = indexName(modeOf(left), Numbering::FromOne);
            right.text = indexName(modeOf(right), Numbering::FromOne);
        } else if (left.isQuoted()) {
            throw UsageError("compare a mode with a label, in this order: year >= \"1801\"");
        }
    }
    return joined(tokens);
}

std::string renumberExpression(std::string_view text, Numbering from, Numbering to)
{
    const std::string_view added = to == Numbering::NumPy ? "+1)" : "-1)";
    const std::string_view undone = to == Numbering::NumPy ? "-1)" : "+1)";
    std::vector<Token> tokens = tokensOf(text);
    for (std::size_t i = 0; from != to && i < tokens.size(); ++i) {
        if (!tokens[i].isIndex()) {
            continue;
        }
        // An index gains a correction, unless it is compared with a label, or has the opposite one from a translation.
        tokens[i].text = indexName(parseMode(tokens[i].text.substr(1), from), to);
        const bool isInParentheses = i > 0 && tokens[i - 1].text == "(" && (i == 1 || !tokens[i - 2].isName());
        if (isInParentheses && tokens[i + 1].text + tokens[i + 2].text + tokens[i + 3].text == undone) {
            tokens[i - 1].text = tokens[i + 1].text = tokens[i + 2].text = tokens[i + 3].text = "";
        } else if (!tokens[i + 2].isQuoted()) {
            tokens[i].text = fmt::format("({}{}", tokens[i].text, added);
        }
    }
    return joined(tokens);
}

} // namespace tenscope
