#include "core/io/Formats.h"

#include "core/io/ForeignContent.h"
#include "core/io/binary/Npy.h"
#include "core/io/binary/Npz.h"
#include "core/io/binary/Safetensors.h"
#include "core/io/binary/Splatt.h"
#include "core/io/text/DenseText.h"
#include "core/io/text/MatrixMarket.h"
#include "core/io/text/RutherfordBoeing.h"
#include "core/io/text/Smtx.h"
#include "core/io/text/Tns.h"
#include "core/io/text/TnsWriter.h"
#include "core/io/text/Toolbox.h"

namespace tenscope {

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
