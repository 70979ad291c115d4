#include "core/recipe/Description.h"

#include "core/tensor/Naming.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {

namespace {

std::string headlineOf(const Shape& shape, const Summary& summary)
{
    return fmt::format("{}  ·  {}  ·  {}", shape.toString(" × "), counted(summary.entries, "entry", "entries"),
                       formatShare(summary.densityIn(shape), 2));
}

} // namespace

std::vector<Fact> describe(const LoadedTensor& loaded)
{
    const SparseTensor& tensor = *loaded.tensor;
    const Summary& summary = loaded.summary;
    const ValueKind kind = tensor.info().kind;
    std::vector<Fact> facts{{"format", loaded.report.format}, {"shape", tensor.shape().toString(" × ")}};
    if (std::ranges::any_of(tensor.info().modes, [](const ModeInfo& mode) { return !mode.name.empty(); })) {
        std::vector<std::string> names(tensor.order());
        for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
            names[mode] = isolated(tensor.modeName(mode));
        }
        facts.push_back({"modes", fmt::to_string(fmt::join(names, ", "))});
    }
    facts.push_back({"entries", formatCount(summary.entries)});
    facts.push_back({"density", formatShare(summary.densityIn(tensor.shape()))});
    facts.push_back({"values", std::string(nameOf(kValueKinds, kind))});
    if (summary.hasFiniteValues() && kind != ValueKind::Pattern) {
        const std::string_view part = kind == ValueKind::Complex ? " (real part)" : "";
        for (const auto& [name, value] : {std::pair{"min", summary.min}, {"max", summary.max}, {"sum", summary.sum}}) {
            facts.push_back({name, formatRounded(value, 10).append(part)});
        }
    }
    if (tensor.info().fill != 0) {
        facts.push_back({"fill value", formatExact(tensor.info().fill), true});
    }
    const std::string bytes =
        formatBytes(static_cast<double>(summary.entries * entryBytes(tensor.order(), kind == ValueKind::Complex)));
    facts.push_back(
        {"memory", loaded.report.streamed ? "streamed; it would take " + bytes : bytes, loaded.report.streamed});

    // Lines are given only where they still tell of the same entries, which mirroring, merging or a step may change.
    const auto addNotable = [&](const char* name, std::uint64_t count, const Finding& finding) {
        if (count > 0) {
            facts.push_back({name, formatCount(count) + (finding.count == count ? finding.where() : ""), true});
        }
    };
    addNotable("stored zeros", summary.storedZeros, loaded.report.storedZeros);
    addNotable("duplicates", loaded.report.duplicates.count, loaded.report.duplicates);
    addNotable("non-finite", summary.nonFinite, loaded.report.nonFinite);
    return facts;
}

std::string headline(const SparseTensor& tensor)
{
    return headlineOf(tensor.shape(), {.entries = tensor.nnz()});
}

std::string headline(const LoadedTensor& loaded)
{
    return headlineOf(loaded.tensor->shape(), loaded.summary);
}

} // namespace tenscope
