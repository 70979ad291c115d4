#pragma once

#include "core/base/Error.h"

#include <vector>

namespace tenscope {

/// One of the arrays or files in an archive.
struct Member {
    std::string name;
    /// "768x3072 float16"; empty where it is not known.
    std::string summary = {};
};

/// A file holds several tensors, and ReadOptions::member names none of them.
class MemberNeeded : public UsageError {
public:
    /// `asked` is the name that was not found, or empty. A long list goes into the details.
    MemberNeeded(std::vector<Member> members, std::string_view asked);

    const std::vector<Member>& members() const { return m_members; }

    /// The same for a file that is itself the member of an archive: names become "outer/inner".
    MemberNeeded within(const std::string& outer) const;

private:
    std::vector<Member> m_members;
};

} // namespace tenscope
