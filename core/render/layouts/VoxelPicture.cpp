#include "core/render/layouts/VoxelPicture.h"

#include "core/base/Parallel.h"

#include <Eigen/Geometry>
#include <opencv2/imgproc.hpp>

#include <numbers>

namespace tenscope {
namespace {

/// Darkens a color to `light`, and then mixes in `fog` of the background.
Color litAndFogged(Color color, double light, double fog, Color background)
{
    Color result = 0xff000000;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const double channel =
            (((color >> shift) & 0xffU) * light * (1 - fog)) + (((background >> shift) & 0xffU) * fog);
        result |= static_cast<Color>(std::lround(channel)) << shift;
    }
    return result;
}

} // namespace

/// The pixels of one voxel around its center, each with the axis of its face.
struct VoxelPicture::Stamp {
    std::vector<std::pair<cv::Point, int>> pixels;
    /// Small voxels fill their cells; large ones leave a gap, so that they can be counted.
    bool touching = true;
};

VoxelPicture::VoxelPicture(const Voxels& voxels, Camera camera, PixelSize size, const Context& context)
    : m_faces(size.height, size.width, -1), m_colors(size.height, size.width, CV_8UC4, cv::Scalar())
{
    // The box has the modes' proportions, but never becomes a sliver.
    constexpr double kThinnest = 0.4;
    Eigen::Vector3d extents;
    for (int which = 0; which < 3; ++which) {
        extents[which] = static_cast<double>(voxels.axis(which).covered().size());
    }
    extents = (extents / extents.maxCoeff()).cwiseMax(kThinnest);
    m_radius = std::min(size.width, size.height) / 2.0;
    extents *= 2 * m_radius / extents.norm();
    constexpr double kDegree = std::numbers::pi / 180;
    const Eigen::Matrix3d edges = (Eigen::AngleAxisd(camera.pitch * kDegree, Eigen::Vector3d::UnitX()) *
                                   Eigen::AngleAxisd(camera.yaw * kDegree, Eigen::Vector3d::UnitY()))
                                      .toRotationMatrix() *
                                  extents.asDiagonal();
    const Eigen::Vector3d corner =
        Eigen::Vector3d(size.width / 2.0, size.height / 2.0, 0) - (edges.rowwise().sum() / 2);
    m_corner = {corner.x(), corner.y(), corner.z()};
    for (int which = 0; which < 3; ++which) {
        m_edges[which] = {edges(0, which), edges(1, which), edges(2, which)};
    }
    stampAll(voxels, context);
    shadeAll(voxels);
}

Projected VoxelPicture::project(std::array<double, 3> shares) const
{
    Projected point = m_corner;
    for (std::size_t which = 0; which < 3; ++which) {
        point.x += shares[which] * m_edges[which].x;
        point.y += shares[which] * m_edges[which].y;
        point.depth += shares[which] * m_edges[which].depth;
    }
    return point;
}

std::optional<std::size_t> VoxelPicture::voxelAt(int x, int y) const
{
    const bool hit = cv::Rect({}, m_faces.size()).contains(cv::Point(x, y)) && m_faces(y, x) >= 0;
    return hit ? std::optional<std::size_t>(m_faces(y, x) / 4) : std::nullopt;
}

VoxelPicture::Stamp VoxelPicture::makeStamp(const Voxels& voxels) const
{
    constexpr double kLeastForGaps = 7;
    std::array<cv::Point2d, 3> halves;
    double thinnest = m_radius;
    for (std::size_t which = 0; which < 3; ++which) {
        const Projected& edge = m_edges[which];
        const auto bins = static_cast<double>(voxels.axis(which).count());
        halves[which] = cv::Point2d(edge.x, edge.y) / (2 * bins);
        thinnest = std::min(thinnest, std::hypot(edge.x, edge.y, edge.depth) / bins);
    }
    Stamp stamp{{}, thinnest < kLeastForGaps};
    const int reach = static_cast<int>(cv::norm(halves[0]) + cv::norm(halves[1]) + cv::norm(halves[2])) + 2;
    cv::Mat_<std::uint8_t> faces(cv::Size((2 * reach) + 1, (2 * reach) + 1), 0);
    for (std::size_t which = 0; which < 3; ++which) {
        const cv::Point2d center = halves[which] * (m_edges[which].depth > 0 ? -1 : 1);
        const cv::Point2d u = halves[(which + 1) % 3];
        const cv::Point2d v = halves[(which + 2) % 3];
        std::vector<cv::Point> corners;
        for (const cv::Point2d& point : {center - u - v, center + u - v, center + u + v, center - u + v}) {
            corners.push_back(cv::Point(point * (stamp.touching ? std::max(1 - (0.7 / thinnest), 0.5) : 0.84)) +
                              cv::Point(reach, reach));
        }
        cv::fillConvexPoly(faces, corners, static_cast<double>(which + 1));
    }
    std::vector<cv::Point> filled;
    cv::findNonZero(faces, filled);
    for (const cv::Point& pixel : filled) {
        stamp.pixels.emplace_back(pixel - cv::Point(reach, reach), faces(pixel) - 1);
    }
    return stamp;
}

void VoxelPicture::stampAll(const Voxels& voxels, const Context& context)
{
    const Stamp stamp = makeStamp(voxels);
    const std::array counts{voxels.axis(0).count(), voxels.axis(1).count(), voxels.axis(2).count()};
    const std::array strides{std::size_t{1}, counts[0], counts[0] * counts[1]};
    const cv::Rect picture({}, m_faces.size());
    const auto draw = [&](std::array<std::size_t, 3> steps) {
        std::size_t voxel = 0;
        std::array<double, 3> shares{};
        for (std::size_t which = 0; which < 3; ++which) {
            const std::size_t bin = m_edges[which].depth > 0 ? counts[which] - 1 - steps[which] : steps[which];
            voxel += bin * strides[which];
            shares[which] = (static_cast<double>(bin) + 0.5) / static_cast<double>(counts[which]);
        }
        const auto isCovered = [&](std::size_t which) {
            return steps[which] + 1 < counts[which] &&
                   voxels.shadeOf(m_edges[which].depth > 0 ? voxel - strides[which] : voxel + strides[which]) !=
                       shade::kAbsent;
        };
        if (voxels.shadeOf(voxel) == shade::kAbsent ||
            (stamp.touching && isCovered(0) && isCovered(1) && isCovered(2))) {
            return;
        }
        const Projected point = project(shares);
        const cv::Point center(cv::Point2d(point.x, point.y));
        for (const auto& [offset, face] : stamp.pixels) {
            if (picture.contains(center + offset)) {
                m_faces(center + offset) = static_cast<int>(voxel * 4) + face;
            }
        }
    };
    for (std::size_t layer = 0; layer < counts[2]; ++layer) {
        context.checkpoint();
        for (std::size_t row = 0; row < counts[1]; ++row) {
            for (std::size_t column = 0; column < counts[0]; ++column) {
                draw({column, row, layer});
            }
        }
    }
}

void VoxelPicture::shadeAll(const Voxels& voxels)
{
    constexpr std::array kLightOnFace{0.72, 1.0, 0.87};
    constexpr double kDeepestFog = 0.6;
    const Palette& palette = voxels.key().palette;
    parallelFor(0, m_faces.rows, [&](int y) {
        auto* colors = m_colors.ptr<Color>(y);
        for (int x = 0; x < m_faces.cols; ++x) {
            const int face = m_faces(y, x);
            if (face < 0 || (x > 0 && face == m_faces(y, x - 1))) {
                colors[x] = face < 0 ? 0 : colors[x - 1];
                continue;
            }
            std::array<double, 3> shares{};
            for (std::size_t which = 0; const std::size_t bin : voxels.binsOf(face / 4)) {
                shares[which] = (static_cast<double>(bin) + 0.5) / static_cast<double>(voxels.axis(which).count());
                ++which;
            }
            const double distance = std::clamp((project(shares).depth / m_radius * 0.85) + 0.4, 0.0, 1.0);
            colors[x] = litAndFogged(palette[voxels.shadeOf(face / 4)], kLightOnFace[face % 4], kDeepestFog * distance,
                                     palette[shade::kPaper]);
        }
    });
}

} // namespace tenscope
