#pragma once

#include "plant/picture/drawing.hpp"

namespace diorama::plant {

enum class Geometry { skeleton, mesh };

struct ExportOptions {
    Geometry geometry = Geometry::skeleton; ///< Of an OBJ; an STL is always a mesh.
    std::optional<std::size_t> most_triangles;
    UpAxis up = UpAxis::y;
    Vec2 origin{0}; ///< Where the seed stands. Pictures are the same wherever that is.
    bool shows_faults = false;
    DrawingOptions drawing;
};

/// What a report says of a file.
struct Exported {
    std::optional<std::size_t> triangles;
    std::optional<std::string> pixel_hash;
};

[[nodiscard]] inline bool is_surface(Format format, Geometry geometry) {
    return format == Format::stl || (format == Format::obj && geometry == Geometry::mesh);
}

[[nodiscard]] inline bool is_picture(Format format) {
    return format == Format::svg || format == Format::png;
}

/// Writes a plant as OBJ, STL, CSV, SVG or PNG.
Exported export_plant(const Sink& sink, Format format, const Skeleton& skeleton, const ExportOptions& options);

} // namespace diorama::plant
