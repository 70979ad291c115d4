#pragma once

#include "core/base/Context.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <exception>
#include <vector>

namespace tenscope {

/// The shape of all streaming work here: `fetch` fills items in order until it returns false, `process` runs on
/// several at once, and `deliver` gets them in order again. Items are reused, so their buffers are allocated once.
///
/// An exception takes its item's place in the order. Of two faults in a file, the earlier is therefore the one that
/// is reported, whichever thread got there first.
template <class Item, class Fetch, class Process, class Deliver>
void runPipeline(const Context& context, const Fetch& fetch, const Process& process, const Deliver& deliver)
{
    struct Slot {
        Item item;
        std::exception_ptr failure;
    };
    std::vector<Slot> ring(2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
    std::size_t fetched = 0;
    bool failed = false;

    const auto first = [&](tbb::flow_control& flow) {
        Slot* slot = &ring[fetched++ % ring.size()];
        try {
            if (failed || !fetch(slot->item)) {
                flow.stop();
            }
        } catch (...) {
            slot->failure = std::current_exception();
            failed = true;
        }
        return slot;
    };
    const auto middle = [&](Slot* slot) {
        try {
            if (!slot->failure) {
                process(slot->item);
            }
        } catch (...) {
            slot->failure = std::current_exception();
        }
        return slot;
    };
    const auto last = [&](Slot* slot) {
        context.checkpoint();
        if (slot->failure) {
            std::rethrow_exception(slot->failure);
        }
        deliver(slot->item);
    };
    tbb::task_group_context own(tbb::task_group_context::isolated); // See parallelFor().
    tbb::parallel_pipeline(ring.size(),
                           tbb::make_filter<void, Slot*>(tbb::filter_mode::serial_in_order, first) &
                               tbb::make_filter<Slot*, Slot*>(tbb::filter_mode::parallel, middle) &
                               tbb::make_filter<Slot*, void>(tbb::filter_mode::serial_in_order, last),
                           own);
}

} // namespace tenscope
