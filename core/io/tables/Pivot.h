#pragma once

#include "core/io/bytes/ByteSource.h"
#include "core/io/text/TextSample.h"
#include "core/tensor/build/EntrySink.h"

// A pivot table is a matrix whose header labels its columns, and whose first column labels its rows.
namespace tenscope {

/// Below the first, the rows start with different words and go on with numbers. A table of events can look like that
/// too.
bool mayBePivotTable(const TextSample& sample);

/// The header lists years, which leaves no doubt.
bool looksLikePivotTable(const TextSample& sample);

/// Zeros and empty cells are absent.
EntryTrailer readPivotTable(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
