#include "core/io/text/EntryWriter.h"

#include "core/base/Pipeline.h"
#include "core/io/text/WrittenExtent.h"

#include <algorithm>
#include <charconv>

namespace tenscope {
namespace {

constexpr std::size_t kBlockEntries = 16384;
constexpr std::size_t kIndexChars = 11;
constexpr std::size_t kValueChars = 25;

char* putValue(char* at, double value)
{
    // A negative zero goes the general way, which keeps its sign.
    if (std::abs(value) < kMaxExactInteger && (value != 0 || !std::signbit(value))) {
        if (const auto whole = static_cast<std::int64_t>(value); static_cast<double>(whole) == value) {
            return std::to_chars(at, at + kValueChars, whole).ptr;
        }
    }
    return std::to_chars(at, at + kValueChars, value).ptr;
}

struct LineBlock {
    EntryBatch entries;
    std::vector<char> storage;
    std::string_view text;
};

void formatLines(LineBlock& block, ValueFields fields, char separator)
{
    const EntryBatch& entries = block.entries;
    block.storage.resize(entries.size * ((entries.order * kIndexChars) + (2 * kValueChars)));
    char* at = block.storage.data();
    for (std::size_t i = 0; i < entries.size; ++i) {
        for (std::size_t mode = 0; mode < entries.order; ++mode) {
            at = std::to_chars(at, at + kIndexChars, std::uint64_t{entries.indices[mode][i]} + 1).ptr;
            *at++ = separator;
        }
        if (fields == ValueFields::ColumnAndReal) {
            *at++ = '1';
            *at++ = separator;
        }
        if (fields != ValueFields::None) {
            at = putValue(at, entries.values[i]);
            *at++ = separator;
        }
        if (fields == ValueFields::Complex) {
            at = putValue(at, entries.imaginary[i]);
            *at++ = separator;
        }
        at[-1] = '\n';
    }
    block.text = {block.storage.data(), at};
}

} // namespace

void writeEntryLines(const EntryBatch& entries, ValueFields fields, ByteSink& out, const Context& context,
                     char separator)
{
    std::size_t next = 0;
    const auto fetch = [&](LineBlock& block) {
        if (next == entries.size) {
            return false;
        }
        context.reportProgress(static_cast<double>(next) / static_cast<double>(entries.size));
        block.entries = entries.part(next, std::min(next + kBlockEntries, entries.size));
        next += block.entries.size;
        return true;
    };
    runPipeline<LineBlock>(
        context, fetch, [&](LineBlock& block) { formatLines(block, fields, separator); },
        [&](const LineBlock& block) { out.write(block.text); });
}

std::vector<Note> writeTensorWith(LinesWriter writer, const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    const auto write = [&](ValueFields fields, char separator) {
        writeEntryLines(tensor.entries(), fields, out, context, separator);
    };
    const auto needsShapeLine = [&] {
        WrittenExtent extent;
        extent.add(tensor.entries());
        return extent.needsShapeLine(tensor.shape());
    };
    const auto forEachBatch = [&](const std::function<void(const EntryBatch&)>& visit) {
        for (std::size_t begin = 0; begin < tensor.nnz(); begin += kBlockEntries) {
            context.checkpoint();
            context.reportProgress(static_cast<double>(begin) / static_cast<double>(tensor.nnz()));
            visit(tensor.entries().part(begin, std::min(begin + kBlockEntries, tensor.nnz())));
        }
    };
    return writer({tensor.info(), tensor.nnz(), write, needsShapeLine, forEachBatch}, out);
}

} // namespace tenscope
