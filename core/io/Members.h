#pragma once

#include "core/base/Error.h"
#include "core/tensor/ReadReport.h"

#include <vector>

namespace tenscope {

/// One of the arrays or files in an archive.
struct Member {
    /// Of several members, the only one of the highest standing is read without being asked for.
    enum class Standing : std::uint8_t { Scalar, Usual, Sparse, Main };

    std::string name;
    /// "768x3072 float16"; empty where it is not known.
    std::string summary = {};
    Standing standing = Standing::Usual;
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

/// The place of the member that is asked for, or else of the one that stands out, with a note that says so. Throws
/// MemberNeeded.
std::size_t chooseMember(const std::vector<Member>& members, std::string_view asked, std::vector<Note>& notes);

} // namespace tenscope
