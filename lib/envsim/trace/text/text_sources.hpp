#pragma once

// The traces that can come through a live pipe: each row, line or message is a pose.

#include "envsim/trace/pose_source.hpp"

namespace diorama::envsim {

/// The poses, answers and output of such a block stay in a core's own cache.
inline constexpr std::size_t text_block_bytes = 1 << 16;

/// `head` is the first block of `lines` that is not blank. A bad row is an error, but a last row that was cut off is
/// left out, with a warning.
[[nodiscard]] SourcePointer open_table(LineReader lines, LineBlock head, const TraceOptions& options);

/// The same for one object a line, with `x`, `y` and `z`, a `position`, or `lat`, `lon` and `alt`.
[[nodiscard]] SourcePointer open_jsonl(LineReader lines, LineBlock head, const TraceOptions& options);

/// geometry_msgs/Twist in Hakoniwa's binary layout, whose linear part is the position.
inline constexpr std::size_t twist_bytes = 72;

/// Whether a file that starts with these bytes holds PDUs.
[[nodiscard]] bool starts_a_pdu(std::string_view bytes);

/// Messages that were never written are left out.
[[nodiscard]] SourcePointer open_twists(Input input);

[[noreturn]] inline void refuse_empty_trace() {
    throw Error("it holds no poses", "give a table headed t,x,y,z, or one JSON object on each line");
}

/// The error for the second vehicle of a table that must be one flight.
[[nodiscard]] Error two_vehicles(std::string_view first, std::string_view second);

} // namespace diorama::envsim
