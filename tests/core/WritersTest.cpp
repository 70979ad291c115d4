#include "core/io/TensorFile.h"
#include "core/recipe/MemberSurvey.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QFile>
#include <QtEndian>

namespace tenscope::test {

/// The files in tests/data/writers, which come from each format's real writer.
class WritersTest : public QObject {
    Q_OBJECT

    static std::string pathOf(const QString& name)
    {
        return TENSCOPE_SOURCE_DIR "/tests/data/writers/" + name.toStdString();
    }
    static ReadResult read(const QString& name, const std::string& member = {})
    {
        return readTensor(pathOf(name), {.member = member});
    }

    static QByteArray bytesOfFile(const QString& name)
    {
        QFile file(QString::fromStdString(pathOf(name)));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void eachArrayIsRead_data()
    {
        QTest::addColumn<QString>("tensor");
        for (const char* name :
             {"v4.mat:", "v4.mat:dense", "v7.mat:", "v7.mat:cells{2}", "cells73.mat:cells{1}{2}",
              "octave.mat:", "octave.txt:dense", "octave.txt:sparse", "prefixes.npz:adj",
              "cells.h5ad:", "cells.h5ad:layers/columns", "arrays.h5:/half", "checkpoint.pt:model.bf16",
              "checkpoint.pt:model.fp8", "checkpoint.pt:model.csr", "checkpoint.pt:net.0.weight"}) {
            QTest::newRow(name) << "3x4: (1, 2)=2 (2, 1)=-3 (2, 3)=0.5";
        }
        for (const char* name : {"v7.mat:tensor", "v73.mat:", "cells73.mat:cells{2}.tensor", "octave.mat:tensor",
                                 "octave.txt:tensor", "arrays.h5:group/lzf", "arrays.h5:levels",
                                 "checkpoint.pt:model.coo", "checkpoint.pt:model.strided", "weights.gguf:tensor"}) {
            QTest::newRow(name) << "2x3x4: (1, 2, 3)=2 (2, 1, 4)=-3 (2, 3, 1)=0.5";
        }
    }

    void eachArrayIsRead()
    {
        const QStringList parts = QString(QTest::currentDataTag()).split(u':');
        QTEST(show(*read(parts[0], parts[1].toStdString()).tensor), "tensor");
        QTEST(show(*readText(bytesOfFile(parts[0]).toStdString(), {.member = parts[1].toStdString()}).tensor),
              "tensor");
    }

    void imaginaryPartsAreRead()
    {
        for (const char* name : {"v4.mat", "v7.mat", "octave.txt", "arrays.h5"}) {
            const TensorPtr tensor = read(name, "complex").tensor;
            QCOMPARE(tensor->nnz(), 3U);
            QCOMPARE(valueOf(tensor->entries(), 1), std::complex(0.0, -3.0));
        }
    }

    void arraysUnderOtherNamesAreOneMatrix()
    {
        QCOMPARE(show(*read("own-names.npz").tensor), "3x3: (1, 2)=2 (2, 1)=-3 (2, 3)=0.5");
    }

    void cellsAndGenesHaveTheirNames()
    {
        const TensorPtr cells = read("cells.h5ad").tensor;
        QVERIFY(cells->info().modes[0].labelOf(2) == "c3" && cells->info().modes[1].labelOf(3) == "g4");
    }

    void petscHasTheFirstMatrixAfterItsVectors()
    {
        QByteArray bytes;
        const auto append = [&]<class Number>(std::initializer_list<Number> numbers) {
            for (const Number number : numbers) {
                qToBigEndian(number, bytes.append(sizeof number, 0).end() - sizeof number);
            }
        };
        append({1211214, 1});
        append({9.0});
        append({1211216, 2, 3, 1, 0, 1, 2});
        append({2.5});
        QCOMPARE(show(*readText(bytes.toStdString()).tensor), "2x3: (2, 3)=2.5");
    }

    void binsparseReadsBackTheSame()
    {
        for (const TensorPtr& tensor : {read("v7.mat", "tensor").tensor, read("v7.mat", "complex").tensor,
                                        build({5}, {{{3}, 0}}, 2.5).tensor, build({4, kMaxModeSize}, {}).tensor}) {
            const TensorPtr again = readText(writtenAs("binsparse", *tensor)).tensor;
            QCOMPARE(show(*again), show(*tensor));
            QCOMPARE(again->info().fill, tensor->info().fill);
        }
    }

    void whatIsNotReadIsNamed()
    {
        VERIFY_CONTAINS(errorOf([] { read("weights.gguf", "quantized"); }), "quantized as Q8_0");
        VERIFY_CONTAINS(errorOf([] { read("checkpoint.pt"); }), "it holds 6 members");
    }

    void noFileLeadsOutOfItsFolder()
    {
        VERIFY_CONTAINS(errorOf([] { read("arrays.h5", "link"); }), "it has no member 'link'");
        VERIFY_CONTAINS(errorOf([] { read("arrays.h5", "elsewhere"); }), "its values lie in other files");
        m_scratch.write("shard.bin", bytesOfFile("checkpoint.pt"));
        const std::string index =
            m_scratch.write("m.index.json", R"({"weight_map": {"model.csr": "shard.bin", "b": "../shard.bin"}})")
                .toStdString();
        QCOMPARE(readTensor(index, {.member = "model.csr"}).tensor->nnz(), 3U);
        VERIFY_CONTAINS(errorOf([&] { readTensor(index, {.member = "b"}); }), "lies outside the folder");
    }

    /// Any other outcome than a tensor or an Error ends the test.
    void damageIsAnError()
    {
        for (const auto& [name, member] : {std::pair{"v4.mat", ""},
                                           {"v7.mat", ""},
                                           {"octave.mat", ""},
                                           {"octave.txt", "sparse"},
                                           {"weights.gguf", "tensor"},
                                           {"checkpoint.pt", "model.strided"},
                                           {"arrays.h5", "levels"}}) {
            const QByteArray whole = bytesOfFile(name);
            const auto outcomeOf = [&, options = ReadOptions{.member = member}](const QByteArray& bytes) {
                return errorOf([&] { readText(bytes.toStdString(), options, {MemoryBudget(1U << 24U)}); });
            };
            QVERIFY2(outcomeOf(whole.left(whole.size() / 5)) != "no error", name);
            for (qsizetype at = 0; at < std::min<qsizetype>(whole.size(), 1500);
                 at += whole.startsWith("\x89HDF") ? 190 : 7) {
                outcomeOf(QByteArray(whole).replace(at, 1, "\x7f"));
            }
        }
    }

    void aMatrixWithoutItsValuesIsListedAsFaulty()
    {
        const QString path = m_scratch.write("costs.npz", bytesOfFile("prefixes.npz").replace("adj_data", "adj_cost"));
        std::string troubles;
        surveyMembers({path.toStdString()}, {}, {},
                      [&](const MemberFacts& facts, const LoadedTensor&) { troubles += facts.trouble; });
        VERIFY_CONTAINS(troubles.c_str(), "needs its values in adj_data");
    }

    void membersAreSurveyedInNaturalOrder()
    {
        QVERIFY(isNaturallyBefore("layer.2.w", "layer.10.w") && !isNaturallyBefore("layer.10.w", "layer.02.w"));
        const Scratch folder;
        folder.write("m10.tns", "1 1 1\n1 2 1\n1 4 1\n");
        folder.write("m9.gguf", bytesOfFile("weights.gguf"));
        QStringList lines;
        surveyMembers({folder.path(".").toStdString()}, KernelOverlay::parse("groups=2:4"), {},
                      [&](const MemberFacts& facts, const LoadedTensor&) {
                          lines << QString("%1 %2 %3")
                                       .arg(facts.name.c_str())
                                       .arg(facts.shape ? qint64(facts.entries) : -1)
                                       .arg(facts.brokenGroups.value_or(0));
                      });
        QCOMPARE(lines, (QStringList{"m9.gguf/quantized -1 0", "m9.gguf/tensor 3 0", "m10.tns 3 1"}));
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(WritersTest);

} // namespace tenscope::test

#include "WritersTest.moc"
