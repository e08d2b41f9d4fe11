#pragma once

#include "draw/coverage.hpp"
#include "wire/camera.hpp"
#include "wire/scene.hpp"

namespace diorama::wire {

/// In pixels. Strokes that meet at a vertex have equal ends.
struct Marks {
    std::vector<Stroke> strokes;
    std::vector<glm::vec2> dots;
};

/// What one part of a scene leaves in the picture.
struct Linework {
    Marks visible;
    Marks hidden;
};

enum class Hidden { show, remove, dash, dim };

/// How finely lines are cut where they pass behind faces.
enum class Precision { pixel, exact };

struct TraceOptions {
    Size size;
    double overscan_px = 0; ///< Lines are kept this far outside the picture, from where a wide one still reaches in.
    Hidden hidden = Hidden::show;
    Precision precision = Precision::pixel;
};

/// The linework of each part, seen by `camera`. Under `show` every line is visible; under `remove` none is hidden.
[[nodiscard]] std::vector<Linework> trace(const Subject& scene, const Camera& camera, const TraceOptions& options);

[[nodiscard]] bool is_blank(std::span<const Linework> parts);

} // namespace diorama::wire
