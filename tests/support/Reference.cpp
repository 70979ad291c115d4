#include "tests/support/Reference.h"

namespace tenscope::test {

std::uint64_t flatPlace(const Reference::Place& place, const Reference::Place& sizes)
{
    std::uint64_t flat = 0;
    for (std::size_t mode = 0; mode < sizes.size(); ++mode) {
        flat = (flat * sizes[mode]) + place[mode];
    }
    return flat;
}

Reference::Place placeOfFlat(std::uint64_t flat, const Reference::Place& sizes)
{
    Reference::Place place(sizes.size());
    for (std::size_t mode = sizes.size(); mode-- > 0; flat /= sizes[mode]) {
        place[mode] = flat % sizes[mode];
    }
    return place;
}

Reference Reference::of(const Place& sizes, double fill, const std::function<Value(const Place&)>& valueAt)
{
    Reference result{sizes.empty() ? Place{1} : sizes, fill};
    result.cells.resize(static_cast<std::size_t>(Shape(result.sizes).cells()));
    for (std::size_t flat = 0; flat < result.cells.size(); ++flat) {
        result.cells[flat] = valueAt(placeOfFlat(flat, sizes));
    }
    return result;
}

Reference Reference::of(const SparseTensor& tensor)
{
    // Looking cells up also checks that the entries are sorted.
    return of(tensor.shape().sizes(), tensor.info().fill, [&](const Place& place) {
        const EntryBatch entry = tensor.at(std::vector<Index>(place.begin(), place.end()));
        return entry.size > 0 ? Value(entry.values[0]) : std::nullopt;
    });
}

Reference::Value Reference::at(const Place& place) const
{
    return cells.at(flatPlace(place, sizes));
}

QString Reference::shown() const
{
    QString text = QString::fromStdString(Shape(sizes).toString() + ", fill " + formatExact(fill + 0.0) + ":");
    for (const Value& cell : cells) {
        text += cell ? u' ' + QString::number(*cell + 0.0) : QStringLiteral(" .");
    }
    return text;
}

} // namespace tenscope::test
