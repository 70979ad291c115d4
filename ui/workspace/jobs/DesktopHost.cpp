#include "ui/workspace/jobs/DesktopHost.h"

#include "core/base/Context.h"
#include "core/base/Text.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/PictureFile.h"

#include <QImageReader>
#include <QPainter>
#include <QProcess>
#include <QScopeGuard>

#include <csignal>

#include <unistd.h>

namespace tenscope::ui {
namespace {

GrayPicture readPicture(const std::filesystem::path& path)
{
    QImageReader reader(fromPath(path));
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const QImage picture = reader.read();
    if (picture.isNull()) {
        throw InputError(0, "cannot read the picture: " + reader.errorString().toStdString());
    }
    // What is transparent shows the white behind it, whatever color it hides.
    QImage gray(picture.size(), QImage::Format_Grayscale8);
    gray.fill(Qt::white);
    QPainter(&gray).drawImage(gray.rect(), picture);
    GrayPicture result{gray.width(), gray.height(), {}};
    for (int y = 0; y < gray.height(); ++y) {
        result.pixels.insert(result.pixels.end(), gray.constScanLine(y), gray.constScanLine(y) + gray.width());
    }
    return result;
}

std::string lastLines(const QByteArray& output)
{
    constexpr qsizetype kMostLines = 12;
    const QByteArrayList lines = output.trimmed().split('\n');
    return lines.last(std::min(lines.size(), kMostLines)).join('\n').toStdString();
}

std::string runProgram(const ProgramCall& call, const Context& context)
{
    QStringList words;
    std::ranges::transform(call.words, std::back_inserter(words), toQt);
    const QString program = words.takeFirst();
    QProcess process;
    process.setWorkingDirectory(fromPath(call.directory));
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(fromPath(call.output));
    // In a process group of its own, one signal reaches all that it has started.
    process.setChildProcessModifier([] { setpgid(0, 0); });
    process.start(program.contains(u'/') ? fromPath(call.directory / toPath(program)) : program, words);
    if (!process.waitForStarted(-1)) {
        throw Error("cannot start " + inQuotes(call.words.front()) + ": " + process.errorString().toStdString());
    }
    const auto endGroup = qScopeGuard([&process, group = static_cast<pid_t>(process.processId())] {
        kill(-group, SIGKILL);
        process.waitForFinished(-1);
    });

    constexpr qsizetype kKeptBytes = 8192;
    QByteArray errorOutput;
    while (process.state() != QProcess::NotRunning) {
        context.checkpoint();
        process.waitForFinished(10);
        errorOutput = (errorOutput + process.readAllStandardError()).right(kKeptBytes);
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        throw Error(process.exitStatus() == QProcess::NormalExit
                        ? "ended with status " + std::to_string(process.exitCode())
                        : "was ended by a signal",
                    lastLines(errorOutput));
    }
    return lastLines(errorOutput);
}

} // namespace

const Host& desktopHost()
{
    static const Host kHost{readPicture, runProgram, readCarriedRecipe};
    return kHost;
}

} // namespace tenscope::ui
