#pragma once

#include "ui/workspace/document/Document.h"

namespace tenscope::ui::conditions {

// When actions apply.

inline bool always(const Document& /*document*/)
{
    return true;
}

inline bool hasPicture(const Document& document)
{
    return document.frame() != nullptr;
}

inline bool isTuned(const Document& document)
{
    return document.recipe().input.source.isTunable();
}

inline bool hasPages(const Document& document)
{
    return document.view().arrangement.kind().hasPages;
}

inline bool hasSlices(const Document& document)
{
    return document.tensor().order() > 2;
}

inline bool isRenumbered(const Document& document)
{
    return std::ranges::any_of(document.loaded().own().tensor->info().modes,
                               [](const ModeInfo& mode) { return mode.origins != nullptr; });
}

inline bool isCompared(const Document& document)
{
    return document.loaded().compared != nullptr;
}

inline Qt::Key digitKey(int place)
{
    return static_cast<Qt::Key>(Qt::Key_1 + place);
}

} // namespace tenscope::ui::conditions
