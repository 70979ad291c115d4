#pragma once

#include "core/base/Parameter.h"
#include "core/tensor/Shape.h"

namespace tenscope {

/// A command line with places for values: `python3 gen.py --density {density=0.01:0:1} --seed {seed} -o {out}`.
/// It is cut into words before any value is put in, so a value can never become two arguments or part of another.
class CommandTemplate {
public:
    /// Quotes and backslashes group words as in a shell, and nothing else of a shell applies. Throws a UsageError.
    explicit CommandTemplate(std::string_view text);

    /// One for each `{name=default}` or `{name=default:low:high}`.
    const std::vector<Parameter>& parameters() const { return m_parameters; }

    bool hasSeed() const { return m_hasSeed; }
    bool hasOut() const { return m_hasOut; }

    /// How many modes `{shape}`, `{shape1}` and so on call for at least; 0 if it has none of them.
    std::size_t shapeOrder() const { return m_shapeOrder; }

    std::vector<std::string> words(const Settings& settings, std::uint64_t seed, std::string_view out,
                                   const Shape& shape = {}) const;

private:
    struct Piece {
        std::string text;
        bool isName = false;
    };

    std::vector<Piece> piecesOf(std::string_view word);
    std::string declare(std::string_view place);

    std::vector<std::vector<Piece>> m_words;
    std::vector<Parameter> m_parameters;
    bool m_hasSeed = false;
    bool m_hasOut = false;
    std::size_t m_shapeOrder = 0;
};

/// From "0.5", "0.5:0:1" or any other text. Numbers that are all written without a point or an exponent make a
/// whole-number parameter. Throws a UsageError.
Parameter parameterOf(std::string_view name, std::string_view specification);

} // namespace tenscope
