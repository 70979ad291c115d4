#include "core/io/ForeignContent.h"

#include "core/base/Text.h"
#include "core/io/LineReader.h"

#include <fmt/core.h>

#include <array>

namespace tenscope {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view start;
    std::string_view what;
};

constexpr auto kSignatures = std::to_array<Signature>({
    {"\x89PNG", "a PNG picture"},
    {"\xff\xd8\xff", "a JPEG picture"},
    {"%PDF-", "a PDF document"},
    {"PK\x03\x04", "a zip archive (as .npz and .xlsx files are)"},
    {"\x93NUMPY", "a NumPy array"},
    {"\x28\xb5\x2f\xfd", "a zstd archive"},
    {"\xfd\x37zXZ", "an xz archive"},
    {"BZh", "a bzip2 archive"},
    {"\x1f\x8b", "a gzip archive inside a gzip archive"},
});

std::string_view firstContentLine(std::string_view text)
{
    if (text.starts_with(kByteOrderMark)) {
        text.remove_prefix(kByteOrderMark.size());
    }
    for (const std::string_view line : split(text, "\n")) {
        if (!line.empty() && !line.starts_with('#') && !line.starts_with('%') && !line.starts_with("//")) {
            return line;
        }
    }
    return {};
}

std::string unreadable(std::string_view what)
{
    return fmt::format("this is {}; Tenscope reads coordinate text and Matrix Market, plain or gzipped", what);
}

} // namespace

std::optional<std::string> describeForeignContent(std::string_view start)
{
    if (start.empty()) {
        return "the file is empty";
    }
    if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) {
        return "this is UTF-16 text; save it as UTF-8";
    }
    for (const Signature& signature : kSignatures) {
        if (start.starts_with(signature.start)) {
            return unreadable(signature.what);
        }
    }
    if (start.find("\0"sv) != std::string_view::npos) {
        return unreadable("binary data, or text that is not UTF-8");
    }
    const std::string line = lowercased(firstContentLine(start));
    if (line.starts_with("<!doctype") || line.starts_with("<html") || line.starts_with("<?xml")) {
        return unreadable("a web page or XML, perhaps from a failed download");
    }
    if (line.starts_with("sptensor") || line == "ktensor" || line == "tensor" || line == "matrix") {
        return unreadable("a Tensor Toolbox file");
    }
    return std::nullopt;
}

} // namespace tenscope
