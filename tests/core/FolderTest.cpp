#include "core/io/Preview.h"
#include "core/io/TensorFile.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QDir>

namespace tenscope::test {

/// Folders, and the arrays that form one tensor together.
class FolderTest : public QObject {
    Q_OBJECT

    using Arrays = std::map<std::string, std::vector<double>>;

    /// Saves each array as a .npy file.
    static ReadResult readAsFolder(const Arrays& arrays, const ReadOptions& options = {})
    {
        const Scratch scratch;
        const std::filesystem::path folder = scratch.path(".").toStdString();
        for (const auto& [name, numbers] : arrays) {
            std::vector<Entry> entries;
            for (Index place = 0; const double number : numbers) {
                entries.push_back({{place++}, number});
            }
            writeTensor(*build({numbers.size()}, entries).tensor, folder / (name + ".npy"));
        }
        return readTensor(folder, options);
    }

private slots:
    void arraysAreJoined()
    {
        const QString expected = "2x4: (1, 1)=1.5 (1, 4)=0 (2, 2)=2";
        const std::vector<double> values{1.5, 0, 2};
        for (const Arrays& arrays : {Arrays{{"pos", {0, 2, 3}}, {"crd", {0, 3, 1}}, {"vals", values}},
                                     Arrays{{"A.indptr", {1, 3, 4}}, {"A.indices", {1, 4, 2}}, {"A.data", values}},
                                     Arrays{{"row", {1, 0, 0}}, {"col", {1, 0, 3}}, {"val", {2, 1.5, 0}}}}) {
            QCOMPARE(show(*readAsFolder(arrays).tensor), expected);
        }
        const Arrays fromOne{{"row", {1, 1, 2}}, {"col", {1, 4, 2}}, {"data", values}};
        QCOMPARE(readAsFolder(fromOne).tensor->shape(), (Shape{3, 5}));
        QCOMPARE(show(*readAsFolder({{"indices", {1, 4}}, {"values", {7, 8}}}).tensor), "5: (2)=7 (5)=8");
        VERIFY_CONTAINS(errorOf([] { readAsFolder({{"indices", {0}}, {"values", {7}}}, {.base = {1}}); }),
                        "use --base 0");
        QCOMPARE(show(*readAsFolder(fromOne, {.base = {1}}).tensor), expected);
        QCOMPARE(show(*readAsFolder(fromOne, {.member = "row.npy"}).tensor), "3: (1)=1 (2)=1 (3)=2");
    }

    void octaveCountsItsCoordinatesFromOne()
    {
        const auto matrix = [](const QByteArray& name, int rows, int columns, const QByteArray& values) {
            return "# name: " + name + "\n# type: matrix\n# rows: " + QByteArray::number(rows) +
                   "\n# columns: " + QByteArray::number(columns) + "\n" + values + "\n\n";
        };
        const Scratch scratch;
        const QByteArray text = matrix("indices", 3, 2, " 1 2\n 1 3\n 2 1") + matrix("values", 2, 1, " 7\n 8") +
                                matrix("size", 1, 3, " 2 3 4");
        QCOMPARE(show(*readTensor(scratch.write("coo.txt", text).toStdString()).tensor),
                 "2x3x4: (1, 1, 2)=7 (2, 3, 1)=8");
    }

    void otherArraysStayApart()
    {
        for (const Arrays& arrays : {Arrays{{"row", {0.5, 1}}, {"col", {0, 1}}, {"data", {1, 2}}},
                                     Arrays{{"row", {0, 1}}, {"col", {0, 1}}, {"data", {1, 2}}, {"bias", {1}}}}) {
            VERIFY_CONTAINS(errorOf([&] { readAsFolder(arrays); }), "pick one with --member");
        }
        VERIFY_CONTAINS(errorOf([] { readAsFolder({{"pos", {0, 2, 1, 3}}, {"crd", {0, 1, 2}}, {"vals", {1, 2, 3}}}); }),
                        "[2] is 1");
    }

    void foldersWithinAreListedToo()
    {
        const Scratch scratch;
        const std::filesystem::path folder = scratch.path(".").toStdString();
        QVERIFY(QDir(scratch.path(".")).mkpath("A/deeper") && QDir(scratch.path(".")).mkpath("B"));
        scratch.write("A/A.tns", "1 1 5\n");
        scratch.write("A/deeper/C.tns", "1 1 6\n");
        scratch.write("B/B.tns", "1 1 7\n");
        const std::vector<Member> members = membersOf(folder, {});
        QCOMPARE(namesOf(members), (std::vector<std::string_view>{"A/A.tns", "B/B.tns"}));
        QCOMPARE(show(*readTensor(folder, {.member = "B/B.tns"}).tensor), "1x1: (1, 1)=7");
        scratch.write("top.tns", "1 1 8\n");
        VERIFY_CONTAINS(notesOf(readTensor(folder)), "'top.tns' was read");
    }
};

TENSCOPE_TEST(FolderTest);

} // namespace tenscope::test

#include "FolderTest.moc"
