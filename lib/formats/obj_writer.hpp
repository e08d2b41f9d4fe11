#pragma once

#include "base/sink.hpp"
#include "geometry/mesh.hpp"

#include <cstdint>

namespace diorama {

struct ObjOptions {
    UpAxis up = UpAxis::y;
    int position_decimals = 6;
    int normal_decimals = 3; ///< Within a twentieth of a degree.
    int uv_decimals = 4;
};

/// Writes Wavefront OBJ on all cores, in bounded memory. Each call of `write` adds a mesh, whose indices count from its
/// own first vertex. A name becomes a `g` and a `usemtl` line, with `_` for all that is not safe in one word.
class ObjWriter {
public:
    explicit ObjWriter(Sink sink, const ObjOptions& options = {});

    void write(const MeshStream& mesh);
    void write(const Mesh& mesh) { write(stream_of(mesh)); }

    /// How many `v`, `vt` and `vn` lines there are.
    struct Counts {
        std::int64_t positions = 0;
        std::int64_t uvs = 0;
        std::int64_t normals = 0;
    };

private:
    Sink sink_;
    ObjOptions options_;
    Counts written_;
};

} // namespace diorama
