#include "core/base/Threads.h"

#include "core/base/Parallel.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace tenscope {

void withThreads(int threads, const std::function<void()>& work)
{
    if (threads == 0) {
        work();
        return;
    }
    // The limit covers work started from other threads too; the arena allows more threads than there are cores.
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

void forEachOnAllThreads(int count, int run, const std::function<void(int)>& work)
{
    parallelFor(tbb::blocked_range(0, count, run), [&](const tbb::blocked_range<int>& numbers) {
        for (int number = numbers.begin(); number < numbers.end(); ++number) {
            work(number);
        }
    });
}

void runTogether(const std::function<void()>& here, const std::function<void()>& beside)
{
    tbb::task_group_context own(tbb::task_group_context::isolated); // See parallelFor().
    tbb::task_group group(own);
    group.run(beside);
    here();
    group.wait();
}

} // namespace tenscope
