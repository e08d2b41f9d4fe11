#include "base/memory.hpp"

#include <cstdlib> // defines __GLIBC__
#include <memory>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace diorama {

void keep_freed_memory() {
#ifdef __GLIBC__
    constexpr int largest_kept_block = 32 << 20; // the most that glibc allows
    mallopt(M_MMAP_THRESHOLD, largest_kept_block);
    mallopt(M_TRIM_THRESHOLD, 4 * largest_kept_block);
#endif
}

void use_huge_pages() {
    keep_freed_memory();
#ifdef __GLIBC__
    constexpr std::size_t huge_page = 2 << 20;
    std::size_t size = 15 * huge_page;
    void* const block = std::malloc(size); // once freed, it is where the next blocks come from
    if (void* start = block; block != nullptr && std::align(huge_page, huge_page, start, size) != nullptr)
        madvise(start, size / huge_page * huge_page, MADV_HUGEPAGE);
    std::free(block);
#endif
}

} // namespace diorama
