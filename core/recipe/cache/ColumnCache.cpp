#include "core/recipe/cache/ColumnCache.h"

#include "core/io/Recognition.h"
#include "core/platform/ChildProcess.h"
#include "core/platform/SpillFile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <thread>

namespace tenscope {
namespace {

constexpr auto kEntryExtension = ".columns";
constexpr auto kIndexExtension = ".index";

/// One spelling for all ways to name the file. A link keeps its own name, since that and its folder bear on the
/// reading.
std::filesystem::path placeOf(const TensorFileSource& file)
{
    std::error_code ignored;
    const std::filesystem::path given = std::filesystem::absolute(file.path);
    const std::filesystem::path folder = std::filesystem::canonical(given.parent_path(), ignored);
    return folder.empty() ? given : folder / given.filename();
}

/// All that decides which tensor a path gives, but for the content.
std::string readingOf(const TensorFileSource& file)
{
    // Naming each option makes a new one a compile error here, and not a stale entry. Broken arrays are
    // never cached, so it does not matter whether they would be kept.
    const auto& [format, base, shape, duplicates, value, member, header, skip, labels, chunkBytes, time, words,
                 keepsBrokenArrays, skipsGaps, isDayFirst] = file.options;
    return fmt::format("{}", std::tuple(placeOf(file).string(), format, base, shape ? shape->toString() : "",
                                        static_cast<int>(duplicates), value, member, header ? int{*header} : -1, skip,
                                        labels, time ? static_cast<int>(*time) : -1, words, skipsGaps,
                                        isDayFirst ? int{*isDayFirst} : -1));
}

/// Whether a file of that name may give labels to a tensor beside it: a .map file, or one of 10x's.
bool mayHoldLabels(const std::string& name)
{
    return std::ranges::any_of(
        std::array{".map", "features", "genes", "barcodes"},
        [lower = lowercased(name)](const char* part) { return lower.find(part) != std::string::npos; });
}

/// Of the reading, the program, the file and all that may label it. Nothing for a pipe or a folder.
std::optional<FileStamp> stampOf(const TensorFileSource& file)
{
    std::optional<FileStamp> all = file.path == "-" ? std::nullopt : FileStamp::of(file.path);
    if (!all) {
        return std::nullopt;
    }
    std::set<std::filesystem::path> others{ownProgram()};
    std::error_code error;
    for (std::filesystem::directory_iterator entry(placeOf(file).parent_path(), error), end; !error && entry != end;
         entry.increment(error)) {
        if (mayHoldLabels(entry->path().filename().string())) {
            others.insert(entry->path());
        }
    }
    for (const std::filesystem::path& path : others) {
        if (const auto stamp = FileStamp::of(path)) {
            all->text += fmt::format("\n{} {}", path.string(), stamp->text);
            all->settled = std::max(all->settled, stamp->settled);
        }
    }
    all->text += readingOf(file);
    return all;
}

/// These formats read further files, which the stamp does not cover.
bool spansFiles(const TensorFileSource& file, const ReadReport& report)
{
    const Format* format = formatOfFile(file.path, file.options);
    return report.format == "hypre" || (format != nullptr && format->name == "shards");
}

} // namespace

/// The indexes of one tensor. Their names begin with that of its entry.
class ColumnCache::Shelf final : public IndexShelf {
public:
    Shelf(ColumnCache& cache, std::filesystem::path columns, CacheEntry::Title title)
        : m_cache(cache), m_columns(std::move(columns)), m_title(std::move(title))
    {
    }

    IndexPtr find(const TileKey& key, const Context& context) override
    {
        const SealedFile entry(pathFor(key));
        IndexPtr index = CacheEntry::readIndex(entry, m_title.stamp + textOf(key), key, context);
        if (index) {
            entry.markUsed();
        }
        return index;
    }

    void offer(const IndexPtr& index, std::chrono::nanoseconds timeToBuild) override
    {
        CacheEntry::Title title = m_title;
        title.stamp += textOf(index->key());
        const auto write = [title, index](const SealedDraft& draft, const Context& context) {
            CacheEntry::write(draft, title, *index, context);
        };
        if (timeToBuild >= m_cache.options().leastTime) {
            m_cache.enqueue({pathFor(index->key()), CacheEntry::bytesFor(*index), write, m_columns});
        }
    }

private:
    static std::string textOf(const TileKey& key)
    {
        const auto& [rowMode, columnMode, layerModes, selection, fold, part, skew] = key;
        std::string text = fmt::format(
            "{}", std::tuple(rowMode, columnMode, layerModes, static_cast<int>(fold), static_cast<int>(part)));
        std::ranges::for_each(selection,
                              [&](IndexRange range) { text += fmt::format(" {}:{}", range.begin, range.end); });
        return text;
    }

    std::filesystem::path pathFor(const TileKey& key) const
    {
        return fmt::format("{}-{:016x}{}", m_columns.string(), std::hash<std::string>()(textOf(key)), kIndexExtension);
    }

    ColumnCache& m_cache;
    std::filesystem::path m_columns;
    CacheEntry::Title m_title;
};

bool ColumnCache::Listed::isIndex() const
{
    return path.extension() == kIndexExtension;
}

ColumnCache::Options ColumnCache::Options::fromEnvironment()
{
    const auto variable = [](const char* name) {
        return std::string(std::getenv(name) != nullptr ? std::getenv(name) : "");
    };
    const std::filesystem::path home = variable("XDG_CACHE_HOME");
    const std::string size = variable("TENSCOPE_CACHE_SIZE");
    const std::uint64_t bytes = size == "0" ? 0 : atPlace("TENSCOPE_CACHE_SIZE", [&] {
        return MemoryBudget::parse(size.empty() ? "32G" : size).bytes();
    });
    return {(home.is_absolute() ? home : std::filesystem::path(variable("HOME")) / ".cache") / "tenscope", bytes};
}

std::filesystem::path ColumnCache::entryFor(const TensorFileSource& file) const
{
    return m_options.folder / fmt::format("{:016x}{}", std::hash<std::string>()(readingOf(file)), kEntryExtension);
}

ReadTensor ColumnCache::load(const TensorFileSource& file, const std::function<ReadTensor()>& read,
                             const Context& context)
{
    using namespace std::chrono;
    const std::optional<FileStamp> stamp = stampOf(file);
    if (!stamp) {
        return read();
    }
    const std::filesystem::path path = entryFor(file);
    const auto titleOf = [&](const SparseTensor& tensor) {
        return CacheEntry::Title{placeOf(file).string(), tensor.shape().toString(), tensor.nnz(), stamp->text};
    };
    if (const SealedFile entry(path); auto found = CacheEntry::read(entry, stamp->text, context)) {
        entry.markUsed();
        found->indexes = std::make_shared<Shelf>(*this, path, titleOf(*found->result.tensor));
        return *std::move(found);
    }

    // A file that has only just changed could change again under the same stamp.
    std::this_thread::sleep_for(std::min<nanoseconds>(stamp->settled - system_clock::now(), milliseconds(20)));
    const bool isSettled = system_clock::now() >= stamp->settled;
    const auto start = steady_clock::now();
    ReadTensor fresh = read();
    if (isSettled && steady_clock::now() - start >= m_options.leastTime && CacheEntry::canHold(fresh) &&
        !spansFiles(file, fresh.result.report) && stampOf(file).value_or(FileStamp()).text == stamp->text) {
        const CacheEntry::Title title = titleOf(*fresh.result.tensor);
        enqueue({path, CacheEntry::bytesFor(fresh), [title, fresh](const SealedDraft& draft, const Context& writing) {
                     CacheEntry::write(draft, title, fresh, writing);
                 }});
        fresh.indexes = std::make_shared<Shelf>(*this, path, title);
    }
    if (!m_options.defers) {
        std::ranges::copy(storePending(context), std::back_inserter(fresh.result.report.notes));
    }
    return fresh;
}

void ColumnCache::enqueue(Pending pending)
{
    const std::scoped_lock lock(m_mutex);
    m_pending.push_back(std::move(pending));
}

bool ColumnCache::hasPending() const
{
    const std::scoped_lock lock(m_mutex);
    return !m_pending.empty();
}

std::vector<Note> ColumnCache::storePending(const Context& context)
{
    std::unique_lock lock(m_mutex);
    const std::vector<Pending> all = std::exchange(m_pending, {});
    lock.unlock();
    std::vector<Note> notes;
    for (const Pending& pending : all) {
        try {
            store(pending, context);
        } catch (const Error& error) {
            notes.push_back({Note::Topic::Layout, fmt::format("not kept in the cache {}: {}",
                                                              printable(m_options.folder.string()), error.what())});
        }
    }
    return notes;
}

void ColumnCache::store(const Pending& pending, const Context& context) const
{
    const SealedDraft draft(m_options.folder);
    std::error_code ignored;
    std::vector<Listed> others;
    std::uint64_t used = 0;
    std::uint64_t columnBytes = 0;
    for (const Listed& entry : list()) {
        // New columns replace the old ones with their indexes.
        if (entry.path.filename().string().starts_with(pending.path.filename().string())) {
            std::filesystem::remove(entry.path, ignored);
            continue;
        }
        used += entry.bytes;
        if (entry.path == pending.columns) {
            columnBytes = entry.bytes;
        } else {
            others.push_back(entry);
        }
    }
    const std::uint64_t room = std::min(m_options.mostBytes, (used + spareBytesIn(m_options.folder)) / 2);
    if (!pending.columns.empty() && (columnBytes == 0 || columnBytes + pending.bytes > room)) {
        return;
    }
    if (pending.bytes > room) {
        throw LimitError(fmt::format("it would take {}, and the cache may hold {}",
                                     formatBytes(static_cast<double>(pending.bytes)),
                                     formatBytes(static_cast<double>(room))));
    }
    for (; used + pending.bytes > room; others.pop_back()) {
        std::filesystem::remove(others.back().path, ignored);
        used -= others.back().bytes;
    }
    pending.write(draft, context);
    draft.seal(pending.path);
}

std::vector<ColumnCache::Listed> ColumnCache::list() const
{
    std::vector<Listed> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(m_options.folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code gone;
        const Listed listed{entry->path(), entry->file_size(gone), SealedFile::lastUseOf(entry->path())};
        if (!gone && (listed.isIndex() || listed.path.extension() == kEntryExtension)) {
            entries.push_back(listed);
        }
    }
    std::ranges::sort(entries, std::greater(), &Listed::lastUse);
    return entries;
}

void ColumnCache::clear() const
{
    for (const Listed& entry : list()) {
        if (std::error_code error; !std::filesystem::remove(entry.path, error) && error) {
            throw FileError("remove " + printable(entry.path.string()), error.value());
        }
    }
}

} // namespace tenscope
