#pragma once

#include "base/io/sink.hpp"
#include "wire/style.hpp"

namespace diorama::wire {

struct Paper {
    Vec2 size_mm{0};
    double margin_mm = 0;
};

/// The picture that fills the paper inside its margins, at 96 pixels to the inch. Throws Error if there is no room.
[[nodiscard]] Size picture_size_on(const Paper& paper);

/// Writes linework as SVG that a pen can follow: polylines, dashes as pieces of line, a group for each part and kind.
/// On paper, the picture is centred, and as large as the margins allow.
void write_sheet(std::span<const Linework> parts, const Style& style, Size size, const std::optional<Paper>& paper,
                 const Sink& sink);

} // namespace diorama::wire
