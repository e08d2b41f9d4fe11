#pragma once

// Hakoniwa's binary messages: a header, the fixed fields, then a heap for arrays. All is little-endian.

#include "base/text/text_buffer.hpp"
#include "envsim/table.hpp"

#include <cstdint>

namespace diorama::envsim {

struct PduHeader {
    std::uint32_t magic = 0x12345678;
    std::uint32_t version = 1;
    std::uint32_t base_offset = sizeof(PduHeader);
    std::uint32_t heap_offset = 0;
    std::uint32_t total_size = 0;
    std::uint32_t reserved = 0;
};

enum class SignalFields { without, with };

/// Appends a Disturbance message for each row. Missing values are 0, as upstream sends them, except in `d_signal`:
/// 0 dBm is a strong signal, so there they are NaN. `gps_strength` travels as `d_user_custom[0].data[0]`.
void write_disturbances(const Table& table, SignalFields signal, TextBuffer& out);

} // namespace diorama::envsim
