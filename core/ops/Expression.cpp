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

/// muparser would take the name for a variable, and blame the parenthesis after it.
void refuseUnknownFunctions(std::string_view text, const mu::Parser& parser)
{
    std::vector<std::string_view> known;
    for (const auto& function : parser.GetFunDef()) {
        known.push_back(function.first);
    }
    for (std::size_t open = text.find('('); open != std::string_view::npos; open = text.find('(', open + 1)) {
        const std::string_view before = trimmed(text.substr(0, open));
        const std::string_view name = before.substr(before.find_last_not_of(kNameLetters) + 1);
        if (!name.empty() && !isDigits(name.substr(0, 1)) && std::ranges::count(known, name) == 0) {
            throw UsageError(unknownName("function", name, known));
        }
    }
}

/// muparser would assign, and so let every entry pass.
void refuseAssignment(std::string_view text)
{
    for (std::size_t at = text.find_first_of("<>=!"); at != std::string_view::npos;
         at = text.find_first_of("<>=!", at)) {
        const bool pair = text.substr(at + 1).starts_with('=');
        if (text[at] == '=' && !pair) {
            throw UsageError("write == to compare");
        }
        at += pair ? 2 : 1;
    }
}

} // namespace

Expression::Expression(std::string_view text, const std::vector<std::string>& valueNames, std::size_t order)
    : m_parser(std::make_unique<mu::Parser>()), m_indices(order)
{
    refuseAssignment(text);
    const auto indexName = [](std::size_t mode, Numbering numbering) {
        return fmt::format("i{}", toUser(mode, numbering));
    };
    try {
        // The optimizer regroups sums and products, which changes how they round.
        m_parser->EnableOptimizer(false);
        defineFunctions(*m_parser);
        refuseUnknownFunctions(text, *m_parser);
        for (std::size_t i = 0; i < valueNames.size(); ++i) {
            m_parser->DefineVar(valueNames[i], &m_values.at(i));
        }
        for (std::size_t mode = 0; mode < order; ++mode) {
            m_parser->DefineVar(indexName(mode, Numbering::FromOne), &m_indices[mode]);
        }
        m_parser->SetExpr(std::string(text));
        for (const auto& [name, place] : m_parser->GetUsedVar()) {
            if (place == nullptr) {
                throw UsageError(fmt::format("it holds an unknown name; it may use {}{}, and the indices {} to {}; a "
                                             "mode's name can only be compared with a label in double quotes",
                                             valueNames.front(), valueNames.size() > 1 ? ", " + valueNames.back() : "",
                                             indexName(0, userNumbering()), indexName(order - 1, userNumbering())));
            }
            (std::ranges::count(valueNames, name) > 0 ? m_usesValues : m_usesIndices) = true;
        }
        m_parser->Eval();
    } catch (const mu::ParserError& error) {
        // The position would be one in the stored text, which may differ from what was typed.
        const std::string& message = error.GetMsg();
        throw UsageError(
            printable(message.substr(0, std::min(message.find(" found at "), message.find(" at position")))));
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
    std::string result;
    for (std::size_t open = text.find('"'); open != std::string_view::npos; open = text.find('"')) {
        const std::size_t close = text.find('"', open + 1);
        const std::size_t nameEnd = text.substr(0, open).find_last_not_of("<>=! ") + 1;
        const std::size_t nameBegin = text.substr(0, nameEnd).find_last_of(" \t()&|?:,+*/^%") + 1;
        const std::string_view comparison = trimmed(text.substr(nameEnd, open - nameEnd));
        if (close == std::string_view::npos || comparison.empty() || nameBegin == nameEnd) {
            throw UsageError("compare a label with the name of its mode, as in year >= \"1801\"");
        }
        const std::size_t mode = findMode(info, text.substr(nameBegin, nameEnd - nameBegin));
        const Index index = findIndex(info, mode, text.substr(open, close + 1 - open));
        result += fmt::format("{}i{} {} {}", text.substr(0, nameBegin), toUser(mode, Numbering::FromOne), comparison,
                              toUser(index, Numbering::FromOne));
        text.remove_prefix(close + 1);
    }
    return result.append(text);
}

std::string renumberExpression(std::string_view text, Numbering from, Numbering to)
{

    // An index gains a correction, unless it has the opposite one from an earlier translation.
    const std::string_view added = to == Numbering::NumPy ? "+1)" : "-1)";
    const std::string_view undone = to == Numbering::NumPy ? "-1)" : "+1)";
    std::string result;
    while (!text.empty()) {
        const std::size_t length = text.starts_with('"') ? text.find('"', 1) + 1 : text.find_first_not_of(kNameLetters);
        const std::string_view word = text.substr(0, std::max<std::size_t>(length, 1));
        text.remove_prefix(word.size());
        if (from == to || !word.starts_with('i') || !isDigits(word.substr(1))) {
            result += word;
            continue;
        }
        const std::string name = fmt::format("i{}", toUser(parseMode(word.substr(1), from), to));
        const bool isCall =
            result.find_last_not_of(' ', result.size() - 2) != std::string::npos && result.size() > 1 &&
            kNameLetters.find(result[result.find_last_not_of(' ', result.size() - 2)]) != std::string_view::npos;
        if (result.ends_with('(') && !isCall && text.starts_with(undone)) {
            result.replace(result.size() - 1, 1, name);
            text.remove_prefix(undone.size());
        } else {
            result += fmt::format("({}{}", name, added);
        }
    }
    return result;
}

} // namespace tenscope
