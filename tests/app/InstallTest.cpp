#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"

#include <QImage>

namespace tenscope::test {

const QString kBuildExample =
    "cmake -B out -G Ninja -DCMAKE_PREFIX_PATH=$PWD/prefix -DCMAKE_CXX_FLAGS='" TENSCOPE_CXX_FLAGS "'\n"
    "cmake --build out\n";

class InstallTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const Outcome installed =
            runScript(m_scratch, "cmake --install '" TENSCOPE_BINARY_DIR "' --prefix $PWD/prefix");
        QVERIFY2(installed.status == 0, qPrintable(installed.error));
    }

    void theManualsExampleBuildsAgainstTheInstalledLibrary()
    {
        const QString page = "docs/library.md";
        m_scratch.write("CMakeLists.txt", examplesOn(page, "cmake").first().toUtf8());
        m_scratch.write("main.cpp", examplesOn(page, "cpp").first().toUtf8());
        // With all the other headers, none of which may need one that is not installed.
        const Outcome built =
            runScript(m_scratch, "find prefix/include/tenscope -name '*.h' -printf '#include <%P>\\n' >> main.cpp\n" +
                                     kBuildExample);
        QVERIFY2(built.status == 0, built.out + built.error.toUtf8());
        QCOMPARE(QString(runScript(m_scratch, "out/example").out), examplesOn(page, "text").first());
    }

    void aProgramWrittenAgainstTheFirstReleaseStillWorks()
    {
        m_scratch.write("CMakeLists.txt", examplesOn("docs/library.md", "cmake").first().toUtf8());
        const Outcome ran = runScript(m_scratch, "cp '" TENSCOPE_SOURCE_DIR "/tests/released/Program.cpp' main.cpp\n" +
                                                     kBuildExample + "out/example");
        QVERIFY2(ran.status == 0, ran.out + ran.error.toUtf8());
    }

    void theThumbnailerDraws()
    {
        m_scratch.write("a.tns", "1 1 1\n9 9 1\n");
        const Outcome drawn = runScript(
            m_scratch,
            "prefix/bin/$(sed -n 's/%i/a.tns/; s/%s/64/g; s/%o/thumbnail/; s/^Exec=//p' prefix/share/thumbnailers/*)");
        QCOMPARE(drawn.error, "");
        QCOMPARE(QImage(m_scratch.path("thumbnail")).size(), QSize(64, 64));
    }

    void bashCompletes_data()
    {
        QTest::addColumn<QByteArray>("expected");
        QTest::newRow("rend") << QByteArray("render\n");
        QTest::newRow("render a.tns --term") << QByteArray("--terminal\n");
        QTest::newRow("render a.tns --layout m") << QByteArray("montage\n");
        QTest::newRow("info a.tns --numbering n") << QByteArray("numpy\n");
        QTest::newRow("generate kro") << QByteArray("kronecker\n");
    }

    void bashCompletes()
    {
        QFETCH(const QByteArray, expected);
        const QString script = "source prefix/share/bash-completion/completions/tenscope; set +e\n"
                               "COMP_WORDS=(tenscope %1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                               "_tenscope tenscope ${COMP_WORDS[-1]} ${COMP_WORDS[-2]}; echo ${COMPREPLY[@]}";
        QCOMPARE(runScript(m_scratch, script.arg(QTest::currentDataTag())).out, expected);
    }

    void theLibraryLinksIntoASharedOne()
    {
        m_scratch.write("main.cpp", examplesOn("docs/library.md", "cpp").first().toUtf8());
        m_scratch.write("CMakeLists.txt", examplesOn("docs/library.md", "cmake")
                                              .first()
                                              .replace("executable(example", "library(example SHARED")
                                              .toUtf8());
        const Outcome built = runScript(m_scratch, kBuildExample + "ls out/libexample.so");
        QVERIFY2(built.status == 0, built.out + built.error.toUtf8());
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(InstallTest);

} // namespace tenscope::test

#include "InstallTest.moc"
