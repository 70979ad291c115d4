#pragma once

#include "core/recipe/Streaming.h"

// Standard output holds results alone; notes and progress go to standard error.
namespace tenscope::app {

/// Throws a FileError if the text cannot be written, as on a full disk.
void printResult(std::string_view text);

/// One line; after the details, if there are any.
void printTrouble(std::string_view message, std::string_view details = {});

/// For work that needs only the summary of entries that do not fit.
inline Overflow passingBy()
{
    return {[]() -> BatchVisitor { return [](const EntryBatch&) {}; }};
}

/// Does a command's reading and writing, with a progress bar on a terminal. It holds their notes back until the
/// command has succeeded, so that trouble is always a single line.
class Console {
public:
    explicit Console(Context context) : m_context(std::move(context)) {}

    const Context& context() const { return m_context; }

    /// Entries that do not fit the budget go to `overflow`, or are a LimitError.
    LoadedTensor load(const Input& input, const Overflow& overflow = {});
    /// Loads and writes, as a stream if need be.
    void convert(const Input& input, const std::string& target, std::string_view format);
    void write(const SparseTensor& tensor, const std::string& target, std::string_view format);
    void withProgress(std::string_view label, const std::function<void(const Context&)>& work) const;

    /// Whether a check or a comparison has found something, which makes the exit status 1.
    void setFound(bool found) { m_found = found; }
    bool hasFound() const { return m_found; }

    void note(std::string_view place, const std::vector<Note>& notes);
    void printNotes() const;

private:
    Context m_context;
    std::string m_notes;
    bool m_found = false;
};

} // namespace tenscope::app
