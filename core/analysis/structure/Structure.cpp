#include "core/analysis/structure/Structure.h"

#include "core/analysis/structure/BlockTriangular.h"
#include "core/analysis/structure/Elimination.h"

namespace tenscope {

std::span<const StructureFigure> structureFigures()
{
    using enum StructureFigure::Stage;
    static constexpr auto kFigures = std::to_array<StructureFigure>({
        {"components", "components",
         "The parts that no entry links. In a square matrix, a row and the column of its number are always in the same "
         "part.",
         Components, [](const Structure& found) { return std::optional(found.components); }},
        {"structural_rank", "structural rank", "The most entries that a reordering can put on the diagonal", Blocks,
         [](const Structure& found) { return found.structuralRank; }},
        {"blocks", "triangular blocks", "The diagonal blocks of the block triangular form", Blocks,
         [](const Structure& found) { return found.blocks; }},
        {"largest_block", "largest block", "The longest side of any of those blocks", Blocks,
         [](const Structure& found) { return found.largestBlock; }},
        {"cholesky_nnz", "Cholesky factor", "The entries of the factor of A + Aᵀ in this order, with its diagonal",
         Factor, [](const Structure& found) { return found.choleskyEntries; }},
    });
    return kFigures;
}

Structure structureOf(const SparseTensor& tensor, const Context& context, std::optional<StructureFigure::Stage> only)
{
    using Stage = StructureFigure::Stage;
    const auto wants = [only](Stage stage) { return only.value_or(stage) == stage; };
    Structure found;
    if (wants(Stage::Components)) {
        const RankedEntries entries(tensor, RankedEntries::Square::Together, context);
        found.componentsWithEntries = componentsOf(entries, context).count;
        found.components =
            found.componentsWithEntries + (entries.areTogether ? tensor.shape()[0] - entries.vertices : 0);
    }
    if (wants(Stage::Blocks) && tensor.order() == 2) {
        const auto form = blockTriangularFormOf({tensor, RankedEntries::Square::Apart, context}, context);
        found.structuralRank = form.structuralRank;
        found.blocks = form.blocks;
        found.largestBlock = form.largestBlock;
    }
    if (wants(Stage::Factor) && isSquareMatrix(tensor.shape())) {
        found.choleskyEntries = choleskyEntriesOf(tensor, context);
    }
    return found;
}

} // namespace tenscope
