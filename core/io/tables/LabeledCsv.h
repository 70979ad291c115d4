#pragma once

#include "core/io/bytes/ByteSource.h"
#include "core/io/text/EntryWriter.h"
#include "core/io/text/TextSample.h"
#include "core/tensor/build/EntrySink.h"

namespace tenscope {

// CSV that keeps labels. After the indices and the value, each row has the labels of its indices, in a column for each
// labeled mode. A row without a value is no entry: it labels indices that no entry has, or gives the shape.

/// The header "user,item,value,user_label" says that the mode "user" has labels.
inline constexpr std::string_view kLabelSuffix = "_label";

/// All that follows the header.
void writeLabeledRows(const EntryLines& lines, ByteSink& out);

bool looksLikeLabeledCsv(const TextSample& sample);
EntryTrailer readLabeledCsv(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
