#include "core/base/Recycled.h"

#include "core/base/Vectorized.h"

#include <tbb/scalable_allocator.h>

#include <cstdlib>

namespace tenscope {

void* allocateRecycled(std::size_t bytes)
{
    void* block = kSanitized ? std::malloc(bytes) : scalable_malloc(bytes);
    return block != nullptr ? block : throw std::bad_alloc();
}

void freeRecycled(void* block)
{
    kSanitized ? std::free(block) : scalable_free(block);
}

} // namespace tenscope
