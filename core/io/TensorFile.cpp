#include "core/io/TensorFile.h"

#include "core/io/Gzip.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

bool namesGzip(const std::filesystem::path& path)
{
    return lowercased(path.extension().string()) == ".gz";
}

} // namespace

ReadResult readTensor(const std::filesystem::path& path, const ReadOptions& options, const Context& context)
{
    return atPlace(path == "-" ? "standard input" : path.string(), [&] {
        FileSource file(path, context);
        return readTensor(file, options, context);
    });
}

ReadResult readTensor(ByteSource& source, const ReadOptions& options, const Context& context)
{
    const auto inflated = startsAsGzip(source) ? inflating(source) : nullptr;
    ByteSource& content = inflated ? *inflated : source;
    const Format& format =
        options.format.empty() ? recognizeFormat(content) : findRow(formats(), options.format, "format");
    TensorBuilder builder(context);
    return builder.finish(format.read(content, options, builder, context), options.duplicates);
}

const Format& formatForWriting(const std::filesystem::path& path)
{
    const std::string extension =
        path == "-" ? ".tns" : lowercased((namesGzip(path) ? path.stem() : path).extension().string());
    std::vector<std::string_view> known;
    for (const Format& format : formats()) {
        if (format.write == nullptr) {
            continue;
        }
        if (format.extension == extension) {
            return format;
        }
        known.push_back(format.extension);
    }
    throw UsageError(fmt::format("{}: the name does not tell which format to write; end it in {}, with or without .gz",
                                 printable(path.string()), fmt::join(known, ", ")));
}

std::vector<Note> writeTensor(const SparseTensor& tensor, const std::filesystem::path& path, const Context& context)
{
    const Format& format = formatForWriting(path);
    return atPlace(path == "-" ? "standard output" : path.string(), [&] {
        OutputFile file(path);
        const auto deflated = namesGzip(path) ? deflating(file) : nullptr;
        ByteSink& out = deflated ? *deflated : file;
        std::vector<Note> notes = format.write(tensor, out, context);
        context.checkpoint();
        out.commit();
        return notes;
    });
}

} // namespace tenscope
