#include "core/io/Formats.h"

#include "core/io/ForeignContent.h"
#include "core/io/binary/Npy.h"
#include "core/io/binary/Npz.h"
#include "core/io/binary/Safetensors.h"
#include "core/io/binary/Splatt.h"
#include "core/io/graphs/Graphs.h"
#include "core/io/hdf5/Hdf5.h"
#include "core/io/matlab/Matlab.h"
#include "core/io/message/Message.h"
#include "core/io/solvers/Solvers.h"
#include "core/io/tables/LabeledCsv.h"
#include "core/io/tables/Pivot.h"
#include "core/io/tables/Table.h"
#include "core/io/text/DenseText.h"
#include "core/io/text/MatrixMarket.h"
#include "core/io/text/RutherfordBoeing.h"
#include "core/io/text/Smtx.h"
#include "core/io/text/Tns.h"
#include "core/io/text/TnsWriter.h"
#include "core/io/text/Toolbox.h"
#include "core/io/weights/Weights.h"

namespace tenscope {

namespace {

/// A format that the first release did not know.
constexpr Format added(Format format, bool (*resembles)(const TextSample&) = nullptr)
{
    format.resembles = resembles;
    format.since = 2;
    return format;
}

} // namespace

std::span<const Format> formats()
{
    using enum Format::Family;
    static constexpr auto kFormats = std::to_array<Format>({
        {"tns", "Coordinate text", Columns, ".tns", nullptr, readTnsAs<TnsVariant::Detected>, writeTns},
        {"plain", "Coordinate text in which every line is an entry", Columns, "", nullptr, readTnsAs<TnsVariant::Plain>,
         writeTns},
        {"order-sizes", "Coordinate text after the order and the sizes, as in ParTI", Coordinates, "", nullptr,
         readTnsAs<TnsVariant::SizeLines>, writeOrderAndSizes},
        {"extended", "Coordinate text after order, count and sizes, as in MLIR", Coordinates, "", nullptr,
         readTnsAs<TnsVariant::SizeLines>, writeExtended},
        {"sizes-count", "Coordinate text after a line of sizes and count, as in COMET", Coordinates, "", nullptr,
         readTnsAs<TnsVariant::SizesAndCount>, writeSizesAndCount},
        {"csv", "Comma-separated values", Columns, ".csv", nullptr, readTnsAs<TnsVariant::Detected>, writeCsv},
        {"pattern", "Indices without values", Columns, "", nullptr, readTnsAs<TnsVariant::Pattern>, nullptr},
        {"dense", "A grid of values, one row to a line", Grid, "", nullptr, readGrid, nullptr},
        {"mtx", "Matrix Market", Coordinates, ".mtx", startsAsMatrixMarket, readMatrixMarket, writeMtx},
        {"ttx", "Matrix Market for tensors", Coordinates, ".ttx", nullptr, readMatrixMarket, writeTtx},
        {"taco", "Matrix Market as TACO reads it", Coordinates, "", nullptr, readMatrixMarket, writeForTaco},
        {"sptensor", "Tensor Toolbox, sparse", Coordinates, ".sptensor", startsAsSptensor, readToolbox, writeSptensor},
        {"toolbox", "Tensor Toolbox, dense", OtherText, "", startsAsDenseToolbox, readToolbox, nullptr},
        {"rb", "Rutherford-Boeing and Harwell-Boeing", OtherText, ".rb .hb .rua .rsa .rra .cua .psa .pua",
         startsAsRutherfordBoeing, readRutherfordBoeing, nullptr},
        {"smtx", "Deep Learning Matrix Collection", OtherText, ".smtx", startsAsSmtx, readSmtx, nullptr},
        {"npz", "SciPy, pydata/sparse or NumPy archive", Bundle, ".npz", startsAsNpz, readNpz, nullptr, writeNpz},
        {"npy", "Dense NumPy array", Binary, ".npy", startsAsNpy, readNpy, nullptr, writeNpy},
        {"safetensors", "Named dense arrays", Bundle, ".safetensors", startsAsSafetensors, readSafetensors, nullptr},
        {"splatt", "SPLATT binary", Binary, ".bin", startsAsSplatt, readSplatt, nullptr, writeSplatt},
        added({"mat", "MATLAB, versions 5 to 7", Bundle, ".mat", startsAsMat5, readMat5, nullptr, writeMat}),
        added({"mat4", "MATLAB, version 4", Bundle, "", startsAsMat4, readMat4, nullptr}),
        added({"hdf5", "HDF5, AnnData, 10x and MATLAB 7.3", Bundle, ".h5 .hdf5 .h5ad .loom", startsAsHdf5, readHdf5,
               nullptr}),
        added({"binsparse", "Binsparse in HDF5", Bundle, ".bsp.h5", nullptr, readHdf5, nullptr, writeBinsparse}),
        added({"torch", "PyTorch checkpoint", Bundle, ".pt .pth .ckpt", startsAsTorch, readTorch, nullptr}),
        added({"gguf", "GGUF weights", Bundle, ".gguf", startsAsGguf, readGguf, nullptr}),
        added({"shards", "The index of a sharded checkpoint", Bundle, ".index.json", startsAsShardIndex, readShardIndex,
               nullptr}),
        added({"message", "A tensor as the clients send it", Binary, "", startsAsMessage, readMessage, nullptr,
               writeMessage}),
        added({"petsc", "PETSc binary", Binary, ".petsc", startsAsPetsc, readPetsc, nullptr}),
        added(
            {"labeled-csv", "CSV with labels, as Tenscope writes it", OtherText, "", nullptr, readLabeledCsv, nullptr},
            looksLikeLabeledCsv),
        added({"octave", "Octave text", OtherText, "", nullptr, readOctave, nullptr}, looksLikeOctave),
        added({"petsc-text", "PETSc's output for MATLAB", OtherText, ".m", nullptr, readPetscText, nullptr},
              looksLikePetscText),
        added({"petsc-view", "PETSc's printed matrix or vector", OtherText, "", nullptr, readPetscView, nullptr},
              looksLikePetscView),
        added({"konect", "KONECT graph", Coordinates, ".konect", nullptr, readKonect, nullptr}, looksLikeKonect),
        added({"dimacs", "DIMACS graph", Coordinates, ".gr .col", nullptr, readDimacs, nullptr}, looksLikeDimacs),
        added({"metis", "METIS or Chaco graph", OtherText, ".graph .mgraph", nullptr, readMetis, nullptr},
              looksLikeMetis),
        added({"cholmod", "CHOLMOD triplets", Coordinates, ".tri", nullptr, readCholmod, nullptr}, looksLikeCholmod),
        added({"hypre", "hypre IJ matrix or vector", Coordinates, ".00000", nullptr, readHypre, nullptr},
              looksLikeHypre),
        added({"libsvm", "LIBSVM rows of features", OtherText, ".svm .libsvm", nullptr, readLibsvm, nullptr},
              looksLikeLibsvm),
        added({"edges", "The edges of a graph", Columns, ".edges .edgelist .el .wel", nullptr, readEdgeList, nullptr},
              looksLikeEdgeList),
        added({"pivot", "A matrix with labels in its first row and column", OtherText, "", nullptr, readPivotTable,
               nullptr},
              looksLikePivotTable),
        added({"table", "A table with words, dates or times", Columns, ".tsv .dat", nullptr, readTable, nullptr},
              looksLikeTable),
    });
    return kFormats;
}

std::vector<Format> writableFormats()
{
    std::vector<Format> writable;
    std::ranges::copy_if(formats(), std::back_inserter(writable),
                         [](const Format& format) { return format.isWritable(); });
    return writable;
}

const Format& formatOf(ByteSource& content, std::string_view name)
{
    const std::string_view start = content.peek(std::size_t{64} << 10U);
    const auto recognized = [&](bool text) {
        return std::ranges::find_if(formats(), [&](const Format& format) {
            return format.isText() == text && format.recognizes != nullptr && format.recognizes(start);
        });
    };
    const auto binary = recognized(false);
    if (!name.empty()) {
        const Format& format = findRow(formats(), name, "format");
        if (binary != formats().end() && format.isText()) {
            throw UsageError("this is no text, but a file of the format " + std::string(binary->name));
        }
        refuseForeignContent(start, format.isText() ? Expecting::Text : Expecting::Anything);
        return format;
    }
    if (binary != formats().end()) {
        return *binary;
    }
    refuseForeignContent(start, Expecting::Text);
    const auto text = recognized(true);
    return text != formats().end() ? *text : formats().front();
}

} // namespace tenscope
