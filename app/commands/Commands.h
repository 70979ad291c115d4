#pragma once

#include "app/Console.h"
#include "app/flags/Flags.h"

// Each of these declares a command's flags, and returns what carries it out once they are parsed.
namespace tenscope::app {

/// It throws an Error for trouble.
using Action = std::function<void(Console&)>;

Action declareInfo(const Flags& flags);
Action declareList(const Flags& flags);
Action declareRender(const Flags& flags);
Action declareConvert(const Flags& flags);
Action declareStats(const Flags& flags);
Action declareCheck(const Flags& flags);
Action declareOrderings(const Flags& flags);
Action declarePermutation(const Flags& flags);
Action declareDiff(const Flags& flags);
Action declareGenerate(const Flags& flags);
Action declareSweep(const Flags& flags);
Action declareBias(const Flags& flags);
Action declareSketch(const Flags& flags);
Action declareSend(const Flags& flags);
Action declareCache(const Flags& flags);

/// Its action returns when the window is closed. Without a budget, each job takes most of what is free; without a
/// numbering, the preference holds.
Action declareWindow(const Flags& flags, const std::vector<std::string>& sources,
                     const std::optional<MemoryBudget>& budget, const std::optional<Numbering>& numbering);

inline constexpr auto kSourceHelp = "A tensor file, - for standard input, a recipe, or a picture that carries one";
inline constexpr auto kTargetHelp = "The file to write, whose extension picks the format; - is .tns on standard output";

} // namespace tenscope::app
