#include "core/analysis/KernelOverlay.h"

#include "core/analysis/SelectedEntries.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

constexpr std::uint64_t kMostParts = 1024;

class KernelSurveyor {
public:
    KernelSurveyor(const SparseTensor& tensor, const Selection& selection, std::size_t rowMode, std::size_t columnMode,
                   const Context& context)
        : m_tensor(tensor), m_selection(selection), m_rowMode(rowMode), m_columnMode(columnMode), m_context(context)
    {
    }

    void findBlocks(KernelSurvey& survey) const
    {
        std::tie(survey.height, survey.width) = std::tie(survey.kernelOverlay.first, survey.kernelOverlay.second);
        const TensorPtr counts = countBy({m_rowMode, m_columnMode}, survey, false);
        long double depth = 1;
        for (const std::size_t mode : modesBut(m_tensor, std::array{m_rowMode, m_columnMode})) {
            depth *= m_selection[mode].size();
        }
        const auto cellsIn = [](IndexRange range, std::uint64_t block, std::uint64_t side) {
            return std::min((block + 1) * side, range.end) - std::max(block * side, range.begin);
        };
        TensorMaker marked({counts->shape()}, counts->nnz(), m_context);
        forEachEntry(counts->entries(), m_context, [&](const Cell& block, double count, double) {
            const bool full = count == depth * cellsIn(rangeOf(m_rowMode), block[0], survey.height) *
                                           cellsIn(rangeOf(m_columnMode), block[1], survey.width);
            ++(full ? survey.full : survey.partial);
            marked.add(block, full ? 1 : 0);
        });
        survey.marked = marked.finish();
        const auto blocksIn = [](IndexRange range, std::uint64_t side) {
            return ((range.end - 1) / side) - (range.begin / side) + 1;
        };
        survey.empty = (static_cast<long double>(blocksIn(rangeOf(m_rowMode), survey.height)) *
                        blocksIn(rangeOf(m_columnMode), survey.width)) -
                       counts->nnz();
    }

    void findGroups(KernelSurvey& survey) const
    {
        survey.width = survey.kernelOverlay.second;
        std::vector<std::size_t> modes = modesBut(m_tensor, std::array{m_rowMode, m_columnMode});
        modes.insert(modes.begin(), {m_rowMode, m_columnMode});
        const TensorPtr counts = countBy(modes, survey, true);
        TensorMaker marked({{counts->shape()[0], counts->shape()[1]}}, 0, m_context);
        std::optional<std::pair<Index, Index>> last;
        forEachEntry(counts->entries(), m_context, [&](const Cell& group, double count, double) {
            if (count > static_cast<double>(survey.kernelOverlay.first)) {
                ++survey.broken;
                if (const std::pair place(group[0], group[1]); std::exchange(last, place) != place) {
                    marked.add(group, 1);
                }
            }
        });
        survey.marked = marked.finish();
    }

    void findParts(KernelSurvey& survey) const
    {
        const std::size_t mode = m_rowMode < m_tensor.order() ? m_rowMode : m_columnMode;
        const IndexRange range = m_selection[mode];
        const std::vector<SliceCount> slices = entriesPerSlice(m_tensor, mode, m_selection, m_context);
        std::uint64_t total = 0;
        std::ranges::for_each(slices, [&](const SliceCount& slice) { total += slice.entries; });
        const std::uint64_t count =
            std::min(survey.kernelOverlay.first > 0 ? survey.kernelOverlay.first : usualPartCount(total), range.size());
        survey.parts = survey.kernelOverlay.kind == KernelOverlay::Kind::Loads && total > 0
                           ? partsOfEqualLoad(slices, range, count)
                           : partsOfEqualLength(slices, range, count);
        const auto most = static_cast<double>(std::ranges::max(survey.parts, {}, &KernelSurvey::Part::entries).entries);
        survey.imbalance =
            total > 0 ? (most * static_cast<double>(survey.parts.size()) / static_cast<double>(total)) - 1 : 0;
    }

private:
    IndexRange rangeOf(std::size_t mode) const
    {
        return mode < m_tensor.order() ? m_selection[mode] : IndexRange{0, 1};
    }

    /// How many entries share their indices in these modes, the first two of which are divided by the survey's sides.
    TensorPtr countBy(const std::vector<std::size_t>& modes, const KernelSurvey& survey, bool skipZeros) const
    {
        const auto sideOf = [&](std::size_t k) { return k > 1 ? 1 : (k == 0 ? survey.height : survey.width); };
        std::vector<std::uint64_t> sizes(modes.size());
        for (std::size_t k = 0; k < modes.size(); ++k) {
            sizes[k] = ((rangeOf(modes[k]).end - 1) / sideOf(k)) + 1;
        }
        const EntryBatch entries = m_tensor.candidates(m_selection);
        TensorMaker maker({Shape(sizes)}, 0, m_context);
        Cell cell{};
        forEachSelected(entries, SelectionFilter(m_selection, m_tensor.shape()), m_context, [&](std::size_t i) {
            for (std::size_t k = 0; k < modes.size(); ++k) {
                cell[k] = modes[k] < entries.order ? entries.indices[modes[k]][i] / static_cast<Index>(sideOf(k)) : 0;
            }
            if (!skipZeros || !entries.isZero(i)) {
                maker.add(cell, 1);
            }
        });
        return maker.finish();
    }

    const SparseTensor& m_tensor;
    const Selection& m_selection;
    std::size_t m_rowMode;
    std::size_t m_columnMode;
    const Context& m_context;
};

} // namespace

KernelOverlay KernelOverlay::parse(std::string_view text)
{
    const std::size_t equals = text.find('=');
    const Kind kind = findRow(kKernelOverlays, trimmed(text.substr(0, equals)), "overlay").value;
    const std::string_view argument = equals == std::string_view::npos ? "" : trimmed(text.substr(equals + 1));
    if (argument.empty() || kind == Kind::None) {
        return kind == Kind::Blocks ? KernelOverlay{kind, 4, 4}
                                    : (kind == Kind::Groups ? KernelOverlay{kind, 2, 4} : KernelOverlay{kind});
    }
    const auto pieces = split(argument, kind == Kind::Groups ? ":" : "xX");
    const KernelOverlay kernelOverlay{kind, parseWhole(pieces.front()).value_or(0),
                                      parseWhole(pieces.back()).value_or(0)};
    const bool inRange = std::min(kernelOverlay.first, kernelOverlay.second) > 0 &&
                         std::max(kernelOverlay.first, kernelOverlay.second) < kMaxModeSize;
    if (kind == Kind::Blocks) {
        return inRange && pieces.size() <= 2
                   ? kernelOverlay
                   : throw UsageError(inQuotes(argument) + " is no block size; write it like 4x8");
    }
    if (kind == Kind::Groups) {
        return inRange && pieces.size() == 2 && kernelOverlay.first < kernelOverlay.second
                   ? kernelOverlay
                   : throw UsageError(inQuotes(argument) + " is no N:M rule; write it like 2:4, the smaller first");
    }
    return inRange && pieces.size() == 1 && kernelOverlay.first <= kMostParts
               ? KernelOverlay{kind, kernelOverlay.first}
               : throw UsageError(fmt::format("{} is no number of parts from 1 to {}", inQuotes(argument), kMostParts));
}

std::string KernelOverlay::argument() const
{
    if (kind == Kind::Blocks || kind == Kind::Groups) {
        return fmt::format("{}{}{}", first, kind == Kind::Blocks ? 'x' : ':', second);
    }
    return first > 0 ? std::to_string(first) : "";
}

std::string KernelOverlay::toString() const
{
    return fmt::format("{}{}{}", nameOf(kKernelOverlays, kind), first > 0 ? "=" : "", argument());
}

std::uint64_t usualPartCount(std::uint64_t entries)
{
    return std::min<std::uint64_t>(32, ((entries + 8191) / 8192) + 1);
}

KernelSurvey surveyKernelOverlay(const SparseTensor& tensor, const Selection& selection, std::size_t rowMode,
                                 std::size_t columnMode, const KernelOverlay& kernelOverlay, const Context& context)
{
    KernelSurvey survey{kernelOverlay};
    const KernelSurveyor surveyor(tensor, selection, rowMode, columnMode, context);
    switch (kernelOverlay.kind) {
    case KernelOverlay::Kind::None: break;
    case KernelOverlay::Kind::Blocks: surveyor.findBlocks(survey); break;
    case KernelOverlay::Kind::Groups: surveyor.findGroups(survey); break;
    default: surveyor.findParts(survey);
    }
    return survey;
}

} // namespace tenscope
