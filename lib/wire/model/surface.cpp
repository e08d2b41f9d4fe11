#include "wire/model/surface.hpp"

#include "base/parallel.hpp"
#include "wire/model/buckets.hpp"
#include "wire/model/features.hpp"

namespace diorama::wire {
namespace {

/// The normals of a surface that is smooth except at its creases.
class SmoothNormals {
public:
    SmoothNormals(const Model& model, std::span<const Triangle> triangles, const Creases& creases)
        : least_cosine_(static_cast<float>(crease_cosine(creases.angle_deg))), on_crease_(model.positions.size()),
          faces_(triangles.size()), corners_(model.positions.size(), [&](const auto& file) {
              for (std::uint32_t corner = 0; corner < 3 * triangles.size(); ++corner)
                  file(model.faces.corners[triangles[corner / 3][corner % 3]], corner);
          }) {
        for (const auto& [from, to] : creases.edges) on_crease_[from] = on_crease_[to] = true;
        const double scale = 1 / std::max(length_squared(model.bounds.size()), 1e-300);
        for (std::size_t index = 0; index < triangles.size(); ++index) {
            const auto [a, b, c] = triangles[index];
            faces_[index] = measure({model.faces.corners[a], model.faces.corners[b], model.faces.corners[c]},
                                    model.positions, scale);
        }
    }

    [[nodiscard]] PackedNormal at(std::size_t triangle, std::uint32_t vertex) const {
        constexpr std::size_t most_faces = 64; // more meet only in the middle of a fan
        const glm::vec3 own = faces_[triangle].normal;
        if (corners_[vertex].size() > most_faces) return pack_normal(own);
        const float least_cosine = on_crease_[vertex] ? least_cosine_ : std::min(least_cosine_, 0.0F);
        Vec3 sum(0);
        for (const std::uint32_t corner : corners_[vertex]) {
            const Face& face = faces_[corner / 3];
            if (glm::dot(face.normal, own) >= least_cosine) sum += Vec3(face.normal * face.weights[corner % 3]);
        }
        return pack_normal(sum == Vec3(0) ? Vec3(own) : sum);
    }

private:
    struct Face {
        glm::vec3 normal;
        /// Its area, so that a large flat face stays flat beside a fillet; times the angle at each corner, so that
        /// the way in which a quad was cut in two does not show.
        std::array<float, 3> weights;
    };

    static Face measure(const Triangle& triangle, std::span<const glm::vec3> positions, double scale) {
        const Vec3 normal = normal_of(triangle, positions);
        const double area = glm::length(normal);
        Face face{unit_or(normal, Vec3(0)), {}};
        for (std::size_t corner = 0; corner < 3 && area > 0; ++corner) {
            const auto side = [&](std::size_t to) {
                return Vec3(positions[triangle[to % 3]]) - Vec3(positions[triangle[corner]]);
            };
            const double along = glm::dot(side(corner + 1), side(corner + 2));
            const double right_angles = 1 - along / (std::abs(along) + area); // near enough
            face.weights[corner] = static_cast<float>(right_angles * area * scale);
        }
        return face;
    }

    float least_cosine_;
    std::vector<bool> on_crease_;
    std::vector<Face> faces_;
    Buckets<std::uint32_t> corners_; ///< By vertex: three times the triangle's number, plus the corner's.
};

/// Files give normals against the winding, and a mirrored node reverses it.
void turn_to_front(std::array<PackedNormal, 3>& normals, const Vec3& front) {
    double agreement = 0;
    for (const auto& [x, y, z] : normals) agreement += glm::dot(Vec3(x, y, z), front);
    if (agreement >= 0) return;
    for (PackedNormal& normal : normals)
        for (std::int8_t& value : normal) value = static_cast<std::int8_t>(-value);
}

/// Adds to `list`, which is for `before` triangles or empty, the values at the corners of `triangles`.
template <class Value>
void add_corners(std::vector<std::array<Value, 3>>& list, std::size_t before, const std::vector<Value>& values,
                 std::span<const Triangle> triangles, const Value& filler) {
    if (list.empty() && values.empty()) return;
    list.resize(before + triangles.size(), {filler, filler, filler});
    for (std::size_t index = 0; index < triangles.size() && !values.empty(); ++index)
        list[before + index] = {values[triangles[index][0]], values[triangles[index][1]], values[triangles[index][2]]};
}

} // namespace

bool lacks_normals(const Model& model) {
    return model.appearance.normals.empty() || std::ranges::count(model.appearance.normals, PackedNormal{}) > 0;
}

void add_surface(Surface& surface, const Model& model, std::span<const Triangle> triangles,
                 std::span<const FaceMaterial> materials, const Creases& creases) {
    const Appearance& appearance = model.appearance;
    const std::size_t before = surface.faces.size();
    add_corners(surface.uvs, before, appearance.uvs, triangles, glm::vec2(0));
    add_corners(surface.colors, before, appearance.colors, triangles, colors::white);

    std::optional<SmoothNormals> smooth;
    if (lacks_normals(model)) smooth.emplace(model, triangles, creases);
    surface.faces.resize(before + triangles.size());
    constexpr std::size_t triangles_at_a_time = 1 << 14;
    parallel_for(triangles.size(), triangles_at_a_time, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            Surface::Face& face = surface.faces[before + index];
            face.material =
                static_cast<std::uint32_t>(surface.materials.size()) + appearance.materials[triangles[index][0]];
            Triangle vertices{};
            for (std::size_t at = 0; at < 3; ++at) {
                const std::uint32_t corner = triangles[index][at];
                vertices[at] = model.faces.corners[corner];
                const bool is_given = !appearance.normals.empty() && appearance.normals[corner] != PackedNormal{};
                face.normals[at] = is_given ? appearance.normals[corner] : smooth->at(index, vertices[at]);
            }
            turn_to_front(face.normals, normal_of(vertices, model.positions));
        }
    });
    surface.materials.insert(surface.materials.end(), materials.begin(), materials.end());
}

void rank_materials(Surface& surface, std::span<const Triangle> triangles, std::span<const glm::vec3> positions) {
    std::vector<std::pair<double, std::size_t>> areas(surface.materials.size());
    for (std::size_t material = 0; material < areas.size(); ++material) areas[material].second = material;
    for (std::size_t index = 0; index < surface.faces.size(); ++index)
        areas[surface.faces[index].material].first += glm::length(normal_of(triangles[index], positions));
    std::erase_if(areas, [](const auto& entry) { return entry.first == 0; });
    std::ranges::stable_sort(areas, std::greater(), &std::pair<double, std::size_t>::first);
    for (std::size_t rank = 0; rank < areas.size(); ++rank)
        surface.materials[areas[rank].second].priority = static_cast<float>(rank) / static_cast<float>(areas.size());
}

} // namespace diorama::wire
