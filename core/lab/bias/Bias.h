#pragma once

#include "core/lab/bias/CountTests.h"
#include "core/recipe/Loading.h"

#include <set>

namespace tenscope {

/// A generator or a command, run with many seeds from its own on.
struct BiasStudy {
    static constexpr std::size_t kLeastSeeds = 4;
    static constexpr std::size_t kMostSeeds = 4096;

    Input input;
    /// Unset for 32, or for more if a built-in generator's tensors are small.
    std::optional<std::size_t> seeds = {};
    std::optional<ExpectedCount> expected = {};
    /// Names of kBiasKinds.
    std::set<std::string_view> ignored = {};
    /// If set, the study tells whether this generator, or this one tensor, has the input's distribution.
    std::optional<Input> against = {};

    /// Throws a UsageError outside the limits.
    static std::size_t parseSeeds(std::string_view text);

    std::string title() const;

    bool operator==(const BiasStudy&) const = default;
};

/// `onPartial` gets the plots so far, now and then.
BiasReport studyBias(const BiasStudy& study, const Context& context,
                     const std::function<void(const BiasReport&)>& onPartial = {});

} // namespace tenscope
