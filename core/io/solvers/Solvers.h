#pragma once

#include "core/io/Formats.h"
#include "core/io/text/TextSample.h"

namespace tenscope {

// The files of solver libraries. docs/formats.md has the rules.

bool startsAsPetsc(std::string_view start);
EntryTrailer readPetsc(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikePetscText(const TextSample& sample);
EntryTrailer readPetscText(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikePetscView(const TextSample& sample);
EntryTrailer readPetscView(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikeHypre(const TextSample& sample);
EntryTrailer readHypre(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikeCholmod(const TextSample& sample);
EntryTrailer readCholmod(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikeLibsvm(const TextSample& sample);
EntryTrailer readLibsvm(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope
