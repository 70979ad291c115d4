#include "core/render/layouts/Voxels.h"

#include "core/render/color/Raster.h"

namespace tenscope {

Voxels::Voxels(const FrameRequest& request, const Depth& depth, const Context& context)
    : m_depthMode(depth.mode),
      m_depthAxis(Interval::of(depth.range), depth.range, request.size.width, request.colors.binPixels)
{
    std::vector<IndexRange> ranges(m_depthAxis.count());
    for (std::size_t bin = 0; bin < ranges.size(); ++bin) {
        ranges[bin] = m_depthAxis.indicesOf(bin);
    }
    m_layers = binLayers(request, depth.mode, ranges, context);
    const ColorScale scale = chooseScale(m_layers, request.colors);
    m_key = std::make_shared<Frame>(colorBins(m_layers.front(), request, scale));
    for (const BinGrid& layer : m_layers) {
        const cv::Mat shades = shadeBins(layer, scale);
        m_shades.insert(m_shades.end(), shades.datastart, shades.dataend);
    }
}

const BinAxis& Voxels::axis(std::size_t which) const
{
    return which == 2 ? m_depthAxis : (which == 1 ? m_layers.front().rows() : m_layers.front().columns());
}

std::size_t Voxels::modeOf(std::size_t which) const
{
    const Plane& plane = m_layers.front().plane();
    return std::array{plane.columnMode, plane.rowMode, m_depthMode}[which];
}

std::array<std::size_t, 3> Voxels::binsOf(std::size_t voxel) const
{
    const std::size_t columns = axis(0).count();
    const std::size_t rows = axis(1).count();
    return {voxel % columns, voxel / columns % rows, voxel / columns / rows};
}

} // namespace tenscope
