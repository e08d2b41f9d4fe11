#include "base/memory.hpp"

#include <cstdlib> // defines __GLIBC__
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace diorama {

void keep_freed_memory() {
#ifdef __GLIBC__
    constexpr int largest_kept_block = 32 << 20; // the most that glibc allows
    mallopt(M_MMAP_THRESHOLD, largest_kept_block);
    mallopt(M_TRIM_THRESHOLD, 4 * largest_kept_block);
#endif
}

} // namespace diorama
