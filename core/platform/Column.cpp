#include "core/platform/Column.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/platform/SpillFile.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace tenscope {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
constexpr std::size_t kReleaseStep = std::size_t{16} << 20;

std::atomic<std::uint64_t> committedMemory = 0;
thread_local bool releasesInBackground = false;

std::size_t roundedUp(std::size_t bytes, std::size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

std::size_t wholePages(std::size_t bytes)
{
    return roundedUp(bytes, static_cast<std::size_t>(sysconf(_SC_PAGESIZE)));
}

/// A file in memory with kHugePageBytes of ones, or -1.
int fileOfOnes()
{
    static const int kFile = [] {
        const std::vector<double> ones(8192, 1.0);
        const std::size_t bytes = std::span(ones).size_bytes();
        const int file = memfd_create("ones", MFD_CLOEXEC | MFD_ALLOW_SEALING);
        for (std::size_t done = 0; file >= 0 && done < kHugePageBytes; done += bytes) {
            if (std::cmp_not_equal(write(file, ones.data(), bytes), bytes)) {
                close(file);
                return -1;
            }
        }
        // Were standard output closed, this file could have its number.
        fcntl(file, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK);
        return file;
    }();
    return kFile;
}

[[noreturn]] void throwRefused(std::size_t bytes)
{
    throw LimitError("the system refused " + formatBytes(static_cast<double>(bytes)) + " of memory");
}

} // namespace

PageBlock::PageBlock(std::size_t reservedBytes, const std::optional<Spill>& spill)
    : m_reserved(wholePages(reservedBytes)), m_spillsBeyond(spill ? spill->beyondBytes : UINT64_MAX)
{
    if (m_reserved == 0) {
        return;
    }
    // A file's huge pages must lie at multiples of their size. If not, writing to them takes 30 times as long.
    const std::size_t slack = m_reserved > kHugePageBytes ? kHugePageBytes : 0;
    void* address = mmap(nullptr, m_reserved + slack, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED) {
        throwRefused(m_reserved);
    }
    m_data = static_cast<std::byte*>(address);
    if (slack > 0) {
        const std::size_t before = (slack - (reinterpret_cast<std::uintptr_t>(address) % slack)) % slack;
        m_data += before;
        munmap(address, before);
        munmap(m_data + m_reserved, slack - before);
    }
    // Huge pages spare a large column most of its page faults. The start does without, so small ones stay small.
    if (m_reserved > kHugePageBytes) {
        madvise(m_data + kHugePageBytes, m_reserved - kHugePageBytes, MADV_HUGEPAGE);
    }
}

PageBlock PageBlock::ofFile(int descriptor, std::uint64_t offset, std::size_t bytes)
{
    PageBlock block(bytes);
    if (bytes > 0 && mmap(block.m_data, bytes, PROT_READ, MAP_SHARED | MAP_FIXED, descriptor,
                          static_cast<off_t>(offset)) == MAP_FAILED) {
        throwRefused(bytes);
    }
    block.m_committed = block.m_reserved;
    return block;
}

std::optional<PageBlock> PageBlock::ofOnes(std::size_t reservedBytes)
{
    if (fileOfOnes() < 0) {
        return std::nullopt;
    }
    PageBlock block(reservedBytes);
    block.m_hasOnes = true;
    return block;
}

std::uint64_t PageBlock::bytesInMemory()
{
    return committedMemory;
}

PageBlock::PageBlock(PageBlock&& other) noexcept
{
    *this = std::move(other);
}

PageBlock& PageBlock::operator=(PageBlock&& other) noexcept
{
    std::swap(m_data, other.m_data);
    std::swap(m_reserved, other.m_reserved);
    std::swap(m_committed, other.m_committed);
    std::swap(m_inMemory, other.m_inMemory);
    std::swap(m_file, other.m_file);
    std::swap(m_hasOnes, other.m_hasOnes);
    std::swap(m_spillsBeyond, other.m_spillsBeyond);
    return *this;
}

PageBlock::~PageBlock()
{
    if (m_file >= 0) {
        close(std::exchange(m_file, -1));
    }
    if (releasesInBackground && m_committed > kReleaseStep) {
        committedMemory -= m_inMemory;
        std::thread([data = m_data, committed = m_committed, reserved = m_reserved] {
            // In steps, since other threads wait meanwhile for any memory that they map.
            for (std::size_t done = 0; done < committed; done += kReleaseStep) {
                madvise(data + done, std::min(kReleaseStep, committed - done), MADV_DONTNEED);
            }
            munmap(data, reserved);
        }).detach();
    } else {
        truncate(0);
    }
}

void PageBlock::releaseInBackground()
{
    releasesInBackground = true;
}

void PageBlock::discard(std::size_t bytes)
{
    if (const std::size_t whole = std::min(bytes, m_committed) / kHugePageBytes * kHugePageBytes; whole > 0) {
        madvise(m_data, whole, MADV_DONTNEED);
    }
}

void PageBlock::commit(std::size_t bytes)
{
    if (bytes > m_reserved) {
        throwRefused(bytes);
    }
    // A huge page is only used if all of it is writable when it is first touched, so stay one ahead.
    const std::size_t wanted = std::min(roundedUp(bytes, kHugePageBytes) + kHugePageBytes, m_reserved);
    if (wanted <= m_committed) {
        return;
    }
    if (m_hasOnes) {
        commitOnes(wanted);
        return;
    }
    // A small block is not worth a file.
    if (m_file >= 0 || (wanted > 2 * kHugePageBytes && committedMemory + (wanted - m_committed) > m_spillsBeyond)) {
        commitInFile(wanted);
        return;
    }
    if (mprotect(m_data + m_committed, wanted - m_committed, PROT_READ | PROT_WRITE) != 0) {
        throwRefused(wanted);
    }
    committedMemory += wanted - m_committed;
    m_inMemory = m_committed = wanted;
}

// What is in memory stays there, since other threads may be writing to it.
void PageBlock::commitInFile(std::size_t bytes)
{
    m_file = m_file >= 0 ? m_file : openSpillFile();
    const std::size_t offset = m_committed - m_inMemory;
    extendSpillFile(m_file, offset, bytes - m_committed);
    if (mmap(m_data + m_committed, bytes - m_committed, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, m_file,
             static_cast<off_t>(offset)) == MAP_FAILED) {
        throwRefused(bytes);
    }
    madvise(m_data + m_committed, bytes - m_committed, MADV_HUGEPAGE);
    m_committed = bytes;
}

void PageBlock::commitOnes(std::size_t bytes)
{
    while (m_committed < bytes) {
        const std::size_t step = std::min(kHugePageBytes, bytes - m_committed);
        if (mmap(m_data + m_committed, step, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE,
                 fileOfOnes(), 0) == MAP_FAILED) {
            throwRefused(bytes);
        }
        m_committed += step;
    }
}

void PageBlock::truncate(std::size_t bytes)
{
    const std::size_t kept = wholePages(bytes);
    if (kept < m_reserved) {
        munmap(m_data + kept, m_reserved - kept);
        m_reserved = kept;
        m_committed = std::min(m_committed, kept);
        committedMemory -= m_inMemory - std::min(m_inMemory, kept);
        m_inMemory = std::min(m_inMemory, kept);
        if (m_file >= 0) {
            std::ignore = ftruncate(m_file, static_cast<off_t>(m_committed - m_inMemory));
        }
    }
}

} // namespace tenscope
