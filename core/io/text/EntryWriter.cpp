#include "core/io/text/EntryWriter.h"

#include "core/base/Pipeline.h"

#include <algorithm>
#include <charconv>

namespace tenscope {
namespace {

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

bool needsShapeLine(const SparseTensor& tensor)
{
    const std::size_t nnz = tensor.nnz();
    if (nnz == 0) {
        return true;
    }
    bool endsInCorner = true;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const auto indices = tensor.indices(mode);
        const auto last = static_cast<Index>(tensor.shape()[mode] - 1);
        if (std::ranges::find(indices, last) == indices.end()) {
            return true;
        }
        endsInCorner = endsInCorner && indices.back() == last;
    }
    // The two lines "2 0" and "7 3" are the header of an empty 7 x 3 matrix.
    const bool looksLikeHeader =
        tensor.order() == 1 && nnz == 2 && tensor.indices(0)[0] == 1 && tensor.values()[0] == 0;
    return (endsInCorner && tensor.values().back() == 0) || looksLikeHeader;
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
    constexpr std::size_t kBlockEntries = 16384;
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
    return writer({tensor.info(), tensor.nnz(),
                   [&](ValueFields fields, char separator) {
                       writeEntryLines(tensor.entries(), fields, out, context, separator);
                   },
                   [&] { return needsShapeLine(tensor); }},
                  out);
}

} // namespace tenscope
