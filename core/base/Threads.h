#pragma once

#include <functional>

namespace tenscope {

/// Runs `work` with its parallel parts on that many threads; 0 means one per core.
void withThreads(int threads, const std::function<void()>& work);

/// Calls `work` with each number below `count`, on all threads, in runs of half of `run` or more. This is for code that
/// includes Qt, whose `emit` breaks TBB's headers.
void forEachOnAllThreads(int count, int run, const std::function<void(int)>& work);

/// Runs `here` on this thread while a worker, if one is free, runs `beside`. Returns when both are done.
void runTogether(const std::function<void()>& here, const std::function<void()>& beside);

} // namespace tenscope
