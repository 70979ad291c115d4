#include "core/io/ForeignContent.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/text/LineReader.h"

#include <fmt/format.h>

#include <array>

namespace tenscope {
namespace {

struct Signature {
    std::string_view start;
    std::string_view what;
};

constexpr std::string_view kRData = "R data; write a matrix with Matrix::writeMM, or a table with write.csv";
constexpr std::string_view kPickle =
    "a Python pickle; load it in Python, and save it with scipy.sparse.save_npz, numpy.save or to_csv";

constexpr auto kSignatures = std::to_array<Signature>({
    {"\xff\xfe", "UTF-16 text; save it as UTF-8"},
    {"\xfe\xff", "UTF-16 text; save it as UTF-8"},
    {"\x89PNG", "a PNG picture, not a tensor file"},
    {"\xff\xd8\xff", "a JPEG picture, not a tensor file"},
    {"%PDF-", "a PDF document, not a tensor file"},
    {"MATLAB ", "a MATLAB file that is damaged or cut short"},
    {"PAR1", "a Parquet table; save it as CSV, as pandas.read_parquet(name).to_csv('table.csv') does"},
    {"ARROW1", "an Arrow table; save it as CSV, as pandas.read_feather(name).to_csv('table.csv') does"},
    {std::string_view("X\n\0\0\0", 5), kRData},
    {"RDX2\n", kRData},
    {"RDX3\n", kRData},
    {"RDA2\n", kRData},
    {"RDA3\n", kRData},
    {"\x80\x02\x8a\x0a\x6c\xfc", "a checkpoint from before PyTorch 1.6; load it, and save it again with torch.save"},
    {"\x80\x02", kPickle},
    {"\x80\x03", kPickle},
    {"\x80\x04", kPickle},
    {"\x80\x05", kPickle},
    {"Octave-1-", "Octave's binary format; save it with -v7 or -text"},
    {"\xd0\xcf\x11\xe0", "a spreadsheet or another office document; save the sheet as CSV"},
    {"7z\xbc\xaf", "a 7-Zip archive; unpack it first"},
    {"PK\x05\x06", "an empty zip archive"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the file itself with 'git lfs pull'"},
});

/// Without a byte-order mark, UTF-16 shows by a zero in every other byte.
bool looksLikeUtf16(std::string_view start)
{
    constexpr std::size_t kSample = 8;
    bool alternates = start.size() >= kSample;
    for (std::size_t i = 1; alternates && i < kSample; ++i) {
        alternates = (start[i] == '\0') != (start[i - 1] == '\0');
    }
    return alternates;
}

bool looksLikeMarkup(std::string_view start)
{
    start.remove_prefix(start.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    const std::string text = lowercased(trimmed(start).substr(0, 16));
    return text.starts_with("<!doctype") || text.starts_with("<html") || text.starts_with("<?xml") ||
           text.starts_with("<!--") || text.starts_with("<head") || text.starts_with("<body");
}

} // namespace

void refuseForeignContent(std::string_view start, Expecting expecting)
{
    const auto refuse = [](std::string_view what) { throw InputError(0, fmt::format("this is {}", what)); };
    if (start.empty()) {
        throw InputError(0, "the file is empty");
    }
    if (expecting == Expecting::Anything) {
        return;
    }
    const bool binary = start.find('\0') != std::string_view::npos;
    for (const Signature& signature : kSignatures) {
        // A title may well begin with the word MATLAB.
        if (start.starts_with(signature.start) && (binary || !signature.start.starts_with("MATLAB"))) {
            refuse(signature.what);
        }
    }
    if (binary) {
        refuse(looksLikeUtf16(start) ? kSignatures[0].what : "binary data, and no tensor format that Tenscope knows");
    }
    if (looksLikeMarkup(start)) {
        refuse("a web page or XML, perhaps from a failed download");
    }
}

} // namespace tenscope
