#include "core/tensor/Labels.h"

#include "core/base/Text.h"

namespace tenscope {

void Labels::append(std::string_view label)
{
    m_longest = label.size() > longest().size() ? size() : m_longest;
    m_ends.push_back(m_text.append(label).size());
}

std::string_view Labels::operator[](std::uint64_t index) const
{
    if (index >= size()) {
        return {};
    }
    const std::size_t begin = index == 0 ? 0 : m_ends[index - 1];
    return std::string_view(m_text).substr(begin, m_ends[index] - begin);
}

std::optional<Index> Labels::find(std::string_view label) const
{
    for (std::size_t index = 0; index < size(); ++index) {
        if ((*this)[index] == label) {
            return static_cast<Index>(index);
        }
    }
    return std::nullopt;
}

std::vector<Index> Labels::search(std::string_view text, std::size_t most) const
{
    const std::string wanted = lowercased(text);
    std::vector<Index> equal;
    std::vector<Index> holding;
    for (std::size_t index = 0; index < size() && equal.size() < most; ++index) {
        const std::string label = lowercased((*this)[index]);
        if (label == wanted) {
            equal.push_back(static_cast<Index>(index));
        } else if (holding.size() < most && label.find(wanted) != std::string::npos) {
            holding.push_back(static_cast<Index>(index));
        }
    }
    return equal.empty() ? holding : equal;
}

} // namespace tenscope
