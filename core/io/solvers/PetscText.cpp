#include "core/io/solvers/Solvers.h"
#include "core/io/text/Respelled.h"
#include "core/io/text/Triplets.h"

namespace tenscope {
namespace {

/// The numbers after a key such as "% size =" in the comments.
std::vector<std::uint64_t> numbersAfter(std::string_view comments, std::string_view key)
{
    const std::size_t at = comments.find(key);
    comments.remove_prefix(at == std::string_view::npos ? comments.size() : at + key.size());
    return wholeNumbersIn(takeLine(comments));
}

} // namespace

bool looksLikePetscText(const TextSample& sample)
{
    return sample.rows.size() > 1 && sample.rows[0].starts_with("zzz = zeros(") && sample.rows[1] == "zzz = [";
}

EntryTrailer readPetscText(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const std::string comments = TextSample(source.peek(TextSample::kBytes), {}, options).comments;
    const std::vector<std::uint64_t> sizes = numbersAfter(comments, "% size =");
    const std::vector<std::uint64_t> count = numbersAfter(comments, "% nonzeros =");
    if (sizes.size() != 2 || count.size() != 1) {
        throw InputError(0, "expected the comments '% Size = ROWS COLUMNS' and '% Nonzeros = COUNT'");
    }
    // A last line of 0 beyond the count only tells MATLAB the shape.
    std::uint64_t left = count[0];
    RespelledLines text(source, [&](std::string_view line, std::uint64_t, std::string& out) {
        if (isIdleLine(line) || line.starts_with("zzz")) {
            return true;
        }
        const bool isEntry = left > 0 && !line.starts_with(']');
        left -= isEntry ? 1 : 0;
        out.append(isEntry ? line : "");
        return isEntry;
    });
    LineReader reader(text);
    return readTriplets(reader,
                        {.format = "petsc-text",
                         .sizes = sizes,
                         .width = widthOfNextRow(reader, 3),
                         .declared = DeclaredCount{count[0], 1}},
                        options, sink, context);
}

} // namespace tenscope
