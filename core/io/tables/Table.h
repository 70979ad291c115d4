#pragma once

#include "core/io/Formats.h"
#include "core/io/text/TextSample.h"

namespace tenscope {

// Tables of events, whose columns may be words, dates and times. docs/formats.md has the rules.

bool looksLikeTable(const TextSample& sample);
EntryTrailer readTable(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

/// For lines of two nodes' names and a weight, which have no header and make a square matrix.
EntryTrailer readTableOfEdges(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

/// A later row has shown that what looked like Unix times are a table's values. A file is then read again; for a
/// pipe, this is an error that says what to do.
class TimesAreValues : public InputError {
public:
    TimesAreValues(const std::string& cause, std::size_t number)
        : InputError(0, cause + "; if they are the values, use --value " + std::to_string(number)), m_number(number)
    {
    }

    /// Of the column, from 1.
    std::size_t number() const { return m_number; }

private:
    std::size_t m_number;
};

} // namespace tenscope
