#pragma once

#include "core/recipe/Loading.h"
#include "core/tensor/build/TensorBuilder.h"

#include <QString>
#include <QTemporaryDir>

#include <functional>
#include <random>

namespace tenscope::test {

struct Entry {
    std::vector<Index> coordinate;
    double value = 1;

    bool operator==(const Entry&) const = default;
};

ReadResult build(const Shape& shape, const std::vector<Entry>& entries, double fill = 0);
LoadedTensor loadedOf(const Shape& shape, const std::vector<Entry>& entries);
std::vector<Entry> entriesOf(const SparseTensor& tensor);

/// In no order, and with duplicates where the shape is small. Values have all their digits, and either sign.
std::vector<Entry> randomEntries(const Shape& shape, std::size_t count, std::uint64_t seed);

ReadResult readText(std::string_view text, const ReadOptions& options = {}, const Context& context = {});
std::string writtenAs(std::string_view format, const SparseTensor& tensor);

/// "2x3: (1, 2)=1.5 (2, 3)=4", counted from 1. Equal texts mean the same shape and the same bits.
QString show(const SparseTensor& tensor);

/// "Oslo|Rome"
QString labelsOf(const ReadResult& result, std::size_t mode);

/// The notes, one to a line.
QString notesOf(const ReadResult& result);

/// The message of the Error that `work` throws, or "no error".
QString errorOf(const std::function<void()>& work);

/// A temporary folder for a test's files.
class Scratch {
public:
    QString path(const QString& name) const { return m_folder.filePath(name); }
    QString write(const QString& name, const QByteArray& content) const;
    QByteArray read(const QString& name) const;
    QStringList names() const;

private:
    QTemporaryDir m_folder;
};

} // namespace tenscope::test

/// Fails with the whole text in view.
#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(QString(part)), qPrintable(QString(text)))
