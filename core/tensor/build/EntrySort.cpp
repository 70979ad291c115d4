#include "core/tensor/build/EntrySort.h"

#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <atomic>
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

TENSCOPE_VECTORIZED void splitHalves(std::span<const std::uint64_t> pairs, Index* lower, Index* upper)
{
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        lower[i] = static_cast<Index>(pairs[i]);
        upper[i] = static_cast<Index>(pairs[i] >> 32U);
    }
}

class EntrySorter {
public:
    EntrySorter(const EntrySpace& entries, Origins& origins, const Shape& shape, const Context& context)
        : m_entries(entries), m_context(context), m_spare(Column<std::uint64_t>::ofSize(entries.size, context.spill)),
          m_digits(Column<std::uint16_t>::ofSize(entries.size, context.spill))
    {
        for (const std::uint64_t size : shape.sizes()) {
            m_modeBits.push_back(static_cast<int>(std::bit_width(size - 1)));
            m_keyBits += m_modeBits.back();
        }
        m_narrow.assign(entries.indices.data(), entries.indices.data() + entries.order);
        for (Column<std::uint32_t>& half : origins.columns()) {
            m_narrow.push_back(half.data());
        }
        m_wide = {entries.values, entries.imaginary};
        std::erase(m_wide, nullptr);
    }

    /// Sorts a range whose keys agree in their first `done` bits.
    void sort(std::size_t begin, std::size_t end, int done)
    {
        if (end - begin < 2) {
            return;
        }
        if (done >= m_keyBits) {
            m_repeats.store(true, std::memory_order_relaxed);
            return;
        }
        m_context.checkpoint();
        if (end - begin <= kSmallRange) {
            sortSmall(begin, end, done);
            return;
        }
        const int width = std::min(kDigitBits, m_keyBits - done);
        const std::vector<std::size_t> starts = partition(begin, end, done, width);
        parallelFor(std::size_t{0}, kBuckets,
                    [&](std::size_t bucket) { sort(starts[bucket], starts[bucket + 1], done + width); });
    }

    bool foundRepeats() const { return m_repeats; }

private:
    struct Scratch {
        std::vector<std::uint64_t> keys;
        std::vector<std::uint64_t> words;
        std::vector<std::uint32_t> starts;
    };

    /// Writes `width` bits of each key, those after the first `done`.
    template <class Bits>
    TENSCOPE_VECTORIZED void extractBits(std::size_t begin, std::size_t end, int done, int width, Bits* out) const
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

    /// Groups a range by the next bits of its keys, eight bytes of each entry at a time. Returns where each group
    /// starts.
    std::vector<std::size_t> partition(std::size_t begin, std::size_t end, int done, int width)
    {
        using Cursors = std::array<std::size_t, kBuckets>;
        std::vector<Cursors> stripes((end - begin + kStripe - 1) / kStripe);
        const auto forEachStripe = [&](const auto& work) {
            parallelFor(std::size_t{0}, stripes.size(), [&](std::size_t stripe) {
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
        std::uint64_t* spare = m_spare.data() + begin;
        const auto move = [&](const auto& pack, const auto& unpack) {
            forEachStripe([&](Cursors cursors, std::size_t from, std::size_t to) {
                for (std::size_t i = from; i < to; ++i) {
                    std::uint64_t* place = spare + cursors[digits[i]]++;
                    // The processor cannot foresee a thousand streams.
                    __builtin_prefetch(place + 8, 1);
                    *place = pack(i);
                }
            });
            forEachStripe([&](const Cursors&, std::size_t from, std::size_t to) { unpack(from, to); });
        };
        // A move costs the same whatever its size, so narrow columns go in pairs. An odd one is paired with itself.
        for (std::size_t pair = 0; pair < m_narrow.size(); pair += 2) {
            Index* first = m_narrow[pair];
            Index* second = m_narrow[std::min(pair + 1, m_narrow.size() - 1)];
            move([=](std::size_t i) { return first[i] | (std::uint64_t{second[i]} << 32U); },
                 [&](std::size_t from, std::size_t to) {
                     splitHalves({m_spare.data() + from, to - from}, first + from, second + from);
                 });
        }
        for (double* column : m_wide) {
            move([=](std::size_t i) { return std::bit_cast<std::uint64_t>(column[i]); },
                 [&](std::size_t from, std::size_t to) {
                     std::memcpy(column + from, m_spare.data() + from, sizeof(double) * (to - from));
                 });
        }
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
        scratch.words.resize(count);
        std::uint64_t* const words = scratch.words.data();
        sortWords(scratch, width, words);

        // Copying a column first reads it in order, so that the jumps all land in the cache.
        auto* copy = reinterpret_cast<std::byte*>(scratch.keys.data());
        const auto arrange = [&]<class T>(T* column) {
            std::memcpy(copy, column + begin, sizeof(T) * count);
            for (std::size_t i = 0; i < count; ++i) {
                std::memcpy(column + begin + i, copy + (sizeof(T) * (words[i] % kSmallRange)), sizeof(T));
            }
        };
        std::ranges::for_each(m_narrow, arrange);
        std::ranges::for_each(m_wide, arrange);

        // All ties are noted before the first is sorted, which takes the scratch.
        std::vector<std::pair<std::size_t, std::size_t>> ties;
        const auto tied = [](std::uint64_t a, std::uint64_t b) { return (a ^ b) < kSmallRange; };
        std::uint64_t* const last = words + count;
        for (std::uint64_t* from = std::adjacent_find(words, last, tied); from != last;) {
            std::uint64_t* to = std::find_if_not(from, last, std::bind_front(tied, *from));
            ties.emplace_back(begin + (from - words), begin + (to - words));
            from = std::adjacent_find(to, last, tied);
        }
        for (const auto& [from, to] : ties) {
            sort(from, to, done + width);
        }
    }

    /// Two counting passes over the leading bits, many more than the keys need, leave few ties to be compared.
    static void sortWords(Scratch& scratch, int width, std::uint64_t* words)
    {
        const std::size_t count = scratch.keys.size();
        const int bits = std::min((width + 1) / 2, (static_cast<int>(std::bit_width(count)) + 7) / 2);
        const int low = std::max(width - (2 * bits), 0) + kPlaceBits;
        const int high = low + bits;
        const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
        scratch.starts.assign(std::size_t{2} << bits, 0);
        std::uint32_t* lows = scratch.starts.data();
        std::uint32_t* highs = lows + mask + 1;
        for (std::size_t i = 0; i < count; ++i) {
            words[i] = (scratch.keys[i] << kPlaceBits) | i;
            ++lows[(words[i] >> low) & mask];
            ++highs[words[i] >> high];
        }
        std::exclusive_scan(lows, highs, lows, 0U);
        std::exclusive_scan(highs, highs + mask + 1, highs, 0U);
        for (const std::uint64_t word : std::span(words, count)) {
            scratch.keys[lows[(word >> low) & mask]++] = word;
        }
        for (const std::uint64_t word : scratch.keys) {
            words[highs[word >> high]++] = word;
        }
        std::uint64_t* const end = words + count;
        for (std::uint64_t* late = std::is_sorted_until(words, end); late != end;) {
            const auto differs = [low, tie = *late >> low](std::uint64_t word) { return word >> low != tie; };
            std::uint64_t* after = std::find_if(late, end, differs);
            std::sort(std::find_if(std::reverse_iterator(late), std::reverse_iterator(words), differs).base(), after);
            late = std::is_sorted_until(after, end);
        }
    }

    EntrySpace m_entries;
    /// The columns of 32 bits: the indices and the origins.
    std::vector<Index*> m_narrow;
    std::vector<double*> m_wide;
    const Context& m_context;
    std::vector<int> m_modeBits;
    int m_keyBits = 0;
    std::atomic<bool> m_repeats = false;
    /// Each range works in its own part of these two.
    Column<std::uint64_t> m_spare;
    Column<std::uint16_t> m_digits;
    tbb::enumerable_thread_specific<Scratch> m_scratch;
};

} // namespace

bool sortEntries(const EntrySpace& entries, Origins& origins, const Shape& shape, const Context& context)
{
    EntrySorter sorter(entries, origins, shape, context);
    sorter.sort(0, entries.size, 0);
    return sorter.foundRepeats();
}

} // namespace tenscope
