#include "core/platform/Column.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <algorithm>
#include <thread>
#include <utility>

#include <sys/mman.h>
#include <unistd.h>

namespace tenscope {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
constexpr std::size_t kReleaseStep = std::size_t{16} << 20;

thread_local bool releasesInBackground = false;

std::size_t roundedUp(std::size_t bytes, std::size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

std::size_t wholePages(std::size_t bytes)
{
    return roundedUp(bytes, static_cast<std::size_t>(sysconf(_SC_PAGESIZE)));
}

[[noreturn]] void throwRefused(std::size_t bytes)
{
    throw LimitError("the system refused " + formatBytes(static_cast<double>(bytes)) + " of memory");
}

} // namespace

PageBlock::PageBlock(std::size_t reservedBytes) : m_reserved(wholePages(reservedBytes))
{
    if (m_reserved == 0) {
        return;
    }
    void* address = mmap(nullptr, m_reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED) {
        throwRefused(m_reserved);
    }
    m_data = static_cast<std::byte*>(address);
    // Huge pages spare a large column most of its page faults. The start does without, so small ones stay small.
    if (m_reserved > kHugePageBytes) {
        madvise(m_data + kHugePageBytes, m_reserved - kHugePageBytes, MADV_HUGEPAGE);
    }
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
    return *this;
}

PageBlock::~PageBlock()
{
    if (releasesInBackground && m_committed > kReleaseStep) {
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
    if (wanted > m_committed) {
        if (mprotect(m_data + m_committed, wanted - m_committed, PROT_READ | PROT_WRITE) != 0) {
            throwRefused(wanted);
        }
        m_committed = wanted;
    }
}

void PageBlock::truncate(std::size_t bytes)
{
    const std::size_t kept = wholePages(bytes);
    if (kept < m_reserved) {
        munmap(m_data + kept, m_reserved - kept);
        m_reserved = kept;
        m_committed = std::min(m_committed, kept);
    }
}

} // namespace tenscope
