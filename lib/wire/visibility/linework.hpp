#pragma once

#include "draw/coverage.hpp"
#include "wire/camera/screen.hpp"

namespace diorama::wire {

/// A stretch of an edge at which a smooth surface turns from the eye.
struct Silhouette {
    enum class End : std::uint8_t {
        free,    ///< At a vertex in the smooth surface.
        on_line, ///< At a vertex on a crease or a border.
        cut,     ///< By a face, or by the edge of the picture.
    };

    Stroke stroke;
    std::array<End, 2> ends{};
    bool is_twist = false;
};

/// In pixels. Strokes that meet at a vertex have equal ends.
struct Marks {
    std::vector<Stroke> strokes;
    std::vector<Silhouette> silhouettes; ///< Apart from the others until they have been tidied.
    std::vector<glm::vec2> dots;
};

/// A stretch of one of a layer's edges.
struct EdgePiece {
    std::uint32_t edge = 0;
    Segment segment;
};

/// What one layer of a subject leaves in the picture.
struct Linework {
    Marks visible;
    Marks hidden;
    std::vector<EdgePiece> hidden_pieces; ///< If asked for, in place of the hidden strokes.
};

enum class Hidden { show, remove, dash, dim };

/// How finely lines are cut where they pass behind faces.
enum class Precision { pixel, exact };

struct VisibilityOptions {
    Hidden hidden = Hidden::show;
    Precision precision = Precision::pixel;
    bool keeps_pieces = false;
    bool on_all_cores = true; ///< In an animation, each core is better left to a frame of its own.
};

/// The linework of each layer. Under `show` every line is visible; under `remove` none is hidden.
[[nodiscard]] std::vector<Linework> find_lines(const Screen& screen, const VisibilityOptions& options);

[[nodiscard]] bool is_blank(std::span<const Linework> layers);

} // namespace diorama::wire
