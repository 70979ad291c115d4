#include "hdf5/Library.h"

#include <cstring>
#include <span>

namespace tenscope::hdf5 {
namespace {

/// LZF is runs of literal bytes, and references to what came before. Throws an out_of_range if it is damaged.
std::string unpackLzf(std::string_view packed)
{
    std::string plain;
    std::size_t at = 0;
    const auto next = [&]() -> std::size_t { return static_cast<unsigned char>(packed.at(at++)); };
    while (at < packed.size()) {
        const std::size_t control = next();
        if (control < 32) {
            plain.append(packed.substr(at, control + 1));
            at += control + 1;
            continue;
        }
        std::size_t length = 2 + (control >> 5U == 7 ? 7 + next() : control >> 5U);
        const std::size_t distance = ((control & 31U) << 8U) + next() + 1;
        for (; length > 0; --length) {
            plain.push_back(plain.at(plain.size() - distance));
        }
    }
    return plain;
}

std::size_t undoLzf(unsigned /*flags*/, std::size_t /*count*/, const unsigned* /*settings*/, std::size_t bytes,
                    std::size_t* room, void** buffer)
{
    try {
        const std::string plain = unpackLzf({static_cast<const char*>(*buffer), bytes});
        void* result = H5allocate_memory(plain.size(), false);
        if (result == nullptr) {
            return 0;
        }
        std::memcpy(result, plain.data(), plain.size());
        H5free_memory(*buffer);
        *buffer = result;
        return *room = plain.size();
    } catch (const std::exception&) {
        return 0;
    }
}

} // namespace

void registerLzf()
{
    const H5Z_class2_t filter{H5Z_CLASS_T_VERS, 32000, 0, 1, "lzf", nullptr, nullptr, undoLzf};
    checked(H5Zregister(&filter));
}

} // namespace tenscope::hdf5
