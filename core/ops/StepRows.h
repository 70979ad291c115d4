#pragma once

#include "core/ops/Steps.h"

// What the files that fill the table of steps share.
namespace tenscope {

using Call = const StepCall&;
using Given = Step::Argument::Type;

inline constexpr Step::Argument kModeArgument{"MODE", Given::Modes};

constexpr Step::Argument needs(std::string_view name, std::string_view example, Given type = Given::Plain)
{
    return {name, type, false, example};
}

constexpr Step::Argument mayTake(std::string_view name, std::string_view example, Given type = Given::Plain)
{
    return {name, type, true, example};
}

/// Whether a step can work on a stream.
enum class Takes : std::uint8_t { EachEntry, AllEntries };

inline Step stepRow(std::string_view name, std::string_view title, std::string_view help,
                    std::vector<Step::Argument> arguments, Takes takes, TensorPtr (*apply)(Call), int since = 1)
{
    return {name, help, std::move(arguments), takes == Takes::EachEntry, apply, title, {}, since};
}

/// An ordering that has arguments of its own is a step whose name has two words, such as "reorder cluster".
std::vector<Step> orderingSteps();

} // namespace tenscope
