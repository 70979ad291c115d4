#include "core/platform/OutputFile.h"
#include "ui/figure/export/AnimationWriter.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include <gif_lib.h>

namespace tenscope::ui {
namespace {

/// Up to 256 colors that stand in for all others. The table only grows, so a color never changes its stand-in.
class GifColors {
public:
    /// Takes in the most frequent colors, and all that are far from those. It leaves some room for later frames.
    void start(const QImage& frame, std::span<const Color> expected)
    {
        constexpr std::size_t kFirstShare = 240;
        std::unordered_map<Color, std::size_t> counts;
        std::ranges::for_each(expected, [&](Color color) { ++counts[color]; });
        for (const Color color :
             std::span(reinterpret_cast<const Color*>(frame.constBits()), frame.sizeInBytes() / 4)) {
            ++counts[color];
        }
        std::vector<std::pair<std::size_t, Color>> byCount;
        byCount.reserve(counts.size());
        for (const auto& [color, count] : counts) {
            byCount.emplace_back(count, color);
        }
        std::ranges::sort(byCount, std::greater());
        while (!takeAll(byCount, kFirstShare)) {
            m_tolerance = (m_tolerance * 1.2) + 1;
        }
    }

    GifByteType placeOf(Color color)
    {
        const auto [known, isNew] = m_places.try_emplace(color);
        if (isNew) {
            if (m_table.size() < 256 && distanceBetween(*nearest(color), color) > (2 * m_tolerance) + 4) {
                m_table.push_back(color);
            }
            known->second = static_cast<GifByteType>(nearest(color) - m_table.begin());
        }
        return known->second;
    }

    std::array<GifColorType, 256> table() const
    {
        std::array<GifColorType, 256> colors{};
        std::ranges::transform(m_table, colors.begin(), [](Color color) {
            return GifColorType{static_cast<GifByteType>(qRed(color)), static_cast<GifByteType>(qGreen(color)),
                                static_cast<GifByteType>(qBlue(color))};
        });
        return colors;
    }

private:
    std::vector<Color>::const_iterator nearest(Color color) const
    {
        return std::ranges::min_element(m_table, {}, [color](Color known) { return distanceBetween(known, color); });
    }

    bool takeAll(const std::vector<std::pair<std::size_t, Color>>& colors, std::size_t most)
    {
        m_table.clear();
        return std::ranges::all_of(colors, [&](const auto& counted) {
            if (m_table.empty() || distanceBetween(*nearest(counted.second), counted.second) > m_tolerance) {
                m_table.push_back(counted.second);
            }
            return m_table.size() <= most;
        });
    }

    std::vector<Color> m_table;
    std::unordered_map<Color, GifByteType> m_places;
    double m_tolerance = 0;
};

/// The part in which two frames differ; at least one pixel.
QRect changedPart(const QImage& before, const QImage& after)
{
    QRect changed;
    for (int y = 0; y < after.height(); ++y) {
        const std::span old(reinterpret_cast<const Color*>(before.constScanLine(y)), before.width());
        const std::span now(reinterpret_cast<const Color*>(after.constScanLine(y)), after.width());
        if (const auto first = std::ranges::mismatch(old, now).in1; first != old.end()) {
            const auto last = std::mismatch(old.rbegin(), old.rend(), now.rbegin()).first.base();
            changed |= QRect(static_cast<int>(first - old.begin()), y, static_cast<int>(last - first), 1);
        }
    }
    return changed.isEmpty() ? QRect(0, 0, 1, 1) : changed;
}

class GifWriter final : public AnimationWriter {
public:
    GifWriter(const std::filesystem::path& path, double framesPerSecond)
        : m_file(path), m_framesPerSecond(framesPerSecond)
    {
        // giflib is C, so its callback only collects the bytes, and nothing is thrown through it.
        const auto collect = [](GifFileType* gif, const GifByteType* bytes, int count) {
            static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
            return count;
        };
        int error = 0;
        m_gif.reset(EGifOpen(&m_bytes, collect, &error));
        require(m_gif ? GIF_OK : GIF_ERROR);
        EGifSetGifVersion(m_gif.get(), true);
    }

    void add(const QImage& frame, std::span<const Color> colors) override
    {
        const QImage image = frame.convertToFormat(QImage::Format_RGB32);
        if (m_count == 0) {
            m_colors.start(image, colors);
            writeHead(image.size());
        }
        const QRect part = m_count == 0 ? image.rect() : changedPart(m_last, image);
        std::vector<GifByteType> places;
        places.reserve(static_cast<std::size_t>(part.width()) * part.height());
        for (int y = part.top(); y <= part.bottom(); ++y) {
            const Color* line = reinterpret_cast<const Color*>(image.constScanLine(y)) + part.left();
            for (int x = 0; x < part.width(); ++x) {
                places.push_back(x > 0 && line[x] == line[x - 1] ? places.back() : m_colors.placeOf(line[x]));
            }
        }
        writeDelay();
        std::array<GifColorType, 256> table = m_colors.table();
        const ColorMapObject map{256, 8, false, table.data()};
        require(EGifPutImageDesc(m_gif.get(), part.left(), part.top(), part.width(), part.height(), false, &map));
        require(EGifPutLine(m_gif.get(), places.data(), static_cast<int>(places.size())));
        m_file.write(std::exchange(m_bytes, {}));
        m_last = image;
        ++m_count;
    }

    void finish() override
    {
        m_gif.reset();
        m_file.write(m_bytes);
        m_file.commit();
    }

private:
    static void require(int status)
    {
        if (status != GIF_OK) {
            throw Error("the GIF could not be encoded");
        }
    }

    void writeHead(QSize size)
    {
        std::array<GifColorType, 256> table = m_colors.table();
        const ColorMapObject map{256, 8, false, table.data()};
        require(EGifPutScreenDesc(m_gif.get(), size.width(), size.height(), 8, 0, &map));
        constexpr std::array<GifByteType, 3> kLoopForEver{1, 0, 0};
        require(EGifPutExtensionLeader(m_gif.get(), APPLICATION_EXT_FUNC_CODE));
        require(EGifPutExtensionBlock(m_gif.get(), 11, "NETSCAPE2.0"));
        require(EGifPutExtensionBlock(m_gif.get(), kLoopForEver.size(), kLoopForEver.data()));
        require(EGifPutExtensionTrailer(m_gif.get()));
    }

    /// A GIF counts in hundredths of a second. Rounding each frame's end keeps the mean rate exact.
    void writeDelay()
    {
        const auto endOf = [this](int frames) {
            return static_cast<int>(std::lround(100 * frames / m_framesPerSecond));
        };
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, endOf(m_count + 1) - endOf(m_count),
                                           NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> bytes{};
        EGifGCBToExtension(&control, bytes.data());
        require(EGifPutExtension(m_gif.get(), GRAPHICS_EXT_FUNC_CODE, bytes.size(), bytes.data()));
    }

    struct Closer {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    OutputFile m_file;
    double m_framesPerSecond;
    std::string m_bytes;
    std::unique_ptr<GifFileType, Closer> m_gif;
    GifColors m_colors;
    QImage m_last;
    int m_count = 0;
};

} // namespace

std::unique_ptr<AnimationWriter> makeGifWriter(const std::filesystem::path& path, double framesPerSecond)
{
    return std::make_unique<GifWriter>(path, framesPerSecond);
}

} // namespace tenscope::ui
