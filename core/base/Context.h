#pragma once

#include "core/base/Error.h"
#include "core/base/MemoryBudget.h"

#include <functional>
#include <optional>
#include <stop_token>

namespace tenscope {

class ColumnCache;
struct Host;

/// Lets columns that outgrow the memory go to files, which are mapped and so used as if they were memory.
struct Spill {
    /// They go there once all the columns of the process take so many bytes of memory.
    std::uint64_t beyondBytes = 0;
    /// The most that one job may put there, if the disk has that much room.
    std::uint64_t mostOnDisk = UINT64_MAX;
};

/// What all long work is given: its memory budget, a way to be stopped and a way to say how far it is.
struct Context {
    MemoryBudget memory = MemoryBudget::available();
    std::stop_token stop = {};
    /// Gets the share that is done, from 0 to 1. Called from any thread, but never from two at once.
    std::function<void(double)> onProgress = {};
    const Host* host = nullptr;
    /// Without it, what outgrows the budget is streamed or refused.
    std::optional<Spill> spill = {};
    /// Null to read every file anew.
    ColumnCache* columnCache = nullptr;

    /// Throws Cancelled once a stop was requested.
    void checkpoint() const
    {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }

    void reportProgress(double share) const
    {
        if (onProgress) {
            onProgress(share);
        }
    }
};

} // namespace tenscope
