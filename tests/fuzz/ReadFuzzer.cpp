#include "core/base/Threads.h"
#include "core/generate/like/LookAlikes.h"
#include "core/generate/like/SketchFile.h"
#include "core/io/TensorFile.h"
#include "core/tensor/build/TensorBuilder.h"

#include <bit>

// libFuzzer's target. Whatever the bytes, reading them gives a tensor or an Error; and a tensor, once written, reads
// back the same. docs/building.md says how to run it.
namespace tenscope::test {
namespace {

struct KeptBytes final : ByteSink {
    void write(std::string_view more) override { bytes += more; }
    void commit() override {}

    std::string bytes;
};

bool haveSameEntries(const SparseTensor& a, const SparseTensor& b)
{
    bool same = a.shape() == b.shape() && std::ranges::equal(a.values(), b.values(), [](double x, double y) {
                    return std::bit_cast<std::uint64_t>(x) == std::bit_cast<std::uint64_t>(y) ||
                           (std::isnan(x) && std::isnan(y));
                });
    for (std::size_t mode = 0; same && mode < a.order(); ++mode) {
        same = std::ranges::equal(a.indices(mode), b.indices(mode));
    }
    return same;
}

/// The length picks the options, so that any sample file can be a seed as it is.
ReadOptions optionsFor(std::size_t length)
{
    ReadOptions options{.chunkBytes = 1 + (length % 97)};
    if (length % 4 == 3) {
        options.format = formats()[length / 4 % formats().size()].name;
    }
    options.member =
        std::array{"", "", "", "adj", "w", "tensor", "model.strided", "model.coo", "model.csr"}[length % 9];
    options.value = length % 23 == 22 ? "2" : "";
    options.skipsGaps = length % 7 == 6;
    options.duplicates = length % 11 == 10 ? Duplicates::Mean : Duplicates::Sum;
    return options;
}

void readAndWrite(std::string_view bytes)
{
    const Context context{MemoryBudget(std::uint64_t{8} << 20U)};
    TensorPtr tensor;
    try {
        MemorySource source(bytes);
        tensor = readTensor(source, optionsFor(bytes.size()), context).tensor;
    } catch (const Error&) {
        return;
    }
    static const std::vector<Format> kWritable = writableFormats();
    const Format& format = kWritable[bytes.size() % kWritable.size()];
    // An .npy is dense, Binsparse is written by another program, and TACO gets a vector as a matrix.
    if (format.name != "npy" && format.name != "binsparse" && (format.name != "taco" || tensor->order() > 1)) {
        KeptBytes written;
        try {
            format.write(*tensor, written, context);
        } catch (const LimitError&) {
            return; // A .mat file has a pointer for every column.
        }
        MemorySource source(written.bytes);
        if (!haveSameEntries(*tensor, *readTensor(source, {}, {MemoryBudget(std::uint64_t{64} << 20U)}).tensor)) {
            std::abort();
        }
    }
}

void readSketchAndGenerate(std::string_view bytes)
{
    const Context context{MemoryBudget(std::uint64_t{64} << 20U)};
    try {
        const Sketch sketch = sketchFromText(bytes);
        const auto entries = std::min<std::uint64_t>(
            sketch.entries, static_cast<std::uint64_t>(std::min(sketch.shape.cells(), 2000.0L)));
        const LookAlikeRequest request{sketch, sketch.shape, entries, bytes.size()};
        TensorBuilder builder(context);
        sketch.square ? dealSquare(request, *sketch.square, builder, context) : dealByFibers(request, builder, context);
        if (builder.finish({.info = {sketch.shape, sketch.kind}}).report.duplicates.count > 0) {
            std::abort();
        }
    } catch (const Error&) {
        return;
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    withThreads(1, [bytes = std::string_view(data, size)] {
        bytes.starts_with("{\"tenscope_sketch") ? readSketchAndGenerate(bytes) : readAndWrite(bytes);
    });
    return 0;
}

} // namespace tenscope::test
