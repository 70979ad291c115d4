#include "core/base/Text.h"
#include "core/io/bytes/ByteSource.h"
#include "core/platform/ChildProcess.h"
#include "core/platform/OutputFile.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/AnimationWriter.h"

#include <QProcess>
#include <QStandardPaths>

namespace tenscope::ui {
namespace {

/// ffmpeg needs to seek in its output, so it writes to a temporary file. It never sees the user's name for it.
class Mp4Writer final : public AnimationWriter {
public:
    Mp4Writer(const std::filesystem::path& path, double framesPerSecond, Context context)
        : m_file(path), m_framesPerSecond(framesPerSecond), m_context(std::move(context))
    {
    }

    Mp4Writer(const Mp4Writer&) = delete;
    Mp4Writer& operator=(const Mp4Writer&) = delete;

    ~Mp4Writer() override
    {
        m_ffmpeg.kill();
        m_ffmpeg.waitForFinished();
    }

    void add(const QImage& frame, std::span<const Color> /*colors*/) override
    {
        if (!std::exchange(m_isStarted, true)) {
            start(frame);
        }
        const QImage image = frame.convertToFormat(QImage::Format_RGBX8888);
        m_ffmpeg.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
        while (m_ffmpeg.bytesToWrite() > 0 && m_ffmpeg.state() == QProcess::Running) {
            m_context.checkpoint();
            m_ffmpeg.waitForBytesWritten(50);
        }
        if (m_ffmpeg.state() != QProcess::Running) {
            fail();
        }
    }

    void finish() override
    {
        m_ffmpeg.closeWriteChannel();
        while (m_ffmpeg.state() == QProcess::Running) {
            m_context.checkpoint();
            m_ffmpeg.waitForFinished(50);
        }
        if (m_ffmpeg.exitStatus() != QProcess::NormalExit || m_ffmpeg.exitCode() != 0) {
            fail();
        }
        FileSource encoded(draft(), m_context);
        std::string piece(std::size_t{1} << 20U, '\0');
        while (const std::size_t count = encoded.read(piece)) {
            m_file.write({piece.data(), count});
        }
        m_file.commit();
    }

private:
    std::filesystem::path draft() const { return m_folder.path() / "animation.mp4"; }

    /// Players want even sides, and the colors of high-definition video.
    void start(const QImage& frame)
    {
        const QString options =
            QStringLiteral("-loglevel error -f rawvideo -pix_fmt rgb0 -s %1x%2 -framerate %3 -i - -vf "
                           "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=%4,scale=out_color_matrix=bt709 -colorspace bt709 "
                           "-pix_fmt yuv420p -crf 16 -q:v 2 -movflags +faststart")
                .arg(frame.width())
                .arg(frame.height())
                .arg(m_framesPerSecond)
                .arg(frame.pixelColor(frame.rect().bottomRight()).name());
        m_ffmpeg.start(QStandardPaths::findExecutable(QStringLiteral("ffmpeg")), options.split(u' ')
                                                                                     << fromPath(draft()));
        if (!m_ffmpeg.waitForStarted()) {
            throw Error("ffmpeg could not be started: " + m_ffmpeg.errorString().toStdString());
        }
    }

    [[noreturn]] void fail()
    {
        m_context.checkpoint();
        const QByteArray reason = m_ffmpeg.readAllStandardError().trimmed().split('\n').first();
        throw Error("ffmpeg could not encode the animation: " + printable(reason.toStdString()));
    }

    OutputFile m_file;
    double m_framesPerSecond;
    Context m_context;
    TemporaryFolder m_folder;
    QProcess m_ffmpeg;
    bool m_isStarted = false;
};

} // namespace

std::unique_ptr<AnimationWriter> makeMp4Writer(const std::filesystem::path& path, double framesPerSecond,
                                               const Context& context)
{
    return std::make_unique<Mp4Writer>(path, framesPerSecond, context);
}

bool hasFfmpeg()
{
    return !QStandardPaths::findExecutable(QStringLiteral("ffmpeg")).isEmpty();
}

} // namespace tenscope::ui
