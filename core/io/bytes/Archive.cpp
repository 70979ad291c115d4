#include "core/io/bytes/Archive.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/platform/Utf8Locale.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <archive.h>
#include <archive_entry.h>

namespace tenscope {
namespace {

struct ArchiveKind {
    std::string_view name;
    int (*support)(archive*);
};

constexpr auto kArchiveKinds = std::to_array<ArchiveKind>({{"zip", archive_read_support_format_zip_streamable},
                                                           {"tar", archive_read_support_format_tar},
                                                           {"zstd", archive_read_support_filter_zstd},
                                                           {"xz", archive_read_support_filter_xz},
                                                           {"bzip2", archive_read_support_filter_bzip2}});

/// Archives that are intact, but that libarchive cannot unpack. Only its message tells them from damaged ones.
constexpr auto kIntactArchives = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"passphrase", "is encrypted; unpack it with its password first"},
    {"encrypt", "is encrypted; unpack it with its password first"},
    {"requires too much memory", "was packed with a window of over 128 MiB; unpack it first, with zstd -d --long=31"},
    {"unsupported zip compression method", "uses a method that cannot be read here; unpack it first"},
});

} // namespace

/// An exception must not pass through C code. It is kept, and thrown again by check().
template <class Work>
std::int64_t ArchiveReader::guarded(const Work& work)
{
    try {
        return m_failure ? ARCHIVE_FATAL : static_cast<std::int64_t>(work());
    } catch (...) {
        m_failure = std::current_exception();
        return ARCHIVE_FATAL;
    }
}

ArchiveReader::ArchiveReader(ByteSource& packed, Kind kind)
    : m_packed(&packed), m_kind(kind), m_buffer(std::size_t{128} << 10U, '\0'),
      m_archive(archive_read_new(), archive_read_free)
{
    check(kArchiveKinds[static_cast<std::size_t>(kind)].support(m_archive.get()));
    if (kind != Kind::Zip && kind != Kind::Tar) {
        archive_read_support_format_raw(m_archive.get());
        archive_read_support_format_empty(m_archive.get());
    }
    const auto read = [](archive*, void* client, const void** bytes) -> la_ssize_t {
        auto& self = *static_cast<ArchiveReader*>(client);
        *bytes = self.m_buffer.data();
        return self.guarded([&] { return self.m_packed->read(self.m_buffer); });
    };
    const auto skip = [](archive*, void* client, la_int64_t count) -> la_int64_t {
        auto& self = *static_cast<ArchiveReader*>(client);
        // libarchive would ask again and again after a negative count. After none it reads, and that fails.
        return std::max<la_int64_t>(
            self.guarded([&] { return self.m_packed->skip(static_cast<std::uint64_t>(count)); }), 0);
    };
    check(archive_read_open2(m_archive.get(), this, nullptr, read, skip, nullptr));
    // A filter that does not know its data steps aside, and the raw format would hand that data on as it is.
    if (kind != Kind::Zip && kind != Kind::Tar && archive_filter_count(m_archive.get()) < 2) {
        check(ARCHIVE_FATAL);
    }
}

ArchiveReader::ArchiveReader(const std::filesystem::path& zip)
    : m_kind(Kind::Zip), m_archive(archive_read_new(), archive_read_free)
{
    check(archive_read_support_format_zip_seekable(m_archive.get()));
    check(archive_read_open_filename(m_archive.get(), zip.c_str(), std::size_t{64} << 10U));
}

std::optional<std::string> ArchiveReader::nextMember()
{
    const Utf8Locale utf8; // libarchive drops the names that it cannot spell in the thread's locale.
    restart();
    for (archive_entry* entry = nullptr;;) {
        const int status = archive_read_next_header(m_archive.get(), &entry);
        // The warning is about a name in an unknown encoding.
        check(status == ARCHIVE_WARN ? ARCHIVE_OK : status);
        if (status == ARCHIVE_EOF) {
            return std::nullopt;
        }
        if (++m_members > kMaxMembers) {
            throw LimitError(fmt::format("the archive has over {} members", formatCount(kMaxMembers)));
        }
        if (archive_entry_filetype(entry) == AE_IFREG) {
            const char* name = archive_entry_pathname(entry);
            return printable(name != nullptr ? name : "?");
        }
    }
}

std::size_t ArchiveReader::readSome(std::span<char> buffer)
{
    const la_ssize_t count = archive_read_data(m_archive.get(), buffer.data(), buffer.size());
    check(count);
    return static_cast<std::size_t>(count);
}

void ArchiveReader::check(std::int64_t status)
{
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
    if (status < 0) {
        const char* message = archive_error_string(m_archive.get());
        const std::string cause = printable(trimmed(message != nullptr ? message : ""));
        const auto* const known = std::ranges::find_if(
            kIntactArchives, [&](const auto& row) { return lowercased(cause).find(row.first) != std::string::npos; });
        throw InputError(0, fmt::format("the {} archive {}{}", kArchiveKinds[static_cast<std::size_t>(m_kind)].name,
                                        known != kIntactArchives.end() ? known->second : "is damaged or cut short",
                                        cause.empty() ? "" : fmt::format(" ({})", cause)));
    }
}

ZipWriter::ZipWriter(ByteSink& out) : m_out(&out), m_archive(archive_write_new(), archive_write_free)
{
    const auto write = [](archive*, void* client, const void* bytes, std::size_t count) -> la_ssize_t {
        auto& self = *static_cast<ZipWriter*>(client);
        try {
            if (self.m_out != nullptr) {
                self.m_out->write({static_cast<const char*>(bytes), count});
            }
        } catch (...) {
            self.m_failure = std::current_exception();
            self.m_out = nullptr;
        }
        return static_cast<la_ssize_t>(count);
    };
    check(archive_write_set_format_zip(m_archive.get()));
    check(archive_write_zip_set_compression_store(m_archive.get()));
    check(archive_write_set_bytes_per_block(m_archive.get(), 0));
    check(archive_write_open(m_archive.get(), this, nullptr, write, nullptr));
}

ZipWriter::~ZipWriter()
{
    m_out = nullptr; // Freeing an archive ends it, which one that was abandoned must not seem to do.
}

void ZipWriter::beginMember(const std::string& name, std::uint64_t size)
{
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size));
    check(archive_write_header(m_archive.get(), entry.get()));
}

void ZipWriter::write(std::string_view bytes)
{
    check(archive_write_data(m_archive.get(), bytes.data(), bytes.size()));
}

void ZipWriter::commit()
{
    check(archive_write_close(m_archive.get()));
}

void ZipWriter::check(std::int64_t status)
{
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
    if (status < 0) {
        throw Error("the zip archive could not be written");
    }
}

} // namespace tenscope
