#include "formats/stl_writer.hpp"

#include "base/parallel.hpp"
#include "base/text_buffer.hpp"
#include "formats/stl_layout.hpp"

#include <limits>

namespace diorama {
namespace {

/// A stream may have to compute each position, and about six nearby triangles ask for the same one.
class RecentPositions {
public:
    explicit RecentPositions(const MeshStream& mesh) : mesh_(mesh) {}

    Vec3 operator[](std::uint32_t index) {
        Entry& entry = entries_[index % entries_.size()];
        if (entry.index != index) entry = {index, mesh_.position(index)};
        return entry.position;
    }

private:
    struct Entry {
        std::uint32_t index = std::numeric_limits<std::uint32_t>::max();
        Vec3 position{};
    };

    const MeshStream& mesh_;
    std::array<Entry, 256> entries_;
};

TextBuffer facets_of(const MeshStream& mesh, std::size_t piece) {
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
    return bytes;
}

} // namespace

void write_stl(const Sink& sink, std::span<const MeshStream> meshes) {
    std::size_t triangles = 0;
    for (const MeshStream& mesh : meshes) triangles += mesh.triangle_count;
    std::string title = "diorama binary STL, Z up";
    title.resize(stl::title_bytes, ' ');
    TextBuffer().put(title).binary(static_cast<std::uint32_t>(triangles)).flush(sink);

    for (const MeshStream& mesh : meshes) {
        ordered_map(
            mesh.piece_count, [&](std::size_t piece) { return facets_of(mesh, piece); },
            [&](const TextBuffer& bytes) {
                if (bytes.size() > 0) sink(bytes.view());
            });
    }
}

} // namespace diorama
