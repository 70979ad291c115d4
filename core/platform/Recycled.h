#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace tenscope {

void* allocateRecycled(std::size_t bytes);
void freeRecycled(void* block, std::size_t bytes);
/// Gives the kept blocks back to the system.
void releaseRecycled();

/// For arrays of megabytes that come and go with each frame. Freed blocks are kept, since new pages cost more than
/// filling them does; and resizing leaves the elements unset, so that all threads can share in that.
template <class T>
struct RecyclingAllocator {
    using value_type = T;

    RecyclingAllocator() = default;
    template <class Other>
    explicit RecyclingAllocator(const RecyclingAllocator<Other>& /*other*/)
    {
    }

    T* allocate(std::size_t count) { return static_cast<T*>(allocateRecycled(count * sizeof(T))); }
    void deallocate(T* block, std::size_t count) { freeRecycled(block, count * sizeof(T)); }
    void construct(T* place) { ::new (static_cast<void*>(place)) T; }
    bool operator==(const RecyclingAllocator&) const = default;
};

template <class T>
using RecycledVector = std::vector<T, RecyclingAllocator<T>>;

} // namespace tenscope
