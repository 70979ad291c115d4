#pragma once

#include "core/base/Context.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tenscope {

/// Runs `work` in a copy of this process, which is killed when a stop is requested. This is for libraries that cannot
/// be interrupted, or that keep global state. The copy has only the calling thread, so `work` must wait for no other.
///
/// Returns the `count` numbers that `work` wrote. Throws a LimitError that begins with `name` if it throws or dies.
std::vector<std::uint32_t> runForked(std::string_view name, std::size_t count,
                                     const std::function<void(std::span<std::uint32_t>)>& work, const Context& context);

} // namespace tenscope
