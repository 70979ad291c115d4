#pragma once

#include "core/io/bytes/ByteSource.h"

#include <memory>
#include <vector>

namespace tenscope {

/// What a file holds inside its wrappers: gzip, zstd, xz and bzip2, and tar and zip archives of files.
class Content {
public:
    /// Of an archive it takes `member`, or else SuiteSparse's NAME/NAME.mtx, or else throws MemberNeeded.
    Content(ByteSource& file, std::string_view member);
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;
    ~Content();

    ByteSource& bytes() { return m_layers.empty() ? m_file : *m_layers.back(); }

    /// The path of the member that was taken; empty if there is no archive.
    const std::string& member() const { return m_member; }

    /// What followed that path and a slash in the name that was asked for.
    const std::string& innerMember() const { return m_innerMember; }

    /// Reads each wrapper to its end, where its checksum stands.
    void verify();
    /// Once it has been verified: whether bytes that are no gzip data followed a gzip stream, and were left out.
    bool hasTrailingBytes() const { return m_hasTrailingBytes; }

private:
    std::unique_ptr<ByteSource> unwrap(std::string_view member);

    ByteSource& m_file;
    bool m_hasTrailingBytes = false;
    /// Each reads from the one before.
    std::vector<std::unique_ptr<ByteSource>> m_layers;
    std::string m_member;
    std::string m_innerMember;
};

/// The name of the first member, if these bytes start a zip archive.
std::optional<std::string_view> firstZipMember(std::string_view start);

} // namespace tenscope
