#include "core/ops/Elementwise.h"

#include "core/ops/Expression.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

void requireReal(const SparseTensor& tensor, const Expression& expression)
{
    if (tensor.info().kind == ValueKind::Complex && expression.usesValues()) {
        throw UsageError("expressions work on real values; 'cast real' keeps the real parts");
    }
}

TensorInfo mappedInfo(TensorInfo info, Expression& expression, double otherFill, std::vector<Note>* notes)
{
    info.kind = ValueKind::Real;
    if (!expression.usesIndices()) {
        info.fill = expression(nullptr, info.fill, otherFill) + 0.0;
    } else if (notes != nullptr) {
        notes->push_back({Note::Topic::Values,
                          fmt::format("an expression with indices changes only stored entries; "
                                      "absent cells are still worth {}",
                                      formatExact(info.fill)),
                          info.fill == 0});
    }
    return info;
}

template <class Keep>
TensorPtr keepEntries(const SparseTensor& tensor, const Context& context, const Keep& keep)
{
    TensorMaker maker(tensor.info(), 0, context);
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double imaginary) {
        if (keep(cell, value, imaginary)) {
            maker.add(cell, value, imaginary);
        }
    });
    return maker.finish();
}

double castValue(double value, double imaginary, ValueKind kind)
{
    if (kind == ValueKind::Integer && !std::isfinite(value)) {
        throw UsageError(formatExact(value) + " is no integer; 'filter isfinite(v)' drops such entries");
    }
    switch (kind) {
    case ValueKind::Pattern: return 1;
    case ValueKind::Boolean: return value != 0 || imaginary != 0 ? 1 : 0;
    case ValueKind::Integer: return std::trunc(value) + 0.0;
    default: return value;
    }
}

} // namespace

TensorPtr filterEntries(const SparseTensor& tensor, std::string_view expression, const Context& context)
{
    Expression test(expression, {"v"}, tensor.order());
    requireReal(tensor, test);
    return keepEntries(tensor, context,
                       [&](const Cell& cell, double value, double) { return test(cell.data(), value) != 0; });
}

TensorPtr mapValues(const SparseTensor& tensor, std::string_view expression, const Context& context,
                    std::vector<Note>* notes)
{
    Expression function(expression, {"v"}, tensor.order());
    requireReal(tensor, function);
    TensorMaker maker(mappedInfo(tensor.info(), function, 0, notes), tensor.nnz(), context);
    forEachEntry(tensor.entries(), context,
                 [&](const Cell& cell, double value, double) { maker.add(cell, function(cell.data(), value)); });
    return maker.finish();
}

TensorPtr zipValues(const SparseTensor& a, const SparseTensor& b, std::string_view expression, const Context& context,
                    std::vector<Note>* notes)
{
    if (a.shape() != b.shape()) {
        throw UsageError(fmt::format("the shapes {} and {} differ", a.shape().toString(), b.shape().toString()));
    }
    Expression function(expression, {"a", "b"}, a.order());
    requireReal(a, function);
    requireReal(b, function);
    std::size_t count = 0;
    forEachInEither(a.entries(), b.entries(), [&](std::size_t, std::size_t) { ++count; });
    TensorMaker maker(mappedInfo(a.info(), function, b.info().fill, notes), count, context);
    Cell cell{};
    forEachInEither(a.entries(), b.entries(), [&](std::size_t inA, std::size_t inB) {
        for (std::size_t mode = 0; mode < a.order(); ++mode) {
            cell[mode] = inA != kNoEntry ? a.indices(mode)[inA] : b.indices(mode)[inB];
        }
        maker.add(cell, function(cell.data(), inA != kNoEntry ? a.values()[inA] : a.info().fill,
                                 inB != kNoEntry ? b.values()[inB] : b.info().fill));
    });
    return maker.finish();
}

TensorPtr castValues(const SparseTensor& tensor, ValueKind kind, const Context& context)
{
    TensorInfo info = tensor.info();
    info.kind = kind;
    info.fill = kind == ValueKind::Pattern ? 0 : castValue(info.fill, 0, kind);
    TensorMaker maker(info, tensor.nnz(), context);
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double imaginary) {
        maker.add(cell, castValue(value, imaginary, kind), imaginary);
    });
    return maker.finish();
}

TensorPtr dropZeros(const SparseTensor& tensor, const Context& context)
{
    return keepEntries(tensor, context,
                       [](const Cell&, double value, double imaginary) { return value != 0 || imaginary != 0; });
}

} // namespace tenscope
