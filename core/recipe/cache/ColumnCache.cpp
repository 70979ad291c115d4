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

/// All that decides which tensor a path gives, but for the content.
std::string readingOf(const TensorFileSource& file)
{
    // Naming each option makes a new one a compile error here, and not a stale entry.
    const auto& [format, base, shape, duplicates, value, member, header, skip, labels, chunkBytes, time, words,
                 keepsBrokenArrays] = file.options;
    return fmt::format("{}", std::tuple(std::filesystem::absolute(file.path).string(), format, base,
                                        shape ? shape->toString() : "", static_cast<int>(duplicates), value, member,
                                        header ? int{*header} : -1, skip, labels, time ? static_cast<int>(*time) : -1,
                                        words, keepsBrokenArrays));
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
    for (std::filesystem::directory_iterator entry(std::filesystem::absolute(file.path).parent_path(), error), end;
         !error && entry != end; entry.increment(error)) {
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
    if (const SealedFile entry(entryFor(file)); entry.size() > 0) {
        if (auto found = CacheEntry::read(entry, stamp->text, context)) {
            entry.markUsed();
            return *std::move(found);
        }
    }
    // A file that has only just changed could change again under the same stamp.
    std::this_thread::sleep_for(std::min<nanoseconds>(stamp->settled - system_clock::now(), milliseconds(20)));
    const bool isSettled = system_clock::now() >= stamp->settled;
    const auto start = steady_clock::now();
    ReadTensor fresh = read();
    if (isSettled && steady_clock::now() - start >= m_options.leastTime && CacheEntry::canHold(fresh) &&
        !spansFiles(file, fresh.result.report) && stampOf(file).value_or(FileStamp()).text == stamp->text) {
        const std::scoped_lock lock(m_mutex);
        m_pending.push_back({file, stamp->text, fresh});
    }
    if (!m_options.defers) {
        std::ranges::copy(storePending(context), std::back_inserter(fresh.result.report.notes));
    }
    return fresh;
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
    const std::filesystem::path path = entryFor(pending.file);
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
    const SealedDraft draft(m_options.folder);
    std::vector<Listed> others = list();
    std::uint64_t used = 0;
    std::ranges::for_each(others, [&](const Listed& other) { used += other.bytes; });

    const SparseTensor& tensor = *pending.read.result.tensor;
    std::uint64_t needed = tensor.memoryBytes() + ((tensor.order() + 2) * SealedFile::kAlignment);
    std::ranges::for_each(tensor.info().modes,
                          [&](const ModeInfo& mode) { needed += mode.labels ? mode.labels->memoryBytes() : 0; });
    const std::uint64_t room = std::min(m_options.mostBytes, (used + spareBytesIn(m_options.folder)) / 2);
    if (needed > room) {
        throw LimitError(fmt::format("it would take {}, and the cache may hold {}",
                                     formatBytes(static_cast<double>(needed)), formatBytes(static_cast<double>(room))));
    }
    for (; used + needed > room; others.pop_back()) {
        std::filesystem::remove(others.back().path, ignored);
        used -= others.back().bytes;
    }
    CacheEntry::write(draft, std::filesystem::absolute(pending.file.path).lexically_normal().string(), pending.stamp,
                      pending.read, context);
    draft.seal(path);
}

std::vector<ColumnCache::Listed> ColumnCache::list() const
{
    std::vector<Listed> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(m_options.folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code gone;
        if (const std::uint64_t bytes = entry->file_size(gone); !gone && entry->path().extension() == kEntryExtension) {
            entries.push_back({entry->path(), bytes, SealedFile::lastUseOf(entry->path())});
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
