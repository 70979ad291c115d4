#include "core/io/binary/Safetensors.h"

#include "core/io/Members.h"
#include "core/io/binary/DenseArray.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace tenscope {
namespace {

struct StoredArray {
    std::string name;
    std::string dtype;
    std::vector<std::uint64_t> sizes;
    std::array<std::uint64_t, 2> offsets;
};

std::vector<StoredArray> readArrayList(ByteSource& source)
{
    using nlohmann::json;
    std::array<char, 8> lengthBytes{};
    source.readAll(lengthBytes, "its header");
    const auto length = numberAt<std::uint64_t>(lengthBytes.data());
    if (length > kMaxHeaderBytes) {
        throw LimitError("the safetensors header is longer than " + formatBytes(kMaxHeaderBytes));
    }
    std::string text(length, '\0');
    source.readAll(text, "its header");
    const auto wholeNumbers = [](const json& list) {
        std::vector<std::uint64_t> numbers;
        std::ranges::transform(list.get_ref<const json::array_t&>(), std::back_inserter(numbers),
                               [](const json& item) { return item.get_ref<const json::number_unsigned_t&>(); });
        return numbers;
    };
    std::vector<StoredArray> arrays;
    try {
        const json header = json::parse(text);
        for (const auto& [name, about] : header.get_ref<const json::object_t&>()) {
            if (name != "__metadata__") {
                const auto offsets = wholeNumbers(about.at("data_offsets"));
                arrays.push_back({printable(name),
                                  printable(about.at("dtype").get<std::string>()),
                                  wholeNumbers(about.at("shape")),
                                  {offsets.at(0), offsets.at(1)}});
            }
        }
    } catch (const json::exception&) {
        throw InputError(0, "the safetensors header is damaged");
    } catch (const std::out_of_range&) {
        throw InputError(0, "the safetensors header is damaged");
    }
    return arrays;
}

NumberType typeOfDtype(std::string_view dtype)
{
    using enum NumberType::Kind;
    static constexpr auto kTypes = std::to_array<Named<NumberType>>({{"BOOL", {Boolean, 1}},
                                                                     {"I8", {Signed, 1}},
                                                                     {"I16", {Signed, 2}},
                                                                     {"I32", {Signed, 4}},
                                                                     {"I64", {Signed, 8}},
                                                                     {"U8", {Unsigned, 1}},
                                                                     {"U16", {Unsigned, 2}},
                                                                     {"U32", {Unsigned, 4}},
                                                                     {"U64", {Unsigned, 8}},
                                                                     {"F8_E4M3", {E4M3, 1}},
                                                                     {"F8_E5M2", {E5M2, 1}},
                                                                     {"F16", {Float, 2}},
                                                                     {"BF16", {BrainFloat, 2}},
                                                                     {"F32", {Float, 4}},
                                                                     {"F64", {Float, 8}},
                                                                     {"C64", {Complex, 8}}});
    const auto* row = std::ranges::find(kTypes, dtype, &Named<NumberType>::name);
    if (row == kTypes.end()) {
        throw InputError(0, fmt::format("the type {} is not read; these are: {}", inQuotes(dtype),
                                        fmt::join(namesOf(kTypes), ", ")));
    }
    return row->value;
}

} // namespace

bool startsAsSafetensors(std::string_view start)
{
    return start.size() > 8 && start[8] == '{' && numberAt<std::uint64_t>(start.begin()) < kMaxModeSize;
}

EntryTrailer readSafetensors(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const std::vector<StoredArray> arrays = readArrayList(source);
    const auto chosen = options.member.empty() && arrays.size() == 1
                            ? arrays.begin()
                            : std::ranges::find(arrays, options.member, &StoredArray::name);
    if (chosen == arrays.end()) {
        std::vector<Member> members;
        std::ranges::transform(arrays, std::back_inserter(members), [](const StoredArray& array) {
            return Member{array.name,
                          std::string(trimmed(fmt::format("{} {}", fmt::join(array.sizes, "x"), array.dtype)))};
        });
        throw MemberNeeded(std::move(members), options.member);
    }
    return atPlace(chosen->name, [&] {
        const ArrayHeader header{typeOfDtype(chosen->dtype), chosen->sizes};
        const auto [begin, end] = chosen->offsets;
        if (end < begin ||
            header.count() * static_cast<double>(header.type.bytes) != static_cast<double>(end - begin)) {
            throw InputError(0, fmt::format("its offsets do not fit {}", header.summary()));
        }
        source.skip(begin);
        EntryTrailer trailer = readDenseArray(source, header, sink, context);
        trailer.format = "safetensors";
        if (chosen->dtype.starts_with("F8")) {
            trailer.notes.push_back({Note::Topic::Values, "the values are as they are stored; no scale is applied"});
        }
        return trailer;
    });
}

} // namespace tenscope
