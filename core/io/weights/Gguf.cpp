#include "core/io/Members.h"
#include "core/io/binary/DenseArray.h"
#include "core/io/weights/Weights.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

class GgufHeader {
public:
    GgufHeader(ByteSource& source, const Context& context) : m_source(source), m_context(context)
    {
        pass(4);
        const std::uint64_t version = whole(4);
        m_bigEndian = version > 0xffff;
        if (const std::uint64_t own = m_bigEndian ? version >> 24U : version; own < 2 || own > 3) {
            throw InputError(0, fmt::format("this is GGUF version {}, and the versions 2 and 3 are read", own));
        }
    }

    bool isBigEndian() const { return m_bigEndian; }
    std::uint64_t position() const { return m_position; }

    std::uint64_t whole(std::size_t bytes)
    {
        return static_cast<std::uint64_t>(
            NumberType{NumberType::Kind::Unsigned, bytes, m_bigEndian}.wholeAt(take(bytes).data(), 0));
    }

    std::string text()
    {
        const std::uint64_t length = whole(8);
        if (length > UINT16_MAX) {
            throw InputError(0, "the GGUF header is damaged where a name belongs");
        }
        return take(length);
    }

    void passValue(std::uint64_t type, std::size_t depth = 0)
    {
        constexpr std::uint64_t kText = 8;
        constexpr std::uint64_t kArray = 9;
        static constexpr auto kBytes = std::to_array<std::uint64_t>({1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8});
        if (type >= kBytes.size() || depth > kMaxNesting) {
            throw InputError(0, "the GGUF header is damaged where a value belongs");
        }
        if (type != kArray) {
            pass(type == kText ? whole(8) : kBytes[type]);
            return;
        }
        const std::uint64_t inner = whole(4);
        for (std::uint64_t count = whole(8); count > 0; --count) {
            passValue(inner, depth + 1);
        }
    }

private:
    void advance(std::uint64_t bytes)
    {
        constexpr std::size_t kAhead = std::size_t{64} << 10U;
        if (bytes > kMaxDescriptionBytes - m_position) {
            throw LimitError("the GGUF header is longer than " + formatBytes(kMaxDescriptionBytes));
        }
        m_position += bytes;
        // A vocabulary is many short pieces, which should not each be a call to the system.
        if (m_position > m_buffered) {
            m_context.checkpoint();
            m_buffered = m_position - bytes + m_source.peek(kAhead).size();
        }
    }

    std::string take(std::size_t bytes)
    {
        advance(bytes);
        std::string all(bytes, '\0');
        m_source.readAll(all, "its header");
        return all;
    }

    void pass(std::uint64_t bytes)
    {
        for (; bytes > 0; bytes -= take(std::min<std::uint64_t>(bytes, 4096)).size()) {
        }
    }

    ByteSource& m_source;
    const Context& m_context;
    bool m_bigEndian = false;
    std::uint64_t m_position = 0;
    std::uint64_t m_buffered = 0;
};

struct GgufType {
    std::uint64_t code;
    std::string_view name;
    /// Unset for a quantized one.
    std::optional<NumberType> numbers = {};
};

GgufType ggufTypeOf(std::uint64_t code)
{
    using enum NumberType::Kind;
    static constexpr auto kTypes = std::to_array<GgufType>({{0, "F32", {{Float, 4}}},
                                                            {1, "F16", {{Float, 2}}},
                                                            {30, "BF16", {{BrainFloat, 2}}},
                                                            {28, "F64", {{Float, 8}}},
                                                            {24, "I8", {{Signed, 1}}},
                                                            {25, "I16", {{Signed, 2}}},
                                                            {26, "I32", {{Signed, 4}}},
                                                            {27, "I64", {{Signed, 8}}},
                                                            {2, "Q4_0"},
                                                            {3, "Q4_1"},
                                                            {6, "Q5_0"},
                                                            {7, "Q5_1"},
                                                            {8, "Q8_0"},
                                                            {9, "Q8_1"},
                                                            {10, "Q2_K"},
                                                            {11, "Q3_K"},
                                                            {12, "Q4_K"},
                                                            {13, "Q5_K"},
                                                            {14, "Q6_K"},
                                                            {15, "Q8_K"},
                                                            {16, "IQ2_XXS"},
                                                            {17, "IQ2_XS"},
                                                            {18, "IQ3_XXS"},
                                                            {19, "IQ1_S"},
                                                            {20, "IQ4_NL"},
                                                            {21, "IQ3_S"},
                                                            {22, "IQ2_S"},
                                                            {23, "IQ4_XS"},
                                                            {29, "IQ1_M"},
                                                            {34, "TQ1_0"},
                                                            {35, "TQ2_0"},
                                                            {39, "MXFP4"}});
    const auto* row = std::ranges::find(kTypes, code, &GgufType::code);
    return row != kTypes.end() ? *row : GgufType{code, "an unknown type"};
}

struct GgufTensor {
    std::vector<std::uint64_t> sizes;
    GgufType type;
    std::uint64_t offset;
};

} // namespace

bool startsAsGguf(std::string_view start)
{
    return start.starts_with("GGUF") && start.substr(0, 8).find('\0') != std::string_view::npos;
}

EntryTrailer readGguf(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    GgufHeader header(source, context);
    const std::uint64_t count = header.whole(8);
    if (count > kMaxMembers) {
        throw LimitError(fmt::format("the file has over {} tensors", formatCount(kMaxMembers)));
    }
    std::uint64_t alignment = 32;
    for (std::uint64_t keys = header.whole(8); keys > 0; --keys) {
        const std::string key = header.text();
        if (const std::uint64_t type = header.whole(4); key == "general.alignment" && type == 4) {
            alignment = std::max<std::uint64_t>(header.whole(4), 1);
        } else {
            header.passValue(type);
        }
    }
    std::vector<Member> members;
    std::vector<GgufTensor> tensors;
    while (tensors.size() < count) {
        const std::string name = printable(header.text());
        std::vector<std::uint64_t> sizes(std::min<std::uint64_t>(header.whole(4), kMaxOrder + 1));
        std::ranges::generate(sizes, [&] { return header.whole(8); });
        std::ranges::reverse(sizes); // The fastest comes first.
        tensors.push_back({sizes, ggufTypeOf(header.whole(4)), header.whole(8)});
        members.push_back({name, fmt::format("{} {}", fmt::join(sizes, "x"), tensors.back().type.name)});
    }
    std::vector<Note> notes;
    const std::size_t place = chooseMember(members, options.member, notes);
    return atPlace(members[place].name, [&] {
        const GgufTensor& tensor = tensors[place];
        if (!tensor.type.numbers) {
            throw InputError(
                0, fmt::format("it is quantized as {}, which is not read; F32, F16 and BF16 are", tensor.type.name));
        }
        source.skip((alignment - (header.position() % alignment)) % alignment);
        source.skip(tensor.offset);
        EntryTrailer trailer = readDenseArray(
            source, {{tensor.type.numbers->kind, tensor.type.numbers->bytes, header.isBigEndian()}, tensor.sizes}, sink,
            context);
        trailer.format = "gguf";
        return trailer;
    });
}

} // namespace tenscope
