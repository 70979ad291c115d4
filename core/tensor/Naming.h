#pragma once

#include "core/tensor/Numbering.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

// Indices, cells and values as users read and type them, where modes may have labels.
namespace tenscope {

/// A label or a name for use within a line. If it runs from right to left, Unicode's isolates go around it, without
/// which it would reverse the numbers and the commas beside it.
std::string isolated(std::string_view text);

/// Whether any mode has labels.
bool hasLabels(const TensorInfo& info);

/// "17", or "17 affects" where the index has a label. A label that is a number or holds a comma stands in quotes.
std::string nameOfIndex(const ModeInfo& mode, std::uint64_t index);

/// The label alone where there is one, and else the number.
std::string labelOrIndex(const ModeInfo& mode, std::uint64_t index);

/// What to type for an index so that findIndex() gives it: its label, in quotes if need be, or else its number.
std::string typedIndex(const TensorInfo& info, std::size_t mode, Index index);

/// Likewise for a mode: its name if that is one plain word, and else its number.
std::string typedMode(const TensorInfo& info, std::size_t mode);

/// "(12, 40, 17)", with the labels that there are. Ranges longer than one index have none.
std::string nameOfCells(std::span<const ModeInfo> modes, std::span<const IndexRange> cells);

/// Before a number, says that it is an index even if the mode has such a label. Steps that were typed in NumPy's
/// numbering carry it, since adding 1 to a label would pick the wrong one.
inline constexpr char kIndexMark = '+';

/// The items between commas, of which those in double quotes may hold commas too.
std::vector<std::string_view> splitList(std::string_view text);

/// A mode's number, or its name in any letter case. Quotes make a number a name. Throws a UsageError.
std::size_t findMode(const TensorInfo& info, std::string_view text, Numbering numbering = userNumbering());
/// The same for a list, such as "year,3,city".
std::vector<std::size_t> findModes(const TensorInfo& info, std::string_view text,
                                   Numbering numbering = userNumbering());

/// A number, a label, or a part of only one label. Quotes make a number a label. Throws a UsageError.
Index findIndex(const TensorInfo& info, std::size_t mode, std::string_view text, Numbering numbering = userNumbering());

/// The same, or a range such as 10:20 or "1801":"1810". A label at its end is included in either numbering. The range
/// lies within the mode, or has an open end.
IndexRange findRange(const TensorInfo& info, std::size_t mode, std::string_view text,
                     Numbering numbering = userNumbering());

/// The text with quotes around each number that is a label, for a field that shows labels and so is typed in them.
std::string withLabelsFirst(const ModeInfo& mode, std::string_view text);

/// What such a field shows for a range.
std::string typedRange(const TensorInfo& info, std::size_t mode, IndexRange range);

/// Adds a note if findRange() takes a number for an index, although it is the label of another.
void noteIfLabelToo(const TensorInfo& info, std::size_t mode, std::string_view text, std::vector<Note>& notes,
                    Numbering numbering = userNumbering());

/// One index per mode, between commas or else blanks, and perhaps in parentheses.
std::vector<Index> findCell(const TensorInfo& info, std::string_view text);

/// "2.5", "nan" or "1-2i". Throws a UsageError.
std::complex<double> parseNumber(std::string_view typed);

/// An entry's value in the same way, with the shortest digits that read back exactly.
std::string formatValue(const EntryBatch& entries, std::size_t entry);

} // namespace tenscope
