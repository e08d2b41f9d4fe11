#include "formats/model/write/stl_writer.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text/text_buffer.hpp"
#include "formats/model/stl_layout.hpp"
#include "geometry/box.hpp"

#include <limits>

namespace diorama {
namespace {

/// A stream may have to compute each position, and about six nearby triangles ask for the same one.
class RecentPositions {
public:
    explicit RecentPositions(const MeshStream& mesh) : mesh_(mesh) {}

    Vec3 operator[](std::uint32_t index) {
        Entry& entry = entries_[index % entries_.size()];
        if (entry.index != index) {
            entry = {index, mesh_.position(index)};
            bounds_.add(entry.position);
        }
        return entry.position;
    }

    /// Of all that were asked for.
    [[nodiscard]] const Box3& bounds() const { return bounds_; }

private:
    struct Entry {
        std::uint32_t index = std::numeric_limits<std::uint32_t>::max();
        Vec3 position{};
    };

    const MeshStream& mesh_;
    std::array<Entry, 256> entries_;
    Box3 bounds_;
};

struct Facets {
    TextBuffer bytes;
    Box3 bounds;
};

Facets facets_of(const MeshStream& mesh, std::size_t piece) {
    const std::vector<Triangle> triangles = mesh.piece(piece).triangles;
    RecentPositions positions(mesh);
    TextBuffer bytes;
    static_cast<void>(bytes.room(triangles.size() * stl::facet_bytes));
    for (const Triangle& triangle : triangles) {
        const Vec3 a = positions[triangle[0]];
        const Vec3 b = positions[triangle[1]];
        const Vec3 c = positions[triangle[2]];
        const Vec3 normal = unit_or(glm::cross(b - a, c - a), Vec3{0});
        // Adding zero turns -0 into 0, for readers that weld corners by their bytes.
        for (const Vec3& vector : {normal, a, b, c}) bytes.binary(glm::vec3(vector) + 0.0F);
        bytes.binary(std::uint16_t{0});
    }
    return {std::move(bytes), positions.bounds()};
}

/// The most by which single precision moves a coordinate up to `size`.
double rounding_at(const Vec3& size) {
    return std::ldexp(1.0, std::ilogb(std::max({size.x, size.y, size.z, 1e-30})) - std::numeric_limits<float>::digits);
}

std::optional<std::string> check_precision(const Box3& bounds) {
    constexpr double millimetre = 1e-3;
    constexpr double worth_moving = 8;
    if (bounds.empty()) return std::nullopt;
    const double rounding = rounding_at(glm::max(glm::abs(bounds.low), glm::abs(bounds.high)));
    if (rounding <= millimetre * std::min(1.0, glm::length(bounds.size()))) return std::nullopt;
    const std::string problem = "STL has single precision, which moves these points by up to " + number_text(rounding);
    if (rounding < worth_moving * rounding_at(bounds.size())) return describe({}, problem, "OBJ keeps them exact");
    throw Error(problem + " so far from the origin", "write GLB or OBJ, or move the model to the origin");
}

} // namespace

std::optional<std::string> write_stl(const Sink& sink, const Scene& scene) {
    std::vector<MeshStream> meshes;
    std::size_t triangles = 0;
    for (const Node& node : scene.nodes)
        if (node.mesh) triangles += meshes.emplace_back(stream_in_world(scene, node)).triangle_count;
    std::string title = "diorama binary STL, Z up";
    title.resize(stl::title_bytes, ' ');
    TextBuffer().put(title).binary(static_cast<std::uint32_t>(triangles)).flush(sink);

    Box3 bounds;
    for (const MeshStream& mesh : meshes) {
        ordered_map(
            mesh.piece_count, [&](std::size_t piece) { return facets_of(mesh, piece); },
            [&](const Facets& facets) {
                if (facets.bytes.size() > 0) sink(facets.bytes.view());
                bounds.add(facets.bounds);
            });
    }
    return check_precision(bounds);
}

} // namespace diorama
