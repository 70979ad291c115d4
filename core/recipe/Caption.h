#pragma once

#include "core/recipe/Loading.h"
#include "core/render/view/Plane.h"

namespace tenscope {

/// What follows an empty line in a caption stands below the plot. There, a line that ends in this mark is stressed.
inline constexpr std::string_view kBestMark = " ★";

/// A panel of a figure, as its caption sees it.
struct CaptionSubject {
    const Input& input;
    const LoadedTensor& loaded;
    const Plane& plane;
};

/// Fills in the fields of a caption, such as {name} and {nnz}, or a generator's parameter. Double braces stand for
/// single ones. Throws a UsageError for a field that does not exist, or that the tensor does not have.
std::string expandCaption(std::string_view caption, const CaptionSubject& subject, const Context& context = {});

std::vector<std::string_view> captionFields();

/// The caption that gives exactly this text.
std::string escapedCaption(std::string_view text);

/// The caption of each panel, with its fields unfilled. Without any given, they name what tells the panels apart.
/// Throws a UsageError unless there is none, one for all, or one for each.
std::vector<std::string> captionsOf(const Recipe& recipe);

/// Whether any has a field that takes a pass through the entries, such as {bandwidth}.
bool captionsNeedEntries(const Recipe& recipe);

/// The title, or else what the picture shows.
std::string titleOf(const Recipe& recipe);

} // namespace tenscope
