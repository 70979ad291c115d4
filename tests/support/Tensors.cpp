#include "tests/support/Tensors.h"

#include "core/io/TensorFile.h"
#include "ui/figure/QtText.h"

#include <QDir>

namespace tenscope::test {
namespace {

class TextSource final : public ByteSource {
public:
    explicit TextSource(std::string_view text) : m_rest(text) {}

private:
    /// In small pieces, as a pipe would.
    std::size_t readSome(std::span<char> buffer) override
    {
        const std::size_t count = m_rest.copy(buffer.data(), std::min<std::size_t>(buffer.size(), 1021));
        m_rest.remove_prefix(count);
        return count;
    }

    std::string_view m_rest;
};

struct TextSink final : ByteSink {
    void write(std::string_view bytes) override { text += bytes; }
    void commit() override {}

    std::string text;
};

} // namespace

ReadResult build(const Shape& shape, const std::vector<Entry>& entries, double fill)
{
    TensorBuilder builder({});
    builder.begin({.order = shape.order()});
    const EntrySpace space = builder.lend(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        for (std::size_t mode = 0; mode < shape.order(); ++mode) {
            space.indices[mode][i] = entries[i].coordinate[mode];
        }
        space.values[i] = entries[i].value;
    }
    builder.accept(entries.size());
    return builder.finish({.info = {.shape = shape, .fill = fill}});
}

LoadedTensor loadedOf(const Shape& shape, const std::vector<Entry>& entries)
{
    const ReadResult result = build(shape, entries);
    return {result.tensor, result.report, summarize(result.tensor->entries())};
}

std::vector<Entry> entriesOf(const SparseTensor& tensor)
{
    std::vector<Entry> entries(tensor.nnz());
    for (std::size_t i = 0; i < tensor.nnz(); ++i) {
        entries[i] = {tensor.entries().coordinate(i), tensor.values()[i]};
    }
    return entries;
}

std::vector<Entry> randomEntries(const Shape& shape, std::size_t count, std::uint64_t seed)
{
    std::mt19937_64 random(seed);
    std::vector<Entry> entries(count);
    for (Entry& entry : entries) {
        for (const std::uint64_t size : shape.sizes()) {
            entry.coordinate.push_back(static_cast<Index>(random() % size));
        }
        entry.value = std::ldexp(static_cast<double>(static_cast<std::int64_t>(random())), -60);
    }
    return entries;
}

ReadResult readText(std::string_view text, const ReadOptions& options, const Context& context)
{
    TextSource source(text);
    return readTensor(source, options, context);
}

std::string writtenAs(std::string_view format, const SparseTensor& tensor)
{
    TextSink sink;
    findRow(formats(), format, "format").write(tensor, sink, {});
    return sink.text;
}

QString show(const SparseTensor& tensor)
{
    const EntryBatch& entries = tensor.entries();
    std::string text = tensor.shape().toString() + ":";
    for (std::size_t i = 0; i < entries.size; ++i) {
        text += " " + formatCoordinate(entries.coordinate(i)) + "=" + formatExact(entries.values[i]);
        if (entries.imaginary != nullptr) {
            text += "," + formatExact(entries.imaginary[i]);
        }
    }
    return ui::toQt(text);
}

QString labelsOf(const ReadResult& result, std::size_t mode)
{
    QStringList labels;
    for (std::uint64_t index = 0; index < result.tensor->shape()[mode]; ++index) {
        labels << QString::fromUtf8(result.tensor->info().modes[mode].labelOf(index));
    }
    return labels.join(u'|');
}

QString notesOf(const ReadResult& result)
{
    QStringList lines;
    for (const Note& note : result.report.notes) {
        lines.append(ui::toQt(note.text));
    }
    return lines.join(u'\n');
}

QString errorOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return QStringLiteral("no error");
}

QString Scratch::write(const QString& name, const QByteArray& content) const
{
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size()) {
        qFatal("cannot write %s", qPrintable(file.fileName()));
    }
    return file.fileName();
}

QByteArray Scratch::read(const QString& name) const
{
    QFile file(path(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList Scratch::names() const
{
    return QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden);
}

} // namespace tenscope::test
