#pragma once

#include "core/tensor/Labels.h"
#include "core/tensor/Shape.h"
#include "core/tensor/build/Duplicates.h"

#include <optional>
#include <string>
#include <vector>

namespace tenscope {

inline constexpr auto kTimeSteps = std::to_array<Named<TimeStep>>(
    {{"hour", TimeStep::Hour}, {"day", TimeStep::Day}, {"week", TimeStep::Week}, {"month", TimeStep::Month}});

/// What a user can say about a file, where its content would decide otherwise or cannot decide.
struct ReadOptions {
    /// A name from formats(); empty to go by the content.
    std::string format = {};
    /// What indices count from, 0 or 1: one number, or one per mode. Empty to go by the content.
    std::vector<int> base = {};
    /// It must bound every index.
    std::optional<Shape> shape = {};
    Duplicates duplicates = Duplicates::Sum;
    /// The column of values, by its name in the header row or by its number from 1. Empty to go by the names.
    /// "none" makes each row of a table worth 1.
    std::string value = {};
    /// Which array or file of an archive to read.
    std::string member = {};
    /// Whether a header row stands above the entries. Unset to go by the content.
    std::optional<bool> header = {};
    /// Columns that are neither index nor value, by name or number.
    std::vector<std::string> skip = {};
    /// Whether label files beside the file are used.
    bool labels = true;
    /// How much text a thread parses at a time; it fits the cache. The result does not depend on it.
    std::size_t chunkBytes = std::size_t{256} << 10U;

    /// For a table. Unset for days, and then Unix times are left out.
    std::optional<TimeStep> time = {};
    /// Columns of a table whose fields are labels, even if they are numbers.
    std::vector<std::string> words = {};
    /// Compressed arrays with indices or pointers out of range are read as far as they go, and not refused.
    bool keepsBrokenArrays = false;
    /// Rows of a table that lack a field are left out, and not refused.
    bool skipsGaps = false;
    /// How a table spells dates such as 1/3/2024. Unset to go by the content.
    std::optional<bool> isDayFirst = {};

    /// The base of one mode, if it is given. Throws a UsageError if `base` does not fit the order.
    std::optional<int> baseOf(std::size_t mode, std::size_t order) const;

    bool operator==(const ReadOptions&) const = default;
};

/// Throws a UsageError if the options give a shape of another order than the file's.
void requireOrder(const ReadOptions& options, std::size_t order);

/// From "timestamp" or "4,5".
std::vector<std::string> parseColumns(std::string_view text);

inline constexpr auto kYesOrNo = std::to_array<Named<bool>>({{"yes", true}, {"no", false}});

inline constexpr auto kGapRules = std::to_array<Named<bool>>({{"error", false}, {"skip", true}});

inline constexpr auto kDateOrders = std::to_array<Named<bool>>({{"day-first", true}, {"month-first", false}});

/// From "0" or "1,1,1,0".
std::vector<int> parseBase(std::string_view text);

} // namespace tenscope
