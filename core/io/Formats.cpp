#include "core/io/Formats.h"

#include "core/io/ForeignContent.h"
#include "core/io/MatrixMarket.h"
#include "core/io/Tns.h"

namespace tenscope {

std::span<const Format> formats()
{
    static constexpr auto kFormats = std::to_array<Format>({
        {"mtx", "Matrix Market", ".mtx", startsAsMatrixMarket, readMatrixMarket, writeMtx},
        {"ttx", "Matrix Market for tensors", ".ttx", nullptr, readMatrixMarket, writeTtx},
        {"tns", "Coordinate text", ".tns", [](std::string_view) { return true; }, readTns, writeTns},
        {"plain", "Coordinate text in which every line is an entry", "", nullptr, readPlainTns, nullptr},
    });
    return kFormats;
}

const Format& recognizeFormat(ByteSource& source)
{
    const std::string_view start = source.peek(std::size_t{64} << 10U);
    if (const auto complaint = describeForeignContent(start)) {
        throw InputError(0, *complaint);
    }
    return *std::ranges::find_if(
        formats(), [&](const Format& format) { return format.recognizes != nullptr && format.recognizes(start); });
}

} // namespace tenscope
