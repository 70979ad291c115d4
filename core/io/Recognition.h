#pragma once

#include "core/io/Formats.h"
#include "core/io/text/Respelled.h"

namespace tenscope {

/// Content together with its format, by all that is known: the options, the bytes, and the file's name.
class Recognized {
public:
    /// `name` is that of the file or of the archive's member, and is empty for a pipe.
    Recognized(ByteSource& content, std::string_view name, const ReadOptions& options);

    const Format& format() const { return *m_format; }
    ByteSource& bytes() { return m_text ? m_text->bytes() : m_content; }

private:
    ByteSource& m_content;
    const Format* m_format;
    std::optional<UsualText> m_text;
};

/// The format that the file would be read as; null if it is a pipe or a folder, or cannot be opened.
const Format* formatOfFile(const std::filesystem::path& path, const ReadOptions& options);

} // namespace tenscope
