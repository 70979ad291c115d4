#pragma once

#include "core/tensor/Numbering.h"
#include "core/tensor/SparseTensor.h"

#include <memory>

namespace mu {
class Parser;
}

namespace tenscope {

/// A muparser expression of some values, and of the indices i1, i2 and so on, which count from 1.
class Expression {
public:
    /// Throws a UsageError that says what is wrong with the text.
    Expression(std::string_view text, const std::vector<std::string>& valueNames, std::size_t order);
    Expression(const Expression&) = delete;
    Expression& operator=(const Expression&) = delete;
    ~Expression();

    bool usesValues() const { return m_usesValues; }
    bool usesIndices() const { return m_usesIndices; }

    /// `cell` counts from 0.
    double operator()(const Index* cell, double first, double second = 0);

private:
    std::unique_ptr<mu::Parser> m_parser;
    std::array<double, 2> m_values{};
    std::vector<double> m_indices;
    bool m_usesValues = false;
    bool m_usesIndices = false;
};

/// Turns each comparison of a mode with a label, such as year >= "1801", or with another mode, into one of indices.
/// Throws a UsageError if the tensor has no such mode or label.
std::string numberedExpression(std::string_view text, const TensorInfo& info);

/// The same expression for another numbering: in NumPy's, i0 is the first index, and counts from 0.
std::string renumberExpression(std::string_view text, Numbering from, Numbering to);

} // namespace tenscope
