#include "tests/support/Registry.h"
#include "tests/support/Shell.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

namespace tenscope::test {
namespace {

/// The path of the first key whose released value is missing or has changed; empty if there is none. Keys may have been
/// added, and sentences may have been reworded.
QString firstChange(const QJsonValue& released, const QJsonValue& now, const QString& path = {})
{
    QStringList changes;
    if (released.isObject()) {
        for (const QString& key : released.toObject().keys()) {
            changes << firstChange(released[key], now[key], path + u'/' + key);
        }
    } else if (released.isArray() && released.toArray().size() == now.toArray().size()) {
        for (qsizetype i = 0; i < released.toArray().size(); ++i) {
            changes << firstChange(released[i], now[i], path);
        }
    } else if (path.endsWith("/notes") || path.endsWith("/message") ? released.type() != now.type() : released != now) {
        changes << path;
    }
    changes.removeAll(QString());
    return changes.value(0);
}

} // namespace

/// What users have stored with a release, or rely on in their scripts. tests/data/released describes the files.
class ReleasedTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCOMPARE(runScript(m_scratch, "cp '" TENSCOPE_SOURCE_DIR "'/tests/data/released/* .").status, 0);
    }

    void everyFlagRemains()
    {
        const QStringList lines = QString(m_scratch.read("flags.txt")).trimmed().split(u'\n');
        QCOMPARE(lines.size(), 10);
        for (const QString& line : lines) {
            const QString help = runScript(m_scratch, "tenscope " + line.section(u':', 0, 0) + " --help").out;
            for (const QString& flag : line.section(u':', 1).split(u' ', Qt::SkipEmptyParts)) {
                QVERIFY2(help.contains(QRegularExpression("\\n +(-\\w, *)?" + flag + "[ ,\\n]")), qPrintable(flag));
            }
        }
    }

    void everyJsonKeyKeepsItsValue()
    {
        const QJsonObject outputs = jsonIn("outputs.json");
        QVERIFY(!outputs.isEmpty());
        for (const QString& command : outputs.keys()) {
            const Outcome now = runScript(m_scratch, "tenscope " + command + " --json");
            QCOMPARE(command + firstChange(outputs[command], now.json()), command);
        }
    }

    void recipesOpenWhole_data()
    {
        QTest::addColumn<QString>("recipe");
        for (const char* name : {"file", "generator", "cloud", "command", "comparison"}) {
            QTest::addRow("%s.tenscope", name) << QString(name) + ".tenscope";
        }
        QTest::newRow("figure.png") << "file.tenscope";
        QTest::newRow("figure.svg") << "file.tenscope";
        QTest::newRow("comparison.png") << "comparison.tenscope";
    }

    void recipesOpenWhole()
    {
        QFETCH(const QString, recipe);
        const Outcome drawn =
            runScript(m_scratch, QString("tenscope render %1 --allow-command -o again.png --save-recipe again.tenscope")
                                     .arg(QTest::currentDataTag()));
        QVERIFY2(drawn.status == 0 && !drawn.error.contains("has changed"), qPrintable(drawn.error));
        QVERIFY(jsonIn(recipe).contains("inputs"));
        QCOMPARE(firstChange(jsonIn(recipe), jsonIn("again.tenscope")), "");
    }

    void generatorsMakeTheSameTensors()
    {
        const Outcome made = runScript(m_scratch, R"(while read -r _ name shape seed settings; do
                sum=$(tenscope generate $name --shape $shape --seed $seed ${settings:+--set ${settings// / --set }} -o - | md5sum)
                echo ${sum%% *} $name $shape $seed $settings
            done < generators.txt)");
        QCOMPARE(made.out.split('\n'), m_scratch.read("generators.txt").split('\n'));
    }

private:
    QJsonObject jsonIn(const QString& name) const { return QJsonDocument::fromJson(m_scratch.read(name)).object(); }

    Scratch m_scratch;
};

TENSCOPE_TEST(ReleasedTest);

} // namespace tenscope::test

#include "ReleasedTest.moc"
