#pragma once

#include "core/render/layouts/Layers.h"

namespace tenscope {

/// Three modes in bins. Its axes are the columns, the rows and the depth, in that order.
class Voxels {
public:
    /// Each axis gets at most as many bins as the request has pixels across.
    Voxels(const FrameRequest& request, const Depth& depth, const Context& context);

    const BinAxis& axis(std::size_t which) const;
    std::size_t modeOf(std::size_t which) const;
    const std::vector<BinGrid>& layers() const { return m_layers; }

    /// The frame whose scale the color bar shows.
    const Frame& key() const { return *m_key; }

    /// A voxel's number counts along the columns first, and the depth last.
    std::uint8_t shadeOf(std::size_t voxel) const { return m_shades[voxel]; }
    std::array<std::size_t, 3> binsOf(std::size_t voxel) const;

private:
    std::size_t m_depthMode;
    BinAxis m_depthAxis;
    std::vector<BinGrid> m_layers;
    FramePtr m_key;
    std::vector<std::uint8_t> m_shades;
};

} // namespace tenscope
