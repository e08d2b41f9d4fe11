#pragma once

#include "base/io/sink.hpp"
#include "geometry/scene.hpp"

namespace diorama {

struct ObjDecimals {
    int position = 6;
    int normal = 3; ///< Within a twentieth of a degree.
    int uv = 4;
};

struct ObjOptions {
    UpAxis up = UpAxis::y;
    ObjDecimals decimals;
    std::string mtl_path; ///< As seen from the OBJ's folder. Empty if there is no MTL.
};

/// Writes the triangles and lines of a scene as Wavefront OBJ, on all cores and in bounded memory.
/// A node's name becomes an `o` line, a part's a `g` line, and its material's a `usemtl` line.
void write_obj(const Sink& sink, const Scene& scene, const ObjOptions& options = {});

/// A name as one word of an OBJ or MTL file, with `_` for all that is not safe there.
[[nodiscard]] std::string obj_word(std::string_view name);

} // namespace diorama
