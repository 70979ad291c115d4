// The tree of a TileIndex as bytes.

#include "core/render/index/TileIndex.h"

namespace tenscope {
namespace {

/// Calls `visit` for each number of a node and its descendants. It may change them, the counts of children too.
template <class Node, class Visit>
void forEachNumberOf(Node& node, const Visit& visit)
{
    std::conditional_t<std::is_const_v<Node>, const std::size_t, std::size_t> children = node.children.size();
    visit(node.corner, node.depth, node.points, node.cells, children);
    if constexpr (!std::is_const_v<Node>) {
        node.children.resize(children);
    }
    for (Node& child : node.children) {
        forEachNumberOf(child, visit);
    }
}

} // namespace

std::string TileIndex::tree() const
{
    std::string bytes;
    const auto put = [&bytes](const auto&... fields) {
        (bytes.append(reinterpret_cast<const char*>(&fields), sizeof fields), ...);
    };
    put(m_pointBytes, m_cellBytes, m_levels.size());
    std::ranges::for_each(m_levels, put);
    forEachNumberOf(m_root, put);
    return bytes;
}

TileIndex::TileIndex(TileKey key, std::string_view tree, PageBlock points, PageBlock cells)
    : m_key(std::move(key)), m_points(std::move(points)), m_cells(std::move(cells))
{
    const auto take = [&tree](auto&... fields) {
        if (tree.size() < (sizeof fields + ...)) {
            throw InputError(0, "the index is cut short");
        }
        ((tree.copy(reinterpret_cast<char*>(&fields), sizeof fields), tree.remove_prefix(sizeof fields)), ...);
    };
    std::size_t levels = 0;
    take(m_pointBytes, m_cellBytes, levels);
    m_levels.resize(levels);
    std::ranges::for_each(m_levels, take);
    forEachNumberOf(m_root, take);
}

} // namespace tenscope
