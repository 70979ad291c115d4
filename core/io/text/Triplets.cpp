#include "core/io/text/Triplets.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

LineLayout layoutOfTriplets(const TripletForm& form, const ReadOptions& options)
{
    const std::size_t order = form.sizes.size();
    if (form.width < order || form.width > order + 2) {
        throw InputError(0, fmt::format("an entry is {} and perhaps a value, but the first has {}",
                                        counted(order, "index", "indices"), counted(form.width, "field", "fields")));
    }
    LineLayout layout{{}, std::vector(order, LineLayout::Role::Index), {}};
    layout.roles.insert(layout.roles.end(), {LineLayout::Role::Value, form.fourth});
    layout.roles.resize(form.width);
    for (std::size_t mode = 0; mode < order; ++mode) {
        const std::optional<int> base = options.base.empty() ? form.base : options.baseOf(mode, order);
        const bool isBounded = form.sizes[mode] > 0 && !form.mayGrow && !options.shape;
        layout.allowed.push_back(
            {base == 1 ? 1U : 0U, (isBounded ? form.sizes[mode] : kMaxModeSize) - (base == 0 ? 1 : 0)});
    }
    return layout;
}

} // namespace

EntryTrailer readTriplets(LineReader& reader, const TripletForm& form, const ReadOptions& options, EntrySink& sink,
                          const Context& context)
{
    using enum LineLayout::Role;
    const std::size_t order = form.sizes.size();
    const LineLayout layout = layoutOfTriplets(form, options);
    if (form.symmetry != Symmetry::General && form.sizes[0] != form.sizes[1]) {
        throw InputError(0, "the matrix is said to be symmetric, but is not square");
    }
    sink.begin({order, layout.has(Imaginary), form.symmetry});
    BodyFacts body = readBody(reader, layout, form.declared, sink, options.chunkBytes, context);
    bool hasZero = false;
    for (std::size_t mode = 0; mode < order; ++mode) {
        body.others[mode].include(body.first[mode]);
        hasZero = hasZero || body.others[mode].lowest == 0;
    }
    EntryTrailer trailer{
        .info = {}, .lines = body.lines, .format = std::string(form.format), .shapeInferred = form.sizes[0] == 0};
    std::vector<std::uint64_t> sizes = form.sizes;
    for (std::size_t mode = 0; mode < order; ++mode) {
        trailer.zeroBased[mode] = options.baseOf(mode, order).value_or(form.base.value_or(hasZero ? 0 : 1)) == 0;
        if (sizes[mode] == 0 || form.mayGrow) {
            sizes[mode] = std::max(sizes[mode], body.others[mode].highest + (trailer.zeroBased[mode] ? 1 : 0));
        }
    }
    trailer.info = {shapeOnLine(sizes, 0), layout.has(Imaginary)
                                               ? ValueKind::Complex
                                               : (layout.has(Value) ? ValueKind::Real : ValueKind::Pattern)};
    if (form.isSquare) {
        makeSquare(trailer);
    }
    noteRounding(body, trailer.notes);
    return trailer;
}

TextLine takeRow(LineReader& reader)
{
    const std::vector<Row> rows = peekRows(reader, 1);
    if (rows.empty()) {
        throw InputError(0, "the file holds only comments or blank lines, so its shape is unknown");
    }
    TextLine line = *rows[0].line;
    line.text.erase(0, line.text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    reader.skipTo(line.number + 1);
    return line;
}

std::size_t widthOfNextRow(LineReader& reader, std::size_t usual)
{
    const std::vector<Row> rows = peekRows(reader, 1);
    return rows.empty() ? usual : rows[0].fields.size();
}

void makeSquare(EntryTrailer& trailer)
{
    std::vector<std::uint64_t> sizes(trailer.info.shape.sizes().begin(), trailer.info.shape.sizes().end());
    sizes.at(0) = sizes.at(1) = std::max(sizes.at(0), sizes.at(1));
    trailer.info.shape = Shape(sizes);
}

void noteMissingEdges(std::uint64_t declared, EntryTrailer& trailer)
{
    // Some files count an undirected edge twice.
    if (const std::uint64_t found = trailer.lines.entries(); found < declared && 2 * found != declared) {
        trailer.notes.push_back(
            {Note::Topic::Layout, fmt::format("{} declared, but {} found; the file may be cut short",
                                              counted(declared, "edge", "edges"), formatCount(found))});
    }
}

} // namespace tenscope
