#pragma once

#include "wire/camera/camera.hpp"

#include <string_view>

/// The values of options that are more than a number or a word. Each parser throws Error for text that it refuses.
namespace diorama::wire {

/// Frames from `begin` up to but not `end`.
struct FrameRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t count() const { return end - begin; }
};

/// `A:B`, not empty.
[[nodiscard]] FrameRange parse_frame_range(std::string_view text);

/// `y=6,x=1`.
[[nodiscard]] std::vector<Spin> parse_spins(std::string_view text);

/// `A0` to `A6` or `letter`, upright unless `-landscape` follows; or `WxHmm`. In millimetres.
[[nodiscard]] Vec2 parse_page_size(std::string_view text);

} // namespace diorama::wire
