#pragma once

#include "core/render/layouts/Voxels.h"

namespace tenscope {

/// A point in a picture. Depth grows away from the viewer, and is 0 at the box's center.
struct Projected {
    double x = 0;
    double y = 0;
    double depth = 0;
};

/// Voxels as a camera sees them. The projection is parallel, so all have one outline, which is stamped from the back to
/// the front. The scale fits the box from any side, and so stays as it turns.
class VoxelPicture {
public:
    VoxelPicture(const Voxels& voxels, Camera camera, PixelSize size, const Context& context);

    /// Where a point is drawn, given its position from 0 to 1 along each of the box's axes.
    Projected project(std::array<double, 3> shares) const;

    /// Four bytes per pixel, each a Color; transparent where no voxel is.
    const cv::Mat& colors() const { return m_colors; }

    std::optional<std::size_t> voxelAt(int x, int y) const;

private:
    struct Stamp;

    Stamp makeStamp(const Voxels& voxels) const;
    void stampAll(const Voxels& voxels, const Context& context);
    void shadeAll(const Voxels& voxels);

    Projected m_corner;
    std::array<Projected, 3> m_edges;
    double m_radius = 1;
    /// Per pixel: four times the voxel's number plus the axis of its face; or -1.
    cv::Mat_<int> m_faces;
    cv::Mat m_colors;
};

} // namespace tenscope
