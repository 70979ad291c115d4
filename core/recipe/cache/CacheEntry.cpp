#include "core/recipe/cache/CacheEntry.h"

#include "core/base/Parallel.h"

#include <isa-l/crc.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace tenscope {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Note, topic, text, confirms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, count, firstLines, firstCell)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReadReport, format, notes, duplicates, disorder, storedZeros, nonFinite,
                                   shapeInferred)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Summary, entries, storedZeros, nonFinite, min, max, sum)

namespace {

using Header = nlohmann::json;
using Pieces = std::vector<std::string_view>;

/// It stands before the header.
struct Prologue {
    std::uint64_t version = 1;
    std::uint64_t headerBytes = 0;
    std::uint64_t headerChecksum = 0;
};

constexpr std::size_t kPieceBytes = std::size_t{4} << 20U;

std::uint32_t checksumOf(std::string_view bytes)
{
    return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::uint64_t aligned(std::uint64_t bytes)
{
    return (bytes + SealedFile::kAlignment - 1) / SealedFile::kAlignment * SealedFile::kAlignment;
}

Pieces columnsOf(EntryBatch entries)
{
    Pieces columns;
    entries.forEachColumn([&](const auto* column) {
        columns.emplace_back(reinterpret_cast<const char*>(column), entries.size * sizeof *column);
    });
    return columns;
}

/// The checksums of every `stride`th piece of the columns.
std::vector<std::uint32_t> checksumsOf(const EntryBatch& entries, std::size_t stride, const Context& context)
{
    Pieces pieces;
    for (const std::string_view column : columnsOf(entries)) {
        for (std::size_t begin = 0; begin < column.size(); begin += stride * kPieceBytes) {
            pieces.push_back(column.substr(begin, kPieceBytes));
        }
        pieces.push_back(column.substr(column.size() - std::min<std::size_t>(column.size(), 4096)));
    }
    std::vector<std::uint32_t> sums(pieces.size());
    forEachInParallel(pieces.size(), context, [&](std::size_t piece) { sums[piece] = checksumOf(pieces[piece]); });
    return sums;
}

/// Up to a gibibyte is checked whole. Of more, a sample is, so that opening stays quick; the seal still shows any
/// write.
std::size_t strideFor(const SparseTensor& tensor)
{
    constexpr std::size_t kCheckedWhole = std::size_t{1} << 30U;
    return tensor.memoryBytes() <= kCheckedWhole ? 1 : tensor.memoryBytes() / (64 * kPieceBytes);
}

Header modeAsHeader(const ModeInfo& mode)
{
    Header labels = mode.labels ? Header::array() : Header();
    for (std::size_t index = 0; mode.labels && index < mode.labels->size(); ++index) {
        labels.push_back(mode.labelOf(index));
    }
    return {{"name", mode.name}, {"labels", labels}};
}

TensorInfo infoIn(const Header& header)
{
    TensorInfo info;
    info.shape = Shape(header.at("shape").get<std::vector<std::uint64_t>>());
    header.at("kind").get_to(info.kind);
    header.at("fill").get_to(info.fill);
    for (const Header& mode : header.at("modes")) {
        const auto labels = mode.at("labels").is_null() ? nullptr : std::make_shared<Labels>();
        for (const Header& label : mode.at("labels")) {
            labels->append(label.get_ref<const std::string&>());
        }
        mode.at("name").get_to(info.modes.emplace_back().name);
        info.modes.back().labels = labels;
    }
    return info;
}

/// The header, and where the columns start. It is null for a file that is damaged.
std::pair<Header, std::uint64_t> headerOf(const SealedFile& file)
{
    Prologue prologue;
    if (file.size() < sizeof prologue) {
        return {};
    }
    const PageBlock all = file.map(0, file.size());
    std::memcpy(&prologue, all.data(), sizeof prologue);
    const std::string_view text = std::string_view(reinterpret_cast<const char*>(all.data()), file.size())
                                      .substr(sizeof prologue, prologue.headerBytes);
    if (prologue.version != Prologue().version || text.size() != prologue.headerBytes || text.empty() ||
        checksumOf(text) != prologue.headerChecksum) {
        return {};
    }
    return {Header::from_msgpack(text), aligned(sizeof prologue + text.size())};
}

} // namespace

bool CacheEntry::canHold(const ReadTensor& read)
{
    return !read.result.report.streamed && read.result.report.arrayFaults.empty() &&
           std::ranges::none_of(read.result.tensor->info().modes,
                                [](const ModeInfo& mode) { return mode.origins || mode.groups; });
}

void CacheEntry::write(const SealedDraft& draft, const std::string& source, const std::string& stamp,
                       const ReadTensor& read, const Context& context)
{
    const SparseTensor& tensor = *read.result.tensor;
    Header header;
    header["checksums"] = checksumsOf(tensor.entries(), strideFor(tensor), context);
    header.update({{"source", source},
                   {"stamp", stamp},
                   {"shape", tensor.shape().sizes()},
                   {"kind", tensor.info().kind},
                   {"fill", tensor.info().fill},
                   {"report", read.result.report},
                   {"summary", read.summary}});
    std::ranges::for_each(tensor.info().modes,
                          [&](const ModeInfo& mode) { header["modes"].push_back(modeAsHeader(mode)); });
    std::string text;
    Header::to_msgpack(header, text);
    const Prologue prologue{.headerBytes = text.size(), .headerChecksum = checksumOf(text)};
    draft.write(0, {reinterpret_cast<const char*>(&prologue), sizeof prologue});
    draft.write(sizeof prologue, text);

    std::uint64_t offset = aligned(sizeof prologue + text.size());
    for (const std::string_view column : columnsOf(tensor.entries())) {
        for (std::size_t begin = 0; begin < column.size(); begin += kPieceBytes) {
            context.checkpoint();
            context.reportProgress(
                std::min(static_cast<double>(offset + begin) / static_cast<double>(tensor.memoryBytes()), 1.0));
            draft.write(offset + begin, column.substr(begin, kPieceBytes));
        }
        offset += aligned(column.size());
    }
}

std::optional<ReadTensor> CacheEntry::read(const SealedFile& file, const std::string& stamp, const Context& context)
{
    try {
        auto [header, offset] = headerOf(file);
        if (header.at("stamp") != stamp) {
            return std::nullopt;
        }
        const TensorInfo info = infoIn(header);
        ReadTensor read;
        header.at("report").get_to(read.result.report);
        header.at("summary").get_to(read.summary);
        const std::size_t nnz = read.summary.entries;
        EntryColumns columns(info.shape.order(), info.kind == ValueKind::Complex,
                             [&file, nnz, next = offset](std::size_t width) mutable {
                                 return file.map(std::exchange(next, next + aligned(nnz * width)), nnz * width);
                             });
        read.result.tensor = TensorPtr(new SparseTensor(info, std::move(columns), nnz));
        const SparseTensor& tensor = *read.result.tensor;
        return header.at("checksums") == Header(checksumsOf(tensor.entries(), strideFor(tensor), context))
                   ? std::optional(read)
                   : std::nullopt;
    } catch (const Header::exception&) {
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<CacheEntry::Title> CacheEntry::titleOf(const SealedFile& file)
{
    try {
        const Header header = headerOf(file).first;
        Title title;
        header.at("source").get_to(title.source);
        header.at("summary").at("entries").get_to(title.entries);
        title.shape = Shape(header.at("shape").get<std::vector<std::uint64_t>>()).toString();
        return title;
    } catch (const Header::exception&) {
        return std::nullopt;
    }
}

} // namespace tenscope
