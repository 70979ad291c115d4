#include "core/io/message/Message.h"

#include "core/io/Recognition.h"
#include "core/io/binary/Npy.h"
#include "core/io/bytes/Pieces.h"
#include "core/io/message/Levels.h"
#include "core/io/text/TextSample.h"

#include <fmt/format.h>

#include <deque>

namespace tenscope {
namespace {

constexpr std::string_view kMessageMagic = "TENSCOPE";
constexpr std::uint32_t kMessageVersion = 1;
constexpr std::uint32_t kMostHeaderBytes = std::uint32_t{1} << 20U;

/// The arrays of one message, in the order in which they come.
class MessageReader {
public:
    MessageReader(const MessageHeader& header, ByteSource& source, const Context& context)
        : m_header(header), m_source(source), m_context(context)
    {
    }

    EntryTrailer read(EntrySink& sink)
    {
        const std::string layout = m_header.at("layout");
        if (layout != "levels" && layout != "dense" && layout != "table") {
            throw InputError(0, unknownName("layout", layout, {"levels", "dense", "table"}));
        }
        EntryTrailer trailer =
            layout == "table" ? readTable(sink) : (layout == "dense" ? readDense(sink) : readLevels(sink));
        trailer.format = "message";
        trailer.info.kind =
            m_header.contains("kind") && trailer.info.kind != ValueKind::Complex
                ? std::min(findRow(kValueKinds, m_header["kind"].get<std::string>(), "kind").value, ValueKind::Real)
                : trailer.info.kind;
        trailer.info.fill = parseReal(m_header.value("fill", "0")).value_or(0);
        trailer.info.modes.resize(trailer.info.shape.order());
        const auto names = m_header.value("modes", std::vector<std::string>());
        for (std::size_t mode = 0; mode < trailer.info.modes.size(); ++mode) {
            ModeInfo& own = trailer.info.modes[mode];
            own = {mode < names.size() ? printable(names[mode]) : own.name,
                   {},
                   m_labels.contains(mode) ? m_labels[mode] : own.labels};
        }
        for (const ArrayFault& fault : trailer.arrayFaults) {
            trailer.notes.push_back(
                {Note::Topic::Layout,
                 fault.text() + (fault.kind == "out-of-range" ? "; such entries are left out" : "")});
        }
        return trailer;
    }

private:
    static std::uint64_t countIn(const MessageHeader& number)
    {
        return number.is_number_unsigned() && number.get<double>() < kMaxExactInteger / 16
                   ? number.get<std::uint64_t>()
                   : throw InputError(0, "a size in the message is negative or too large");
    }

    static ArrayHeader headerOf(const MessageHeader& array)
    {
        const std::string type = array.at("type");
        const auto known = typeOfDescr(type);
        return {known ? *known : throw InputError(0, fmt::format("the type {} is not read", inQuotes(type))),
                {countIn(array.at("count"))}};
    }

    Shape shape() const
    {
        std::vector<std::uint64_t> sizes;
        std::ranges::transform(m_header.at("shape"), std::back_inserter(sizes), countIn);
        return Shape(sizes);
    }

    /// Of a message that has just one.
    Piece onlyArray(ArrayHeader& header) const
    {
        const MessageHeader& arrays = m_header.at("arrays");
        header = arrays.size() == 1 ? headerOf(arrays.at(0)) : throw InputError(0, "this layout has exactly one array");
        return {m_source, header.sizes[0] * header.type.bytes};
    }

    EntryTrailer readDense(EntrySink& sink) const
    {
        ArrayHeader stored;
        Piece numbers = onlyArray(stored);
        requireArraySize("values", stored.sizes[0], shape().cells());
        return readDenseArray(
            numbers,
            {stored.type, shape().sizes(), m_header.value("column_major", false) ? Fastest::First : Fastest::Last},
            sink, m_context);
    }

    EntryTrailer readTable(EntrySink& sink) const
    {
        ReadOptions options{.base = {0},
                            .value = m_header.value("value", ""),
                            .header = true,
                            .skip = m_header.value("skip", std::vector<std::string>()),
                            .words = m_header.value("words", std::vector<std::string>())};
        if (m_header.contains("time")) {
            options.time = findRow(kTimeSteps, m_header["time"].get<std::string>(), "step of time").value;
        }
        ArrayHeader stored;
        Piece text = onlyArray(stored);
        Recognized known(text, "table.csv", options);
        // Other formats could name files.
        if (known.format().family != Format::Family::Columns && known.format().name != "labeled-csv") {
            throw InputError(0, "the table is no CSV text");
        }
        EntryTrailer trailer = known.format().read(known.bytes(), options, sink, m_context);
        text.leave();
        return trailer;
    }

    void takeLabels(std::size_t mode, const LoadedArray& text)
    {
        auto labels = std::make_shared<Labels>();
        for (std::string_view rest(text.bytes.data(), text.size); !rest.empty();) {
            labels->append(printable(takeLine(rest)));
            m_context.memory.require(2 * static_cast<double>(labels->memoryBytes()), "the labels");
        }
        m_labels[mode] = labels;
    }

    EntryTrailer readLevels(EntrySink& sink)
    {
        using enum StoredLevels::Triangle;
        static constexpr auto kTriangles =
            std::to_array<Named<StoredLevels::Triangle>>({{"both", Both}, {"upper", Upper}, {"lower", Lower}});
        static constexpr auto kRoles = std::to_array<Named<std::optional<CheckedArray> StoredLevel::*>>(
            {{"pos", &StoredLevel::pointers}, {"lengths", &StoredLevel::lengths}, {"crd", &StoredLevel::indices}});
        StoredLevels stored{.shape = shape(),
                            .triangle = findRow(kTriangles, m_header.value("triangle", "both"), "triangle").value};
        for (std::size_t depth = 0; depth < stored.shape.order(); ++depth) {
            const std::uint64_t mode = m_header.contains("levels") ? countIn(m_header["levels"].at(depth)) : depth;
            if (mode >= stored.shape.order() || std::ranges::count(stored.levels, mode, &StoredLevel::mode) > 0) {
                throw InputError(0, "the levels must name each mode once");
            }
            stored.levels.push_back({mode});
        }
        if (m_header.at("arrays").size() > (4 * kMaxOrder) + 2) {
            throw InputError(0, "the message has too many arrays");
        }
        SparseArrays budget;
        std::deque<std::pair<std::string, LoadedArray>> arrays;
        for (const MessageHeader& about : m_header["arrays"]) {
            const std::string role = about.at("role");
            const auto& [name, array] = arrays.emplace_back(printable(about.value("name", role)),
                                                            budget.load(m_source, headerOf(about), m_context));
            const std::uint64_t level = countIn(about.value("level", MessageHeader(0U)));
            if (level >= stored.levels.size()) {
                refuseArray(name, "belongs to no level");
            } else if (role == "values" || role == "imaginary") {
                (role == "values" ? stored.values : stored.imaginary).emplace(array, name);
            } else if (role == "labels") {
                takeLabels(level, array);
            } else {
                (stored.levels[level].*findRow(kRoles, role, "role of an array").value).emplace(array, name);
            }
        }
        if (std::ranges::any_of(stored.levels,
                                [](const StoredLevel& level) { return level.pointers && !level.indices; })) {
            throw InputError(0, "a level has pointers, but no indices");
        }
        return expandLevels(stored, sink, m_context);
    }

    const MessageHeader& m_header;
    ByteSource& m_source;
    const Context& m_context;
    std::map<std::size_t, LabelsPtr> m_labels;
};

} // namespace

bool startsAsMessage(std::string_view start)
{
    // The version's high bytes are zero, which no text has.
    return start.size() >= 12 && start.starts_with(kMessageMagic) && start[11] == '\0';
}

MessageHeader readMessageHeader(ByteSource& source)
{
    constexpr int kDeepest = 6;
    std::array<char, 16> start{};
    source.readAll(start, "the start of a message");
    if (!startsAsMessage({start.data(), start.size()})) {
        throw InputError(0, "this is no Tenscope message");
    }
    if (const auto version = numberAt<std::uint32_t>(&start[8]); version != kMessageVersion) {
        throw InputError(0, fmt::format("the message has version {}, and this Tenscope knows only version {}", version,
                                        kMessageVersion));
    }
    const auto length = numberAt<std::uint32_t>(&start[12]);
    std::string text(length <= kMostHeaderBytes ? length : throw LimitError("a message's header has at most 1 MiB"),
                     ' ');
    source.readAll(text, "a message's header");
    const auto isShallow = [](int depth, MessageHeader::parse_event_t, MessageHeader&) {
        return depth <= kDeepest ? true : throw InputError(0, "a message's header is nested too deeply");
    };
    const MessageHeader header = MessageHeader::parse(text, isShallow, false);
    return header.is_object() ? header : throw InputError(0, "a message's header must be a JSON object, in UTF-8");
}

EntryTrailer readMessageTensor(const MessageHeader& header, ByteSource& source, EntrySink& sink, const Context& context)
{
    try {
        return MessageReader(header, source, context).read(sink);
    } catch (const MessageHeader::exception&) {
        throw InputError(0, "a key of the message's header is missing, or has the wrong type");
    }
}

EntryTrailer readMessage(ByteSource& source, const ReadOptions& /*options*/, EntrySink& sink, const Context& context)
{
    return readMessageTensor(readMessageHeader(source), source, sink, context);
}

void writeMessageHeader(const MessageHeader& header, ByteSink& out)
{
    const std::string text = header.dump(-1, ' ', false, MessageHeader::error_handler_t::replace);
    out.write(std::string(kMessageMagic)
                  .append(bytesOf(std::array{kMessageVersion, static_cast<std::uint32_t>(text.size())}))
                  .append(text));
}

void writeMessageTensor(MessageHeader header, const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    const TensorInfo& info = tensor.info();
    header.update({{"layout", "levels"},
                   {"shape", info.shape.sizes()},
                   {"kind", nameOf(kValueKinds, info.kind)},
                   {"fill", formatExact(info.fill)}});
    std::vector<std::string_view> arrays;
    const auto add = [&](const char* role, std::size_t level, const char* type, const auto& items) {
        header["arrays"].push_back({{"role", role}, {"level", level}, {"type", type}, {"count", items.size()}});
        arrays.push_back(bytesOf(items));
    };
    std::vector<std::string> labels(tensor.order());
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        header["modes"].push_back(info.modes[mode].name);
        add("crd", mode, "<u4", tensor.indices(mode));
        if (const LabelsPtr& own = info.modes[mode].labels) {
            for (std::size_t index = 0; index < own->size(); ++index) {
                labels[mode].append((*own)[index]).append("\n");
            }
            add("labels", mode, "|u1", labels[mode]);
        }
    }
    add("values", 0, "<f8", tensor.values());
    if (info.kind == ValueKind::Complex) {
        add("imaginary", 0, "<f8", std::span(tensor.entries().imaginary, tensor.nnz()));
    }
    writeMessageHeader(header, out);
    for (const std::string_view bytes : arrays) {
        context.checkpoint();
        out.write(bytes);
    }
}

std::vector<Note> writeMessage(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    writeMessageTensor(MessageHeader::object(), tensor, out, context);
    return {};
}

} // namespace tenscope
