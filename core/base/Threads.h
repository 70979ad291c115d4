#pragma once

#include <functional>

namespace tenscope {

/// Runs `work` with its parallel parts on that many threads; 0 means one per core.
void withThreads(int threads, const std::function<void()>& work);

} // namespace tenscope
