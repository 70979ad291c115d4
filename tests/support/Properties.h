#pragma once

#include "core/tensor/SparseTensor.h"

#include <QString>

#include <functional>

// Property tests. RapidCheck takes long to compile, so only this module includes it.
namespace tenscope::test {

/// Tries the property on many inputs, from a fixed seed. If one fails, shrinks it, prints it and returns false.
bool holds(const std::function<void()>& property);

/// These work only within a property.
std::int64_t pickWhole(std::int64_t least, std::int64_t most);
void requireSame(const QString& got, const QString& expected);

template <class Whole>
Whole pick(Whole least, Whole most)
{
    return static_cast<Whole>(pickWhole(static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)));
}

/// What a picked tensor may have.
struct Variety {
    bool longModes = false;
    bool complex = false;
    bool zeros = true;
    bool fill = false;
    /// Any bits, and not only small whole numbers, whose sums are exact.
    bool oddValues = true;
};

TensorPtr anyTensor(Variety variety);

} // namespace tenscope::test
