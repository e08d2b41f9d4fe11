#pragma once

#include <cstdint>

namespace diorama::envsim {

/// Hakoniwa's binary messages are this header, the fixed fields, then a heap for arrays. All is little-endian.
struct PduHeader {
    std::uint32_t magic = 0x12345678;
    std::uint32_t version = 1;
    std::uint32_t base_offset = sizeof(PduHeader);
    std::uint32_t heap_offset = 0;
    std::uint32_t total_size = 0;
    std::uint32_t reserved = 0;
};

} // namespace diorama::envsim
