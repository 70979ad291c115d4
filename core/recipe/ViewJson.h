#pragma once

#include "core/recipe/FigureOptions.h"
#include "core/render/view/View.h"
#include "core/source/JsonFields.h"

namespace tenscope {

/// Modes and indices count from 1, whatever the user's numbering.
Json viewToJson(const View& view);

/// `view` gives the axes and the selection where the JSON has none.
View viewFromJson(const Json& json, View view);

Json figureToJson(const FigureOptions& figure);
FigureOptions figureFromJson(const Json& json);

} // namespace tenscope
