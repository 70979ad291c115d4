#include "core/ops/LabelMatching.h"

#include "core/base/Text.h"
#include "core/ops/order/IndexMap.h"

#include <fmt/format.h>

#include <unordered_map>

namespace tenscope {
namespace {

using IndexOfLabel = std::unordered_map<std::string_view, Index>;

/// Nothing unless each index has a label of its own.
std::optional<IndexOfLabel> indexOfLabel(const SparseTensor& tensor, std::size_t mode, const Context& context)
{
    constexpr double kBytesPerLabel = 64;
    const Labels& labels = *tensor.info().modes[mode].labels;
    context.memory.require(kBytesPerLabel * static_cast<double>(labels.size()), "matching the labels");
    IndexOfLabel indices(labels.size());
    for (std::uint64_t index = 0; index < tensor.shape()[mode]; ++index) {
        if (labels[index].empty() || !indices.emplace(labels[index], static_cast<Index>(index)).second) {
            return std::nullopt;
        }
    }
    return indices;
}

bool haveOtherLabels(const SparseTensor& a, const SparseTensor& b, std::size_t mode)
{
    const LabelsPtr& ofA = a.info().modes[mode].labels;
    const LabelsPtr& ofB = b.info().modes[mode].labels;
    if (!ofA || !ofB) {
        return false;
    }
    bool differ = a.shape()[mode] != b.shape()[mode];
    for (std::size_t index = 0; !differ && index < std::min(ofA->size(), ofB->size()); ++index) {
        differ = (*ofA)[index] != (*ofB)[index];
    }
    return differ;
}

/// The labels of `a`, which `known` lists, then those that only `b` has; and where that puts the indices of `b`.
std::pair<LabelsPtr, IndexMap> unite(const IndexOfLabel& known, const ModeInfo& a, const ModeInfo& b,
                                     std::uint64_t sizeOfB)
{
    const auto labels = std::make_shared<Labels>();
    for (std::uint64_t index = 0; index < known.size(); ++index) {
        labels->append(a.labelOf(index));
    }
    std::vector<Index> places;
    for (std::uint64_t index = 0; index < sizeOfB; ++index) {
        const auto found = known.find(b.labelOf(index));
        places.push_back(found != known.end() ? found->second : static_cast<Index>(labels->size()));
        if (found == known.end()) {
            labels->append(b.labelOf(index));
        }
    }
    const auto writeNew = [places = std::move(places)](std::span<const Index> indices, Index* target) {
        std::ranges::transform(indices, target, [&](Index index) { return places[index]; });
    };
    return {labels, {writeNew, {}}};
}

/// What becomes of a tensor.
class Relabeling {
public:
    explicit Relabeling(const SparseTensor& tensor)
        : m_tensor(tensor), m_sizes(tensor.shape().sizes()), m_modes(tensor.info().modes), m_maps(tensor.order())
    {
    }

    void set(std::size_t mode, const LabelsPtr& labels, IndexMap map = {})
    {
        m_sizes[mode] = labels->size();
        m_modes[mode] = {m_modes[mode].name, nullptr, labels};
        m_maps[mode] = std::move(map);
    }

    TensorPtr result(const Context& context) const
    {
        return m_modes == m_tensor.info().modes
                   ? nullptr
                   : renumber(m_tensor, Shape(m_sizes), m_maps, context)->withModes(m_modes);
    }

private:
    const SparseTensor& m_tensor;
    std::vector<std::uint64_t> m_sizes;
    std::vector<ModeInfo> m_modes;
    std::vector<IndexMap> m_maps;
};

} // namespace

TensorPtr withSharedLabels(const SparseTensor& tensor, std::size_t first, std::size_t second, const Context& context)
{
    const std::vector<ModeInfo>& modes = tensor.info().modes;
    const bool canMatch = modes[first].labels && modes[second].labels && indexOfLabel(tensor, second, context);
    const auto known = canMatch ? indexOfLabel(tensor, first, context) : std::nullopt;
    if (!known) {
        return nullptr;
    }
    const auto [labels, map] = unite(*known, modes[first], modes[second], tensor.shape()[second]);
    Relabeling shared(tensor);
    shared.set(first, labels);
    shared.set(second, labels, map);
    return shared.result(context);
}

MatchedTensors matchLabels(const SparseTensor& a, const SparseTensor& b, const Context& context)
{
    Relabeling ofA(a);
    Relabeling ofB(b);
    std::vector<Note> notes;
    for (std::size_t mode = 0; mode < std::min(a.order(), b.order()); ++mode) {
        if (!haveOtherLabels(a, b, mode)) {
            continue;
        }
        const auto known = indexOfLabel(b, mode, context) ? indexOfLabel(a, mode, context) : std::nullopt;
        if (!known) {
            notes.push_back(
                {Note::Topic::Labels,
                 a.modeName(mode) +
                     " has other labels in B, but is compared by index, since some labels repeat or are missing"});
            continue;
        }
        const auto [labels, mapOfB] = unite(*known, a.info().modes[mode], b.info().modes[mode], b.shape()[mode]);
        notes.push_back({Note::Topic::Labels,
                         fmt::format("{} is compared by label, with {} only in A and {} only in B", a.modeName(mode),
                                     counted(labels->size() - b.shape()[mode], "label", "labels"),
                                     formatCount(labels->size() - known->size()))});
        if (labels->size() > known->size()) {
            ofA.set(mode, labels);
        }
        ofB.set(mode, labels, mapOfB);
    }
    return {ofA.result(context), ofB.result(context), std::move(notes)};
}

} // namespace tenscope
