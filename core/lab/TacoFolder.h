#pragma once

#include "core/recipe/Loading.h"

// The folder in which TACO's benchmarks look for their tensors: $TACO_TENSOR_PATH.
namespace tenscope {

/// The file that is there cannot stand for the request.
class UnfitTacoFile : public Error {
public:
    using Error::Error;
};

/// Empty if the variable is not set.
std::filesystem::path tacoFolder();

/// The folder has a place only for tensors of the generator minmax.
bool hasTacoPath(const Source& source);

/// minmax/minmax-<order>[-<variant>].tns under the folder. The name says nothing of shape, seed or parameters.
std::filesystem::path tacoPath(const Source& source, std::string_view variant);

struct TacoTensor {
    /// The file, at the requested shape.
    TensorFileSource source;
    /// What became of it.
    Note note;
    /// Set if it had to be read or made on the way.
    TensorPtr tensor;
};

/// Keeps the file that is there, if none of its modes exceeds the request, and else throws an UnfitTacoFile.
/// Writes the file if there is none, or with `replace`.
TacoTensor obtainTacoTensor(const Source& source, std::string_view variant, bool replace, const Context& context);

/// Tensor files in the folder and in those directly within it, by name.
std::vector<std::filesystem::path> listTacoTensors();

} // namespace tenscope
