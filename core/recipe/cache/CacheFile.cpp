#include "core/recipe/cache/CacheFile.h"

#include "core/base/Parallel.h"

#include <isa-l/crc.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace tenscope::cache_file {
namespace {

/// It stands before the header.
struct Prologue {
    std::uint64_t version = 2;
    std::uint64_t headerBytes = 0;
    std::uint64_t headerChecksum = 0;
};

std::uint32_t checksumOf(std::string_view bytes)
{
    return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

/// Where an array starts that follows so many bytes. A long one starts a huge page, so that it can be mapped in those.
std::uint64_t startOf(std::uint64_t after, std::size_t bytes)
{
    constexpr std::uint64_t kHugePage = std::uint64_t{2} << 20U;
    const std::uint64_t unit = bytes >= 8 * kHugePage ? kHugePage : SealedFile::kAlignment;
    return (after + unit - 1) / unit * unit;
}

/// A long array is only sampled, so that opening stays quick; the seal still shows any write.
std::vector<std::uint32_t> checksumsOf(std::span<const std::string_view> arrays, const Context& context)
{
    constexpr std::size_t kCheckedWhole = std::size_t{256} << 20U;
    constexpr std::size_t kPiece = std::size_t{256} << 10U;
    constexpr std::size_t kSamples = 8;
    std::vector<std::string_view> pieces;
    for (const std::string_view array : arrays) {
        const std::size_t stride = array.size() <= kCheckedWhole ? kPiece : array.size() / kSamples;
        for (std::size_t begin = 0; begin < array.size(); begin += stride) {
            pieces.push_back(array.substr(begin, kPiece));
        }
        pieces.push_back(array.substr(array.size() - std::min<std::size_t>(array.size(), 4096)));
    }
    std::vector<std::uint32_t> sums(pieces.size());
    forEachInParallel(pieces.size(), context, [&](std::size_t piece) { sums[piece] = checksumOf(pieces[piece]); });
    return sums;
}

} // namespace

std::uint64_t bytesFor(std::span<const std::string_view> arrays)
{
    std::uint64_t bytes = SealedFile::kAlignment;
    std::ranges::for_each(arrays, [&](std::string_view array) { bytes = startOf(bytes, array.size()) + array.size(); });
    return bytes;
}

void write(const SealedDraft& draft, Header header, std::span<const std::string_view> arrays, const Context& context)
{
    header["checksums"] = checksumsOf(arrays, context);
    std::ranges::for_each(arrays, [&](std::string_view array) { header["arrays"].push_back(array.size()); });
    std::string text;
    Header::to_msgpack(header, text);
    const Prologue prologue{.headerBytes = text.size(), .headerChecksum = checksumOf(text)};
    draft.write(0, {reinterpret_cast<const char*>(&prologue), sizeof prologue});
    draft.write(sizeof prologue, text);

    constexpr std::size_t kPiece = std::size_t{4} << 20U;
    const auto total = static_cast<double>(bytesFor(arrays) + text.size());
    std::uint64_t offset = sizeof prologue + text.size();
    for (const std::string_view array : arrays) {
        offset = startOf(offset, array.size());
        for (std::size_t begin = 0; begin < array.size(); begin += kPiece) {
            context.checkpoint();
            context.reportProgress(std::min(static_cast<double>(offset + begin) / total, 1.0));
            draft.write(offset + begin, array.substr(begin, kPiece));
        }
        offset += array.size();
    }
}

Header headerOf(const SealedFile& file)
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
    Header header = Header::from_msgpack(text);
    header["end"] = sizeof prologue + text.size();
    return header;
}

std::vector<Array> arraysOf(const SealedFile& file, const Header& header, const Context& context)
{
    std::vector<Array> arrays;
    std::vector<std::string_view> views;
    auto offset = header.at("end").get<std::uint64_t>();
    for (const std::size_t bytes : header.at("arrays").get<std::vector<std::size_t>>()) {
        offset = startOf(offset, bytes);
        arrays.push_back({file.map(std::exchange(offset, offset + bytes), bytes), bytes});
        views.emplace_back(reinterpret_cast<const char*>(arrays.back().block.data()), bytes);
    }
    if (header.at("checksums") != Header(checksumsOf(views, context))) {
        throw InputError(0, "the file is damaged");
    }
    return arrays;
}

} // namespace tenscope::cache_file
