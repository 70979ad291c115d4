#include "core/lab/TacoFolder.h"

#include "core/io/TensorFile.h"

#include <fmt/format.h>

#include <cstdlib>

namespace tenscope {
namespace {

TensorPtr readKeptFile(const TensorFileSource& file, const Shape& wanted, const Context& context, std::string& note)
{
    TensorPtr kept;
    try {
        kept = readTensor(file.path, {}, context).tensor;
    } catch (const InputError& error) {
        throw UnfitTacoFile(error.what());
    }
    const Shape& found = kept->shape();
    if (!std::ranges::equal(found.sizes(), wanted.sizes(), std::less_equal())) {
        throw UnfitTacoFile(fmt::format("{}: its shape {} does not fit the requested {}", printable(file.path.string()),
                                        found.toString(), wanted.toString()));
    }
    note = fmt::format("kept {}, whose name does not tell its seed or parameters", printable(file.path.string()));
    note += kept->nnz() == 0 ? "; it has no entries" : "";
    if (found == wanted) {
        return kept;
    }
    note += fmt::format("; its indices reach {}, and it is opened as {}", found.toString(), wanted.toString());
    kept.reset();
    return readTensor(file.path, file.options, context).tensor;
}

} // namespace

std::filesystem::path tacoFolder()
{
    const char* folder = std::getenv("TACO_TENSOR_PATH");
    return folder != nullptr ? folder : "";
}

bool hasTacoPath(const Source& source)
{
    return source->name() == "minmax" && source.tuning().shape;
}

std::filesystem::path tacoPath(const Source& source, std::string_view variant)
{
    if (!hasTacoPath(source)) {
        throw UsageError("TACO's tensor folder has a place only for minmax");
    }
    if (tacoFolder().empty()) {
        throw UsageError("TACO_TENSOR_PATH is not set");
    }
    if (variant.find('/') != std::string_view::npos || printable(variant) != variant) {
        throw UsageError(fmt::format("the variant {} cannot be part of a file's name", inQuotes(variant)));
    }
    return tacoFolder() / "minmax" /
           fmt::format("minmax-{}{}{}.tns", source.tuning().shape.value_or(Shape()).order(), variant.empty() ? "" : "-",
                       variant);
}

TacoTensor obtainTacoTensor(const Source& source, std::string_view variant, bool replace, const Context& context)
{
    const Shape shape = source.tuning().shape.value_or(Shape());
    TacoTensor result{{tacoPath(source, variant), {.shape = shape}}, {Note::Topic::Layout, {}}, {}};
    const std::filesystem::path& path = result.source.path;
    std::error_code failure;
    if (!replace && std::filesystem::exists(path, failure)) {
        result.tensor = readKeptFile(result.source, shape, context, result.note.text);
        return result;
    }
    const ReadResult made = source->entries().read(context);
    result.tensor = made.tensor;
    if (std::filesystem::create_directories(path.parent_path(), failure); failure) {
        throw FileError("make " + printable(path.parent_path().string()), failure.value());
    }
    writeTensor(*result.tensor, path, context);
    result.note.text = "wrote " + printable(path.string());
    for (const Note& note : made.report.notes) {
        result.note.text.append("; ").append(note.text);
    }
    return result;
}

std::vector<std::filesystem::path> listTacoTensors()
{
    std::vector<std::filesystem::path> files;
    std::error_code failure;
    using Walk = std::filesystem::recursive_directory_iterator;
    for (Walk walk(tacoFolder(), std::filesystem::directory_options::skip_permission_denied, failure);
         !failure && walk != Walk(); walk.increment(failure)) {
        const std::filesystem::path name = walk->path().extension() == ".gz" ? walk->path().stem() : walk->path();
        if (name.has_extension() && std::ranges::count(formats(), name.extension().string(), &Format::extensions) > 0) {
            files.push_back(walk->path());
        }
        if (walk.depth() > 0) {
            walk.disable_recursion_pending();
        }
    }
    std::ranges::sort(files);
    return files;
}

} // namespace tenscope
