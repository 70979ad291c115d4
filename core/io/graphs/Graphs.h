#pragma once

#include "core/io/Formats.h"
#include "core/io/text/TextSample.h"

namespace tenscope {

// Graphs, as their adjacency matrices. docs/formats.md has the rules.

bool looksLikeEdgeList(const TextSample& sample);
EntryTrailer readEdgeList(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikeKonect(const TextSample& sample);
EntryTrailer readKonect(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikeMetis(const TextSample& sample);
EntryTrailer readMetis(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikeDimacs(const TextSample& sample);
EntryTrailer readDimacs(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
