#pragma once

#include "core/io/ReadOptions.h"

#include <span>
#include <string_view>

namespace tenscope {

/// The start of a text file, by which formats without a signature are told apart.
struct TextSample {
    static constexpr std::size_t kBytes = std::size_t{1} << 20U;

    /// `start` is up to kBytes of the content, and `fileName` may be empty.
    TextSample(std::string_view start, std::string_view fileName, const ReadOptions& given);

    /// Whole lines, without a byte-order mark.
    std::string_view text;
    /// The file ends with the sample.
    bool isWhole;
    /// In lower case, and without the extension of a wrapper.
    std::string name;
    const ReadOptions& options;
    /// The lines above the first row, in lower case.
    std::string comments;
    /// The first few hundred lines that are neither blank nor a comment, trimmed.
    std::vector<std::string_view> rows;

    bool hasExtension(std::string_view extensions) const;
};

/// Takes the first line off some text, and returns it without its ending.
std::string_view takeLine(std::string_view& text);

/// Takes the first run of text between blanks off a line. It is empty at the end.
std::string_view takeWord(std::string_view& line);

/// Whether a line is blank, or starts with #, % or //.
bool isIdleLine(std::string_view line);

/// The numbers between the blanks of a line, if all are digits alone; else none.
std::vector<std::uint64_t> wholeNumbersIn(std::string_view line);

} // namespace tenscope
