#pragma once

#include "core/io/tables/TablePlan.h"
#include "core/io/tables/TableSample.h"

// Which of a table's columns hold dates, and how they are spelled.
namespace tenscope {

bool speaksOfTime(std::string_view name);

/// Gives the columns that hold dates their role and their order. The others stay as they are.
void findDateColumns(TablePlan& plan, std::span<const SampleRow> rows, const ReadOptions& options);

} // namespace tenscope
