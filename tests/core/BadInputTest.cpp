#include "core/io/TensorFile.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QDir>

namespace tenscope::test {

/// To add a case, drop a file into tests/data/bad, and give its message a line in messages.tsv there.
class BadInputTest : public QObject {
    Q_OBJECT

private slots:
    void isRefusedWithItsCause_data()
    {
        const QDir folder(QStringLiteral(TENSCOPE_SOURCE_DIR "/tests/data/bad"));
        QFile table(folder.filePath("messages.tsv"));
        QVERIFY(table.open(QIODevice::ReadOnly));
        QMap<QString, QString> messages;
        while (!table.atEnd()) {
            const QString line = QString::fromUtf8(table.readLine()).trimmed();
            messages.insert(line.section(u'\t', 0, 0), line.section(u'\t', 1));
        }
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("message");
        for (const QString& name : folder.entryList(QDir::Files)) {
            if (name != "messages.tsv") {
                QTest::newRow(qPrintable(name))
                    << folder.filePath(name) << messages.value(name, "a line in messages.tsv");
            }
        }
    }

    void isRefusedWithItsCause()
    {
        QFETCH(const QString, path);
        QFETCH(const QString, message);
        for (const std::size_t chunkBytes : {1, 4096}) {
            const QString error = errorOf([&] { readTensor(path.toStdString(), {.chunkBytes = chunkBytes}); });
            QVERIFY2(error.startsWith(path + ": ") && !error.contains(u'\n'), qPrintable(error));
            VERIFY_CONTAINS(error, message);
        }
        // As from a pipe, which cannot seek.
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY_THROWS_EXCEPTION(Error, readText(file.readAll().toStdString()));
    }

    void aCutMatrixIsNeverShownAsWhole()
    {
        const std::string text =
            "%%MatrixMarket matrix coordinate complex hermitian\n% c\n12 12 2\n10 2 1.5 2\n11 3 4 5";
        for (std::size_t length = 0; length < text.size(); ++length) {
            QVERIFY_THROWS_EXCEPTION(InputError, readText(text.substr(0, length)));
        }
        QCOMPARE(readText(text).tensor->nnz(), 4U);
    }
};

TENSCOPE_TEST(BadInputTest);

} // namespace tenscope::test

#include "BadInputTest.moc"
