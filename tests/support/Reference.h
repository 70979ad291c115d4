#pragma once

#include "core/tensor/SparseTensor.h"

#include <QString>

#include <map>

namespace tenscope::test {

/// A small real tensor with a place for every cell, against which the sparse steps are checked.
struct Reference {
    using Place = std::vector<std::uint64_t>;
    /// Unset where it is absent.
    using Value = std::optional<double>;

    /// Asks for the value of each cell.
    static Reference of(const Place& sizes, double fill, const std::function<Value(const Place&)>& valueAt);
    static Reference of(const SparseTensor& tensor);

    Value at(const Place& place) const;
    double worth(const Place& place) const { return at(place).value_or(fill); }
    QString shown() const;

    Place sizes;
    double fill = 0;
    /// Row-major.
    std::vector<Value> cells = {};
};

std::uint64_t flatPlace(const Reference::Place& place, const Reference::Place& sizes);
Reference::Place placeOfFlat(std::uint64_t flat, const Reference::Place& sizes);

} // namespace tenscope::test
