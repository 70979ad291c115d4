#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tenscope {

/// Something that was assumed or changed on the way, in a sentence for the user.
struct Note {
    enum class Topic : std::uint8_t { Layout, ZeroBased, ShapeLine, Duplicates, Values, Labels, Parameters, Command };

    Topic topic;
    std::string text;
    /// It only confirms what the user would expect, so the window shows it as a quiet mark and not as a banner.
    bool confirms = false;
};

/// How often something occurred in a source, and where first.
struct Finding {
    static constexpr std::size_t kMaxLines = 5;

    std::uint64_t count = 0;
    /// Empty where the source has no lines.
    std::vector<std::uint64_t> firstLines;
    /// Of the first; empty where it is not known.
    std::vector<std::uint32_t> firstCell = {};

    /// " (line 4)" or " (lines 4, 9, ...)", to follow the count in a sentence.
    std::string where() const;
};

/// Something wrong in the index arrays of a compressed tensor.
struct ArrayFault {
    /// The name of a check: "unsorted", "duplicates", "out-of-range" or "bad-pointer".
    std::string_view kind;
    std::uint64_t count;
    /// Of the first. Positions count from 0, as they do in code.
    std::string array;
    std::uint64_t position;
    std::string remark;

    /// Entries had to be left out, or may be in the wrong place.
    bool isSevere() const { return kind == "out-of-range" || kind == "bad-pointer"; }
    /// "indices[7] is 3, after 5 in the same row, and 2 more are like it"
    std::string text() const;
};

/// What reading found out and the sorted tensor no longer shows.
struct ReadReport {
    /// The name of the format or the generator.
    std::string format;
    std::vector<Note> notes;
    /// Entries that were merged into an earlier one.
    Finding duplicates = {};
    /// Entries that belong before the one above them.
    Finding disorder = {};
    /// These two count entries as the source gave them, before any were mirrored or merged.
    Finding storedZeros = {};
    Finding nonFinite = {};
    /// The source states no shape, so it is that of the largest indices.
    bool shapeInferred = false;
    /// The entries did not fit the memory budget, and were handed on instead of being kept.
    bool streamed = false;
    /// They were streamed and not sorted, so there may be more duplicates than were found.
    bool mayHideDuplicates = false;
    /// The source was streamed into steps. What they left may have been kept.
    bool sourceStreamed = false;
    /// The entries were handed on in another order than the sorted one.
    bool streamedUnsorted = false;
    /// At most one of each kind.
    std::vector<ArrayFault> arrayFaults = {};
    /// A label file was left out because it did not fit the memory budget.
    bool lacksLabels = false;
};

} // namespace tenscope
