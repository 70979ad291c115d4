#pragma once

#include "core/io/ReadOptions.h"
#include "core/io/text/TextBody.h"

namespace tenscope {

/// Lines of indices and a value, after a header that says what they are.
struct TripletForm {
    std::string_view format;
    /// One for each mode. 0 stands for the largest index.
    std::vector<std::uint64_t> sizes = {0, 0};
    /// How many fields a line has: the indices, and perhaps a value, and then one that plays the part `fourth`.
    std::size_t width = 3;
    LineLayout::Role fourth = LineLayout::Role::Imaginary;
    /// Unset for 0 if there is such an index, and else 1.
    std::optional<int> base = 1;
    Symmetry symmetry = Symmetry::General;
    std::optional<DeclaredCount> declared = {};
    /// Larger indices than the sizes are no fault.
    bool mayGrow = false;
    bool isSquare = false;
};

/// The reader must stand after the header.
EntryTrailer readTriplets(LineReader& reader, const TripletForm& form, const ReadOptions& options, EntrySink& sink,
                          const Context& context);

/// The next line that is neither blank nor a comment, which is used up. Throws an InputError if there is none.
TextLine takeRow(LineReader& reader);

/// How many fields the next such line has, or `usual` if there is none.
std::size_t widthOfNextRow(LineReader& reader, std::size_t usual);

/// Gives a graph as many columns as rows.
void makeSquare(EntryTrailer& trailer);

/// For formats whose counts are not to be relied on: a note if fewer lines were read than are declared.
void noteMissingEdges(std::uint64_t declared, EntryTrailer& trailer);

} // namespace tenscope
