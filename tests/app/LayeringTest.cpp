#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"

#include <QDirIterator>

namespace tenscope::test {

/// Includes point one way; docs/architecture.md draws it.
class LayeringTest : public QObject {
    Q_OBJECT

private slots:
    void includesPointDownward_data()
    {
        QTest::addColumn<QString>("allowed");
        QTest::newRow("core/base") << "";
        QTest::newRow("core/platform") << "core/base";
        QTest::newRow("core/tensor") << "core/(base|platform)";
        for (const char* folder : {"core/io", "core/analysis"}) {
            QTest::newRow(folder) << "core/(base|platform|tensor)";
        }
        QTest::newRow("core/generate") << "core/(base|platform|tensor|io)";
        QTest::newRow("core/ops") << "core/(base|platform|tensor|io|generate|analysis)";
        QTest::newRow("core/render") << "core/(base|platform|tensor|analysis)";
        QTest::newRow("core/source") << "core/(base|platform|tensor|io|generate)";
        QTest::newRow("core/recipe") << "core/(?!lab|api|tenscope)";
        QTest::newRow("core/api") << "core/";
        QTest::newRow("core/lab") << "core/";
        QTest::newRow("ui/figure") << "core/|Q";
        QTest::newRow("ui/workspace") << "core/|Q|ui/figure";
        QTest::newRow("ui/canvas") << "core/|Q|ui/(figure|workspace|widgets)";
        QTest::newRow("ui/widgets") << "core/|Q|ui/(figure|workspace)";
        QTest::newRow("ui/panels") << "core/|Q|ui/(figure|workspace|widgets)";
        QTest::newRow("ui/tables") << "core/|Q|ui/(figure|workspace|widgets)";
        QTest::newRow("ui/shell") << "core/|Q|ui/";
    }

    void includesPointDownward()
    {
        QFETCH(const QString, allowed);
        const QString folder = QTest::currentDataTag();
        const QRegularExpression include("^#include [\"<]((?:core/|ui/|app/|tests/|Q).*)[\">]",
                                         QRegularExpression::MultilineOption);
        const QRegularExpression permitted("^(" + folder + (allowed.isEmpty() ? "" : "|") + allowed + ")");
        const bool widgetsAllowed = folder != "ui/figure" && folder != "ui/workspace";
        int count = 0;
        for (QDirIterator files(TENSCOPE_SOURCE_DIR "/" + folder, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++count) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            for (const QRegularExpressionMatch& match : include.globalMatch(QString::fromUtf8(file.readAll()))) {
                const QString header = match.captured(1);
                const bool isWidget = QFile::exists(TENSCOPE_WIDGET_HEADERS "/" + header);
                QVERIFY2(permitted.match(header).hasMatch() && (widgetsAllowed || !isWidget),
                         qPrintable(file.fileName() + " includes " + header));
            }
        }
        QVERIFY(count > 0);
    }

    /// Parallel.h tells why.
    void onlyTheBaseFolderStartsParallelWork()
    {
        const Outcome found =
            runScript({}, "cd '" TENSCOPE_SOURCE_DIR "'; grep -rlE 'tbb::(parallel_|task_group)' app core ui | "
                          "xargs dirname | sort -u");
        QCOMPARE(found.out, "core/base\n");
    }

    void onlyThePlatformFolderCallsTheSystem()
    {
        const Outcome found = runScript(
            {}, "cd '" TENSCOPE_SOURCE_DIR "'; grep -rlE "
                "'include <(sys/.*|unistd.h|fcntl.h|poll.h|spawn.h|c?signal.*)>' app core ui --exclude-dir=clients |  "
                "xargs dirname | sort -u");
        QCOMPARE(found.out, "core/platform\n");
    }
};

TENSCOPE_TEST(LayeringTest);

} // namespace tenscope::test

#include "LayeringTest.moc"
