#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text helpers. None depends on the locale.
namespace tenscope {

std::string_view trimmed(std::string_view text);
std::string lowercased(std::string_view text);

/// The trimmed pieces between any of the separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The same, but for empty ones, and with text in double quotes kept together.
std::vector<std::string_view> splitOutsideQuotes(std::string_view text, std::string_view separators);

/// The runs of text between blanks.
std::vector<std::string_view> words(std::string_view text);

/// The text with control characters as \xNN, so that it can neither break a line nor steer a terminal.
std::string printable(std::string_view text);

/// A user's text for use in a message: printable, cut to a sensible length and in quotes.
std::string inQuotes(std::string_view text);

/// "unknown WHAT 'name'", followed by the nearest known name or else by all of them.
std::string unknownName(std::string_view what, std::string_view name, const std::vector<std::string_view>& known);

/// The known name that `name` is probably a slip for.
std::optional<std::string_view> nearestName(std::string_view name, const std::vector<std::string_view>& known);

/// Whether it has only the characters 0 to 9, and at least one.
bool isDigits(std::string_view text);

/// The whole text as a number, with an optional plus sign; `nan` and `inf` count.
std::optional<double> parseReal(std::string_view text);

/// The whole text as a whole number from 0 up, also when it is spelled 3.0 or 3e+00.
std::optional<std::uint64_t> parseWhole(std::string_view text);

/// 1,234,567
std::string formatCount(std::uint64_t count);

/// "1 entry", "1,200 entries"
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// The shortest digits that read back as the same double.
std::string formatExact(double value);

/// At most `digits` significant digits and a bare exponent (1.2e-7), for labels.
std::string formatRounded(double value, int digits);

/// The same with k for thousands and M for millions, for ticks: 20k, 1.5M.
std::string formatCompact(double value, int digits);

/// Below this, a percentage would be mostly zeros.
inline constexpr double kLeastPercentage = 1e-4;

/// A share from 0 to 1: as a percentage, or below that with an exponent.
std::string formatShare(double share, int digits = 3);

/// 1.5 GiB
std::string formatBytes(double bytes);

} // namespace tenscope
