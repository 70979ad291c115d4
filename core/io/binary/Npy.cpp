#include "core/io/binary/Npy.h"

#include "core/io/Losses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <complex>

namespace tenscope {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

[[noreturn]] void refuseNpyHeader(std::string_view text)
{
    throw InputError(0, "the NumPy header is damaged: " + inQuotes(trimmed(text)));
}

/// The header is a Python dictionary of three keys. This is the text from one key's value on.
std::string_view afterKey(std::string_view text, std::string_view key)
{
    const std::size_t colon = text.find(':', text.find(key));
    if (colon == std::string_view::npos || trimmed(text.substr(colon + 1)).empty()) {
        refuseNpyHeader(text);
    }
    return trimmed(text.substr(colon + 1));
}

bool isPlainInteger(double value)
{
    return std::abs(value) < kMaxExactInteger && std::trunc(value) == value && (value != 0 || !std::signbit(value));
}

} // namespace

void NpyHeader::requireNumbers() const
{
    if (holdsNumbers) {
        return;
    }
    if (descr.ends_with('O')) {
        throw InputError(0, "the array holds pickled Python objects, which are never loaded; save numbers, or a sparse "
                            "matrix with scipy.sparse.save_npz");
    }
    throw InputError(0,
                     fmt::format("the array holds {}; Tenscope reads booleans, integers, floats of 16 to 64 bits and "
                                 "complex numbers",
                                 descr.empty() ? "records" : "the type " + inQuotes(descr)));
}

NpyHeader readNpyHeader(ByteSource& source)
{
    std::array<char, 8> start{};
    source.readAll(start, "its header");
    const char version = start[kNpyMagic.size()];
    if (!startsAsNpy({start.data(), start.size()}) || version < 1 || version > 3) {
        throw InputError(0, "this is no NumPy array of a known version");
    }
    std::array<char, 4> lengthBytes{};
    source.readAll(std::span(lengthBytes).first(version == 1 ? 2 : 4), "its header");
    const auto length = numberAt<std::uint32_t>(lengthBytes.data());
    if (length > kMaxLineBytes) {
        throw LimitError("the NumPy header is longer than " + formatBytes(kMaxLineBytes));
    }
    std::string text(length, '\0');
    source.readAll(text, "its header");

    NpyHeader header;
    const std::string_view descr = afterKey(text, "descr");
    if (descr.starts_with('[')) {
        return header;
    }
    header.descr = descr.substr(1, descr.find(descr.front(), 1) - 1);
    const auto type = typeOfDescr(header.descr);
    header.type = type.value_or(NumberType());
    header.holdsNumbers = type.has_value();
    const std::string_view order = afterKey(text, "fortran_order");
    const std::string_view shape = afterKey(text, "shape");
    if ((!order.starts_with("True") && !order.starts_with("False")) || !shape.starts_with('(') ||
        shape.find(')') == std::string_view::npos) {
        refuseNpyHeader(text);
    }
    header.fastest = order.starts_with("True") ? Fastest::First : Fastest::Last;
    // Python 2 put an L after a long integer.
    for (const std::string_view piece : split(shape.substr(1, shape.find(')') - 1), ",L")) {
        if (const auto size = parseWhole(piece)) {
            header.sizes.push_back(*size);
        } else if (!piece.empty()) {
            refuseNpyHeader(text);
        }
    }
    return header;
}

std::string npyHeader(std::string_view descr, const std::vector<std::uint64_t>& sizes)
{
    constexpr std::size_t kAlignment = 64;
    constexpr std::size_t kPreamble = 10;
    std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", descr,
                                   fmt::join(sizes, ", "), sizes.size() == 1 ? "," : "");
    text.append(kAlignment - 1 - ((kPreamble + text.size()) % kAlignment), ' ').push_back('\n');
    const std::array<std::uint16_t, 2> versionAndLength{1, static_cast<std::uint16_t>(text.size())};
    return fmt::format("{}{}{}", kNpyMagic, bytesOf(versionAndLength), text);
}

NpyValues::NpyValues(const SparseTensor& tensor) : m_tensor(tensor), m_kind(tensor.info().kind)
{
    const double fill = tensor.info().fill;
    if (m_kind == ValueKind::Boolean && fill != 0 && fill != 1) {
        m_kind = ValueKind::Integer;
    }
    const bool whole = m_kind == ValueKind::Boolean || m_kind == ValueKind::Integer;
    if (m_kind == ValueKind::Pattern ||
        (whole && !(isPlainInteger(fill) && std::ranges::all_of(tensor.values(), isPlainInteger)))) {
        m_kind = ValueKind::Real;
    }
}

std::string_view NpyValues::descr() const
{
    switch (m_kind) {
    case ValueKind::Boolean: return "|b1";
    case ValueKind::Integer: return "<i8";
    case ValueKind::Complex: return "<c16";
    default: return "<f8";
    }
}

std::size_t NpyValues::bytes() const
{
    return typeOfDescr(descr()).value_or(NumberType()).bytes;
}

void NpyValues::write(ByteSink& out, std::uint64_t count, const Context& context,
                      const std::function<std::size_t(std::uint64_t)>& entryAt) const
{
    const EntryBatch& entries = m_tensor.entries();
    const auto writeAs = [&]<class Number>(Number) {
        writeNumbers(out, count, context, [&](std::uint64_t place) {
            const std::size_t entry = entryAt(place);
            if constexpr (std::is_class_v<Number>) {
                if (entry < entries.size) {
                    return Number(entries.values[entry], entries.imaginary[entry]);
                }
            }
            return static_cast<Number>(entry < entries.size ? entries.values[entry] : m_tensor.info().fill);
        });
    };
    switch (m_kind) {
    case ValueKind::Boolean: writeAs(std::uint8_t()); break;
    case ValueKind::Integer: writeAs(std::int64_t()); break;
    case ValueKind::Complex: writeAs(std::complex<double>()); break;
    default: writeAs(double());
    }
}

bool startsAsNpy(std::string_view start)
{
    return start.starts_with(kNpyMagic);
}

EntryTrailer readNpy(ByteSource& source, const ReadOptions& /*options*/, EntrySink& sink, const Context& context)
{
    const NpyHeader header = readNpyHeader(source);
    header.requireNumbers();
    EntryTrailer trailer = readDenseArray(source, header, sink, context);
    trailer.format = "npy";
    if (const std::string_view rest = source.peek(kNpyMagic.size()); startsAsNpy(rest)) {
        trailer.notes.push_back({Note::Topic::Layout, "the file holds further arrays; this is the first"});
    } else if (!rest.empty()) {
        throw InputError(0, "the file goes on after the values that its header declares");
    }
    return trailer;
}

std::vector<Note> writeNpy(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    const Shape& shape = tensor.shape();
    const NpyValues values(tensor);
    // What could not be loaded is not worth filling a disk with.
    const auto cells = static_cast<double>(std::min(shape.cells(), 1e300L));
    context.memory.require(cells * static_cast<double>(values.bytes()),
                           fmt::format("a dense array of {} cells", formatRounded(cells, 3)));
    const EntryBatch& entries = tensor.entries();
    const auto placeOf = [&](std::size_t entry) {
        std::uint64_t place = 0;
        for (std::size_t mode = 0; entry < entries.size && mode < entries.order; ++mode) {
            place = (place * shape[mode]) + entries.indices[mode][entry];
        }
        return entry < entries.size ? place : ~std::uint64_t{0};
    };
    out.write(npyHeader(values.descr(), shape.sizes()));
    std::size_t next = 0;
    std::uint64_t nextPlace = placeOf(0);
    bool hasZeros = false;
    values.write(out, static_cast<std::uint64_t>(cells), context, [&](std::uint64_t place) {
        if (place != nextPlace) {
            return entries.size;
        }
        hasZeros = hasZeros || entries.isZero(next);
        nextPlace = placeOf(next + 1);
        return next++;
    });

    std::vector<Note> notes = notesOnLosses(tensor.info(), {.imaginaryParts = true, .fill = true});
    if (hasZeros) {
        notes.push_back({Note::Topic::Values, "a dense array cannot tell stored zeros from absent cells"});
    }
    if (tensor.info().fill != 0) {
        notes.push_back({Note::Topic::Values, fmt::format("absent cells were written as the fill value {}, and will "
                                                          "read back as entries",
                                                          formatExact(tensor.info().fill))});
    }
    return notes;
}

std::optional<NumberType> typeOfDescr(std::string_view descr)
{
    using enum NumberType::Kind;
    static constexpr auto kTypes = std::to_array<Named<NumberType>>({{"b1", {Boolean, 1}},
                                                                     {"i1", {Signed, 1}},
                                                                     {"i2", {Signed, 2}},
                                                                     {"i4", {Signed, 4}},
                                                                     {"i8", {Signed, 8}},
                                                                     {"u1", {Unsigned, 1}},
                                                                     {"u2", {Unsigned, 2}},
                                                                     {"u4", {Unsigned, 4}},
                                                                     {"u8", {Unsigned, 8}},
                                                                     {"f2", {Float, 2}},
                                                                     {"f4", {Float, 4}},
                                                                     {"f8", {Float, 8}},
                                                                     {"c8", {Complex, 8}},
                                                                     {"c16", {Complex, 16}}});
    const auto* row =
        std::ranges::find(kTypes, descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0), &Named<NumberType>::name);
    if (row == kTypes.end()) {
        return std::nullopt;
    }
    return NumberType{row->value.kind, row->value.bytes, descr.starts_with('>')};
}

} // namespace tenscope
