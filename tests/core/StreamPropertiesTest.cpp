#include "core/io/TensorFile.h"
#include "core/ops/StepText.h"
#include "core/ops/Steps.h"
#include "core/recipe/Description.h"
#include "core/recipe/Streaming.h"
#include "tests/support/Properties.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QDir>
#include <QTest>

namespace tenscope::test {
namespace {

constexpr int kRows = 60;
constexpr int kColumns = 50;

template <class Item>
Item pickOne(std::initializer_list<Item> items)
{
    return items.begin()[pick<std::size_t>(0, items.size() - 1)];
}

/// A sorted file of some thousand entries, with all that gives findings and notes.
QByteArray pickFile()
{
    const QByteArray header = pickOne<const char*>(
        {"", "year,city,value\n", "SIZES COUNT\n", "%%MatrixMarket matrix coordinate integer general\nSIZES COUNT\n",
         "%%MatrixMarket matrix coordinate pattern general\nSIZES COUNT\n",
         "%%MatrixMarket matrix coordinate real symmetric\n60 60 COUNT\n",
         "%%MatrixMarket matrix coordinate pattern skew-symmetric\n60 60 COUNT\n"});
    const QByteArrayList oddValues =
        QByteArray(pickOne<const char*>({"1", "0 -3", "2.5", "nan 0", "9007199254740994"})).split(' ');
    const bool isTriangle = header.contains("symmetric");
    const int base = header.isEmpty() ? pick(0, 1) : 1;
    const int duplicateEvery = pickOne({7, 500, 9999});
    const int oddEvery = pickOne({3, 700});
    QByteArray body;
    int count = 0;
    for (int cell = 0; cell < kRows * kColumns; ++cell) {
        const bool isLeftOut = cell % 11 == 5 || (isTriangle && cell % kColumns > cell / kColumns);
        for (int copies = isLeftOut ? 0 : (cell % duplicateEvery == 6 ? 2 : 1); copies > 0; --copies, ++count) {
            const QByteArray value =
                count % oddEvery == 2 ? oddValues[count % oddValues.size()] : QByteArray::number((count % 9) + 1);
            body += QByteArray::number((cell / kColumns) + base) + ' ' + QByteArray::number((cell % kColumns) + base) +
                    (header.contains("pattern") ? "" : ' ' + value) + '\n';
        }
    }
    body += header.isEmpty() && pick(0, 1) == 1 ? "70 55 0\n" : "";
    return QByteArray(header).replace("SIZES", "60 50").replace("COUNT", QByteArray::number(count)) +
           (header.contains(',') ? body.replace(' ', ',') : body);
}

/// Some of these are refused, for some files or after other steps.
const std::vector<std::string> kStreamedSteps{"select 1 3",
                                              "select 1 2020",
                                              "select year \"2001\"",
                                              "select 2 c7",
                                              "narrow 1 5:40",
                                              "narrow 1 2003:2050",
                                              "narrow Year \"2010\":",
                                              "narrow city c3:c30",
                                              "split 2 20 2",
                                              "permute 2,1",
                                              "permute city,year",
                                              "transpose 1 2",
                                              "unsqueeze 2",
                                              "filter v > 1 && i1 != 4",
                                              "filter year >= \"2030\"",
                                              "map v / 2",
                                              "map v + i1",
                                              "cast integer",
                                              "cast boolean",
                                              "cast pattern",
                                              "cast complex",
                                              "erase 2020,:",
                                              "erase 1:9,c7",
                                              "fill 2",
                                              "sample 0.5",
                                              "drop-zeros",
                                              "name 1 when"};

/// All that commands say about a tensor, and the entries that they write. `streamed` tells whether the source was.
QString outcomeOf(const Input& input, const Scratch& scratch, std::uint64_t budget, bool& streamed)
{
    const std::string path = scratch.path("out/a.ttx").toStdString();
    std::vector<Note> losses;
    LoadedTensor loaded;
    if (const QString error = errorOf([&] { loaded = loadAndWrite(input, path, {}, {MemoryBudget(budget)}, losses); });
        error != "no error") {
        return error.mid(error.indexOf("step '")); // While a file is being read, its name comes first.
    }
    streamed = loaded.report.streamed || loaded.report.sourceStreamed;
    QStringList lines{show(*readTensor(path).tensor), scratch.read("out/a.ttx").split('\n').first(),
                      notesOf({{}, loaded.report})};
    for (const Fact& fact : describe(loaded)) {
        // A sum's last digits depend on the order of its terms.
        lines << (fact.name == "memory" || fact.name == "sum" ? ""
                                                              : QString::fromStdString(fact.name + " " + fact.text));
    }
    for (const ModeInfo& mode : loaded.tensor->info().modes) {
        lines << QString::fromStdString(std::string(mode.labelOf(0)));
    }
    std::erase_if(losses, [](const Note& note) { return note.text.starts_with("a stream cannot be sorted"); });
    return (lines << notesOf({{}, {"", losses}}) << QString::fromStdString(loaded.report.disorder.where())).join(u'\n');
}

} // namespace

/// Whatever is streamed gives the result, the findings and the notes that it gives in memory.
class StreamPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QByteArray years;
        QByteArray cities;
        for (int index = 0; index < kRows; ++index) {
            years += QByteArray::number(2001 + index) + '\n';
            cities += index < kColumns ? 'c' + QByteArray::number(index) + '\n' : "";
        }
        m_scratch.write("mode-1-year.map", years);
        m_scratch.write("mode-2-city.map", cities);
        QVERIFY(QDir(m_scratch.path(".")).mkdir("out"));
    }

    void everyStepThatStreamsIsTried()
    {
        for (const Step& step : steps()) {
            const auto isTried = [&](const std::string& text) { return parsedStep(text).step().name == step.name; };
            QVERIFY2(!step.entryByEntry || std::ranges::any_of(kStreamedSteps, isTried), step.name.data());
        }
    }

    void filesAndSteps()
    {
        int streamedCount = 0;
        QVERIFY(holds([&] {
            const ReadOptions options{.duplicates = pickOne({Duplicates::Sum, Duplicates::Sum, Duplicates::Last,
                                                             Duplicates::Max, Duplicates::Error}),
                                      .chunkBytes = 512};
            Input input{TensorFileSource{m_scratch.write("a.tns", pickFile()).toStdString(), options}};
            for (int count = pick(0, 3); count > 0; --count) {
                input.steps.push_back(kStreamedSteps[pick<std::size_t>(0, kStreamedSteps.size() - 1)]);
            }
            bool streamed = false;
            const QString kept = outcomeOf(input, m_scratch, 1U << 30U, streamed);
            const QString got = outcomeOf(input, m_scratch, pickOne({12000, 20000}), streamed);
            // A stream may meet a step's fault before it meets the duplicate.
            if (!kept.contains("a duplicate of an earlier entry") || !got.startsWith("step '")) {
                requireSame(got, kept);
            }
            streamedCount += streamed ? 1 : 0;
        }));
        QVERIFY(streamedCount > 40);
    }

    void entriesInBothTrianglesAreNoted()
    {
        QByteArray text = "%%MatrixMarket matrix coordinate real symmetric\n3000 3000 3000\n1 2 1\n";
        for (int row = 2; row <= 3000; ++row) {
            text += QByteArray::number(row) + " 2 1\n";
        }
        bool streamed = false;
        const Input input{TensorFileSource{m_scratch.write("both.mtx", text).toStdString(), {.chunkBytes = 512}}};
        VERIFY_CONTAINS(outcomeOf(input, m_scratch, 12000, streamed), "entries stand in both triangles");
        QVERIFY(streamed);
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(StreamPropertiesTest);

} // namespace tenscope::test

#include "StreamPropertiesTest.moc"
