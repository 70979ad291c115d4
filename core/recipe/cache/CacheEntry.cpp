#include "core/recipe/cache/CacheEntry.h"

#include "core/recipe/cache/CacheFile.h"

#include <nlohmann/json.hpp>

namespace tenscope {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Note, topic, text, confirms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, count, firstLines, firstCell)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReadReport, format, notes, duplicates, disorder, storedZeros, nonFinite,
                                   shapeInferred)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CacheEntry::Title, source, shape, entries, stamp)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Summary, entries, storedZeros, nonFinite, min, max, sum)

namespace {

using cache_file::Header;

std::vector<std::string_view> columnsOf(EntryBatch entries)
{
    std::vector<std::string_view> columns;
    entries.forEachColumn([&](const auto* column) {
        columns.emplace_back(reinterpret_cast<const char*>(column), entries.size * sizeof *column);
    });
    return columns;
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

/// What `make` makes of a file's header and arrays; or nothing, if it is damaged or has another stamp.
template <class Result, class Make>
Result fromCacheFile(const SealedFile& file, const std::string& stamp, const Context& context, const Make& make)
{
    try {
        const Header header = cache_file::headerOf(file);
        if (header.is_null() || header.at("title").at("stamp") != stamp) {
            return {};
        }
        return make(header, cache_file::arraysOf(file, header, context));
    } catch (const Header::exception&) {
        return {};
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

bool CacheEntry::canHold(const ReadTensor& read)
{
    return !read.result.report.streamed && !read.result.report.lacksLabels && read.result.report.arrayFaults.empty() &&
           std::ranges::none_of(read.result.tensor->info().modes,
                                [](const ModeInfo& mode) { return mode.origins || mode.groups; });
}

std::uint64_t CacheEntry::bytesFor(const ReadTensor& read)
{
    std::uint64_t bytes = cache_file::bytesFor(columnsOf(read.result.tensor->entries()));
    for (const ModeInfo& mode : read.result.tensor->info().modes) {
        bytes += mode.labels ? mode.labels->memoryBytes() : 0;
    }
    return bytes;
}

std::uint64_t CacheEntry::bytesFor(const TileIndex& index)
{
    return cache_file::bytesFor(std::array{index.points(), index.cells()});
}

void CacheEntry::write(const SealedDraft& draft, const Title& title, const ReadTensor& read, const Context& context)
{
    const TensorInfo& info = read.result.tensor->info();
    Header header{{"title", title},    {"shape", info.shape.sizes()},  {"kind", info.kind},
                  {"fill", info.fill}, {"report", read.result.report}, {"summary", read.summary}};
    std::ranges::for_each(info.modes, [&](const ModeInfo& mode) { header["modes"].push_back(modeAsHeader(mode)); });
    cache_file::write(draft, std::move(header), columnsOf(read.result.tensor->entries()), context);
}

void CacheEntry::write(const SealedDraft& draft, const Title& title, const TileIndex& index, const Context& context)
{
    const std::string tree = index.tree();
    cache_file::write(draft, {{"title", title}, {"skew", index.key().skew}},
                      std::array{std::string_view(tree), index.points(), index.cells()}, context);
}

std::optional<ReadTensor> CacheEntry::read(const SealedFile& file, const std::string& stamp, const Context& context)
{
    const auto make = [](const Header& header, std::vector<cache_file::Array> arrays) {
        const TensorInfo info = infoIn(header);
        ReadTensor read;
        header.at("report").get_to(read.result.report);
        header.at("summary").get_to(read.summary);
        std::size_t next = 0;
        EntryColumns columns(info.shape.order(), info.kind == ValueKind::Complex,
                             [&](std::size_t) { return std::move(arrays.at(next++).block); });
        read.result.tensor = TensorPtr(new SparseTensor(info, std::move(columns), read.summary.entries));
        return read;
    };
    return fromCacheFile<std::optional<ReadTensor>>(file, stamp, context, make);
}

IndexPtr CacheEntry::readIndex(const SealedFile& file, const std::string& stamp, TileKey key, const Context& context)
{
    const auto make = [&key](const Header& header, std::vector<cache_file::Array> arrays) {
        header.at("skew").get_to(key.skew);
        const std::string_view tree(reinterpret_cast<const char*>(arrays.at(0).block.data()), arrays[0].bytes);
        return std::make_shared<const TileIndex>(key, tree, std::move(arrays.at(1).block),
                                                 std::move(arrays.at(2).block));
    };
    return fromCacheFile<IndexPtr>(file, stamp, context, make);
}

std::optional<CacheEntry::Title> CacheEntry::titleOf(const SealedFile& file)
{
    try {
        return cache_file::headerOf(file).at("title").get<Title>();
    } catch (const Header::exception&) {
        return std::nullopt;
    }
}

} // namespace tenscope
