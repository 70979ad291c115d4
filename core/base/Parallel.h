#pragma once

#include "core/base/Context.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>

// Loops on all threads that end soon after a stop is requested.
namespace tenscope {

// Once a task has thrown, TBB lets the loops within its siblings return with their work undone, and the code after them
// would read what was never written. These take TBB's arguments, and either do all their work or throw.

template <class... Arguments>
void parallelFor(const Arguments&... arguments)
{
    tbb::task_group_context own(tbb::task_group_context::isolated);
    tbb::parallel_for(arguments..., own);
}

template <class Range, class Work>
void parallelForEach(Range& range, const Work& work)
{
    tbb::task_group_context own(tbb::task_group_context::isolated);
    tbb::parallel_for_each(range, work, own);
}

template <class... Functions>
void parallelInvoke(const Functions&... functions)
{
    tbb::task_group_context own(tbb::task_group_context::isolated);
    tbb::parallel_invoke(functions..., own);
}

/// The range is split in the same way on any number of threads.
template <class... Arguments>
auto parallelReduce(const Arguments&... arguments)
{
    tbb::task_group_context own(tbb::task_group_context::isolated);
    return tbb::parallel_deterministic_reduce(arguments..., own);
}

/// Calls `work(begin, end)` for consecutive blocks of the numbers below `count`. The blocks do not depend on the
/// number of threads.
template <class Work>
void forEachBlock(std::size_t count, const Context& context, const Work& work, std::size_t block = 16384)
{
    // One instance of TBB's loop serves all callers, which saves compile time.
    const std::function<void(std::size_t)> run = [&](std::size_t place) {
        context.checkpoint();
        work(place * block, std::min((place + 1) * block, count));
    };
    parallelFor(std::size_t{0}, (count + block - 1) / block, run);
}

/// Calls `work(number)` for each number below `count`, where some may take much longer than others.
template <class Work>
void forEachInParallel(std::size_t count, const Context& context, const Work& work)
{
    forEachBlock(
        count, context,
        [&](std::size_t begin, std::size_t end) {
            for (std::size_t number = begin; number < end; ++number) {
                context.checkpoint();
                work(number);
            }
        },
        std::clamp<std::size_t>(count / 256, 1, 4096));
}

} // namespace tenscope
