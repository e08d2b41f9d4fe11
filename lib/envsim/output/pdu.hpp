#pragma once

#include "base/text/text_buffer.hpp"
#include "envsim/pdu_header.hpp"
#include "envsim/table.hpp"

namespace diorama::envsim {

enum class SignalFields { without, with };

/// Appends a Disturbance message for each row. Missing values are 0, as upstream sends them, except in `d_signal`:
/// 0 dBm is a strong signal, so there they are NaN. `gps_strength` travels as `d_user_custom[0].data[0]`.
void write_disturbances(const Table& table, SignalFields signal, TextBuffer& out);

} // namespace diorama::envsim
