#include "core/tensor/EntrySort.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

// A radix sort from the most significant end. An entry's key is its indices written one after the other, each in as
// many bits as its mode needs; keys are never stored whole, so they may be of any length. Large ranges are split by
// the next few bits of the key until the pieces fit the cache, and each piece is then sorted on its own.
namespace tenscope {
namespace {

constexpr int kDigitBits = 10;
constexpr std::size_t kBuckets = std::size_t{1} << kDigitBits;
constexpr int kPlaceBits = 16;
constexpr std::size_t kSmallRange = std::size_t{1} << kPlaceBits;
constexpr std::size_t kStripe = std::size_t{1} << 18;

class EntrySorter {
public:
    EntrySorter(const EntrySpace& entries, std::uint64_t* origins, const Shape& shape, const Context& context)
        : m_entries(entries), m_origins(origins), m_context(context),
          m_spare(Column<std::uint64_t>::ofSize(entries.size)), m_digits(Column<std::uint16_t>::ofSize(entries.size))
    {
        for (const std::uint64_t size : shape.sizes()) {
            m_modeBits.push_back(static_cast<int>(std::bit_width(size - 1)));
            m_keyBits += m_modeBits.back();
        }
    }

    /// Sorts a range whose keys agree in their first `done` bits.
    void sort(std::size_t begin, std::size_t end, int done)
    {
        if (end - begin < 2 || done >= m_keyBits) {
            return;
        }
        m_context.checkpoint();
        if (end - begin <= kSmallRange) {
            sortSmall(begin, end, done);
            return;
        }
        const int width = std::min(kDigitBits, m_keyBits - done);
        const std::vector<std::size_t> starts = partition(begin, end, done, width);
        tbb::parallel_for(std::size_t{0}, kBuckets,
                          [&](std::size_t bucket) { sort(starts[bucket], starts[bucket + 1], done + width); });
    }

private:
    struct Scratch {
        std::vector<std::uint64_t> keys;
        std::vector<std::uint64_t> moved;
        std::vector<std::uint32_t> starts;
    };

    /// Writes `width` bits of each key, those after the first `done`.
    template <class Bits>
    void extractBits(std::size_t begin, std::size_t end, int done, int width, Bits* out) const
    {
        std::fill_n(out, end - begin, 0);
        int modeEnd = 0;
        for (std::size_t mode = 0; mode < m_entries.order; ++mode) {
            const int from = std::max(modeEnd, done);
            modeEnd += m_modeBits[mode];
            const int to = std::min(modeEnd, done + width);
            if (from >= to) {
                continue;
            }
            const auto mask = static_cast<Index>((std::uint64_t{1} << (to - from)) - 1);
            const int dropped = modeEnd - to;
            const int following = done + width - to;
            const Index* column = m_entries.indices[mode] + begin;
            for (std::size_t i = 0; i < end - begin; ++i) {
                out[i] |= static_cast<Bits>(static_cast<Bits>((column[i] >> dropped) & mask) << following);
            }
        }
    }

    template <class Visit>
    void forEachColumn(const Visit& visit)
    {
        m_entries.forEachColumn(visit);
        visit(m_origins);
    }

    /// Groups a range by the next bits of its keys, one column at a time. Returns where each group starts.
    std::vector<std::size_t> partition(std::size_t begin, std::size_t end, int done, int width)
    {
        using Cursors = std::array<std::size_t, kBuckets>;
        std::vector<Cursors> stripes((end - begin + kStripe - 1) / kStripe);
        const auto forEachStripe = [&](const auto& work) {
            tbb::parallel_for(std::size_t{0}, stripes.size(), [&](std::size_t stripe) {
                m_context.checkpoint();
                work(stripes[stripe], begin + (stripe * kStripe), std::min(begin + ((stripe + 1) * kStripe), end));
            });
        };
        std::uint16_t* digits = m_digits.data();
        forEachStripe([&](Cursors& counts, std::size_t from, std::size_t to) {
            extractBits(from, to, done, width, digits + from);
            std::for_each(digits + from, digits + to, [&](std::uint16_t digit) { ++counts[digit]; });
        });

        std::vector<std::size_t> starts{begin};
        std::size_t filled = 0;
        for (std::size_t bucket = 0; bucket < kBuckets; ++bucket) {
            for (Cursors& cursors : stripes) {
                filled += std::exchange(cursors[bucket], filled);
            }
            starts.push_back(begin + filled);
        }
        if (std::is_sorted(digits + begin, digits + end)) {
            return starts;
        }
        auto* spare = reinterpret_cast<std::byte*>(m_spare.data() + begin);
        forEachColumn([&]<class T>(T* column) {
            forEachStripe([&](Cursors cursors, std::size_t from, std::size_t to) {
                for (std::size_t i = from; i < to; ++i) {
                    std::memcpy(spare + (sizeof(T) * cursors[digits[i]]++), column + i, sizeof(T));
                }
            });
            forEachStripe([&](const Cursors&, std::size_t from, std::size_t to) {
                std::memcpy(column + from, spare + (sizeof(T) * (from - begin)), sizeof(T) * (to - from));
            });
        });
        return starts;
    }

    /// Sorts words that hold the next bits of a key above the entry's place, which also keeps equal keys in order.
    void sortSmall(std::size_t begin, std::size_t end, int done)
    {
        const std::size_t count = end - begin;
        const int width = std::min(64 - kPlaceBits, m_keyBits - done);
        Scratch& scratch = m_scratch.local();
        scratch.keys.resize(count);
        extractBits(begin, end, done, width, scratch.keys.data());
        std::uint64_t* words = m_spare.data() + begin;
        sortWords(scratch, width, words);

        scratch.moved.resize(count);
        auto* moved = reinterpret_cast<std::byte*>(scratch.moved.data());
        forEachColumn([&]<class T>(T* column) {
            for (std::size_t i = 0; i < count; ++i) {
                std::memcpy(moved + (sizeof(T) * i), column + begin + (words[i] % kSmallRange), sizeof(T));
            }
            std::memcpy(column + begin, moved, sizeof(T) * count);
        });
        for (std::size_t from = 0, to = 1; done + width < m_keyBits && from < count; from = to++) {
            while (to < count && words[to] >> kPlaceBits == words[from] >> kPlaceBits) {
                ++to;
            }
            sort(begin + from, begin + to, done + width);
        }
    }

    /// One counting pass with about a bucket per key leaves the comparison sort very little to do.
    static void sortWords(Scratch& scratch, int width, std::uint64_t* words)
    {
        const int bucketBits = std::min(width, static_cast<int>(std::bit_width(scratch.keys.size())));
        const int shift = width - bucketBits;
        auto& starts = scratch.starts;
        starts.assign(std::size_t{1} << bucketBits, 0);
        for (const std::uint64_t key : scratch.keys) {
            ++starts[key >> shift];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (std::size_t i = 0; i < scratch.keys.size(); ++i) {
            words[starts[scratch.keys[i] >> shift]++] = (scratch.keys[i] << kPlaceBits) | i;
        }
        std::uint32_t from = 0;
        for (const std::uint32_t to : starts) {
            if (to - from > 1) {
                std::sort(words + from, words + to);
            }
            from = to;
        }
    }

    EntrySpace m_entries;
    std::uint64_t* m_origins;
    const Context& m_context;
    std::vector<int> m_modeBits;
    int m_keyBits = 0;
    /// Each range works in its own part of these two.
    Column<std::uint64_t> m_spare;
    Column<std::uint16_t> m_digits;
    tbb::enumerable_thread_specific<Scratch> m_scratch;
};

} // namespace

void sortEntries(const EntrySpace& entries, std::uint64_t* origins, const Shape& shape, const Context& context)
{
    EntrySorter(entries, origins, shape, context).sort(0, entries.size, 0);
}

} // namespace tenscope
