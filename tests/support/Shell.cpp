#include "tests/support/Shell.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>

namespace tenscope::test {

QJsonObject Outcome::json() const
{
    return QJsonDocument::fromJson(out).object();
}

Outcome runScript(const Scratch& scratch, const QString& script, const QByteArray& input)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name :
         {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR", "FORCE_COLOR", "NO_COLOR"}) {
        environment.remove(name);
    }
    environment.insert("PATH", QFileInfo(TENSCOPE_PROGRAM).path() + u':' + environment.value("PATH"));
    environment.insert("TACO_TENSOR_PATH", scratch.path("taco"));

    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(scratch.path("."));
    shell.start("bash", {"-e", "-o", "pipefail", "-c", script});
    shell.write(input);
    shell.closeWriteChannel();
    const bool exited = shell.waitForFinished(-1) && shell.exitStatus() == QProcess::NormalExit;
    return {exited ? shell.exitCode() : -1, shell.readAllStandardOutput(), shell.readAllStandardError()};
}

QStringList examplesOn(const QString& page, const QString& language)
{
    QFile file(TENSCOPE_SOURCE_DIR "/" + page);
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("there is no page %s", qPrintable(page));
    }
    const QRegularExpression fenced("```" + language + "\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
    QStringList examples;
    for (const QRegularExpressionMatch& block : fenced.globalMatch(QString::fromUtf8(file.readAll()))) {
        examples.append(block.captured(1));
    }
    return examples;
}

} // namespace tenscope::test
