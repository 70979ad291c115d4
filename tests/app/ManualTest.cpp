#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"

#include <QDir>
#include <QRegularExpression>

namespace tenscope::test {

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    /// Each page's examples run in order, in a folder of their own. Those that build or install are left out.
    void commandLineExamplesRun()
    {
        const QStringList pages = QDir(TENSCOPE_SOURCE_DIR "/docs").entryList({"*.md"}) << "../README.md";
        for (const QString& page : pages) {
            const Scratch scratch;
            QVERIFY(QFile::link(TENSCOPE_BINARY_DIR, scratch.path("build")));
            for (const QString& example :
                 examplesOn("docs/" + page, "sh").filter(QRegularExpression("^(build/)?tenscope "))) {
                const Outcome outcome = runScript(scratch, example);
                QVERIFY2(outcome.status == 0, qPrintable(example + outcome.error));
            }
        }
    }

    void everyFlagIsInTheManual()
    {
        const Scratch scratch;
        const QString manual = runScript(scratch, "cat '" TENSCOPE_SOURCE_DIR "'/docs/*.md").out;
        const QString page = runScript(scratch, "tenscope --man-page | sed 's/\\\\-/-/g'").out;
        VERIFY_CONTAINS(page, "--terminal");
        for (const QRegularExpressionMatch& flag : QRegularExpression("--[a-z-]+").globalMatch(page)) {
            QVERIFY2(manual.contains(flag.captured()), qPrintable(flag.captured()));
        }
    }
};

TENSCOPE_TEST(ManualTest);

} // namespace tenscope::test

#include "ManualTest.moc"
