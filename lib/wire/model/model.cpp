#include "wire/model/model.hpp"

#include "base/error.hpp"
#include "formats/model/read/mesh_building.hpp"
#include "wire/model/crossed_faces.hpp"

#include <glm/mat3x3.hpp>

#include <algorithm>
#include <map>

namespace diorama::wire {
namespace {

/// Makes `list` as long as `count`, if it is in use.
template <class Value>
void fill_up(std::vector<Value>& list, std::size_t count, const Value& value) {
    if (!list.empty()) list.resize(count, value);
}

class ModelBuilder {
public:
    ModelBuilder(const Scene& scene, const Vec3& origin) : scene_(scene), origin_(origin) {
        for (const Material& material : scene.materials)
            material_numbers_.emplace(material.name, static_cast<std::uint32_t>(&material - scene.materials.data()));
    }

    void add(const Mesh& mesh, const Transform& transform, bool with_appearance) {
        const auto first = static_cast<std::uint32_t>(model_.positions.size());
        if (with_appearance) add_appearance(mesh, glm::dmat3(transform));
        add_positions(mesh, transform);
        const auto add_face = [&](std::span<const std::uint32_t> corners) {
            for (const std::uint32_t corner : corners) model_.faces.corners.push_back(first + corner);
            model_.faces.ends.push_back(static_cast<std::uint32_t>(model_.faces.corners.size()));
        };
        if (first == 0) model_.faces.corners.reserve(index_count(mesh));
        std::ranges::for_each(mesh.triangles, add_face);
        for (std::size_t polygon = 0; polygon < mesh.polygons.size(); ++polygon) add_face(mesh.polygons[polygon]);
        for (const auto& [from, to] : mesh.lines) model_.lines.push_back({first + from, first + to});
        for (const std::uint32_t point : mesh.points) model_.points.push_back(first + point);
    }

    Model finish() {
        if (!is_usable(model_.bounds.low - origin_) || !is_usable(model_.bounds.high - origin_))
            throw Error("its coordinates are too large");
        Appearance& appearance = model_.appearance;
        fill_up(appearance.normals, model_.faces.corners.size(), {});
        fill_up(appearance.uvs, model_.faces.corners.size(), glm::vec2(0));
        fill_up(appearance.colors, model_.faces.corners.size(), colors::white);
        fill_up(appearance.point_colors, model_.points.size(), colors::black);
        return std::move(model_);
    }

private:
    void add_positions(const Mesh& mesh, const Transform& transform) {
        std::vector<std::uint8_t> is_used(mesh.positions.size());
        for_each_index(mesh, [&](std::uint32_t index) { is_used[index] = 1; });
        for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
            const Vec3 position = is_used[index] != 0 ? transformed(transform, mesh.positions[index]) : origin_;
            if (is_used[index] != 0) model_.bounds.add(position);
            model_.positions.emplace_back(position - origin_);
        }
    }

    /// Appends to `list`, after the corners so far, `convert(index)` for each corner of a mesh's faces.
    /// The indices are those given, or else those of the positions.
    template <class Value, class Convert>
    void add_corners(std::vector<Value>& list, const Value& filler, const Mesh& mesh,
                     const std::vector<Triangle>& triangles, const std::vector<std::uint32_t>& polygon_corners,
                     const Convert& convert) {
        list.resize(model_.faces.corners.size(), filler);
        const auto add_face = [&](std::span<const std::uint32_t> corners) {
            for (const std::uint32_t corner : corners) list.push_back(convert(corner, corners.front()));
        };
        std::ranges::for_each(triangles.empty() ? mesh.triangles : triangles, add_face);
        std::span<const std::uint32_t> rest = polygon_corners.empty() ? mesh.polygons.corners : polygon_corners;
        for (std::size_t polygon = 0; polygon < mesh.polygons.size(); ++polygon)
            add_face(
                std::exchange(rest, rest.subspan(mesh.polygons[polygon].size())).first(mesh.polygons[polygon].size()));
    }

    void add_materials(const Mesh& mesh) {
        std::vector<std::uint32_t>& materials = model_.appearance.materials;
        const auto none = static_cast<std::uint32_t>(scene_.materials.size());
        const auto add_faces = [&](std::size_t count, std::size_t Part::*first, const auto& corner_count) {
            std::uint32_t material = none;
            auto part = mesh.parts.begin();
            for (std::size_t face = 0; face < count; ++face) {
                for (; part != mesh.parts.end() && (*part).*first <= face; ++part) {
                    const auto found = material_numbers_.find(part->material);
                    material = found == material_numbers_.end() ? none : found->second;
                }
                materials.insert(materials.end(), corner_count(face), material);
            }
        };
        add_faces(mesh.triangles.size(), &Part::first_triangle, [](std::size_t) { return std::size_t{3}; });
        add_faces(mesh.polygons.size(), &Part::first_polygon, [&](std::size_t at) { return mesh.polygons[at].size(); });
    }

    /// A texture that repeats is the same two whole steps on. Taking those off keeps single precision enough.
    [[nodiscard]] Vec2 whole_steps(const Vec2& uv, std::uint32_t material) const {
        if (material == scene_.materials.size()) return Vec2(0);
        const std::array<Wrap, 2>& wrap = scene_.materials[material].wrap;
        return 2.0 * glm::floor(uv / 2.0) * Vec2(wrap[0] != Wrap::clamp, wrap[1] != Wrap::clamp);
    }

    void add_appearance(const Mesh& mesh, const glm::dmat3& linear) {
        Appearance& lists = model_.appearance;
        add_materials(mesh);
        // The cofactors carry normals, even where the matrix has no inverse.
        const glm::dmat3 for_normals(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                     glm::cross(linear[0], linear[1]));
        if (!mesh.normals.empty())
            add_corners(lists.normals, {}, mesh, mesh.normal_triangles, mesh.polygons.normal_corners,
                        [&](std::uint32_t at, std::uint32_t) { return pack_normal(for_normals * mesh.normals[at]); });
        if (!mesh.uvs.empty())
            add_corners(lists.uvs, glm::vec2(0), mesh, mesh.uv_triangles, mesh.polygons.uv_corners,
                        [&](std::uint32_t at, std::uint32_t first) {
                            constexpr double most_repeats = 1e6;
                            const Vec2 uv =
                                mesh.uvs[at] - whole_steps(mesh.uvs[first], lists.materials[lists.uvs.size()]);
                            return glm::vec2(std::abs(uv.x) + std::abs(uv.y) < most_repeats ? uv : Vec2(0));
                        });
        if (mesh.colors.empty()) return;
        add_corners(lists.colors, colors::white, mesh, {}, {},
                    [&](std::uint32_t at, std::uint32_t) { return mesh.colors[at]; });
        lists.point_colors.resize(model_.points.size(), colors::black);
        for (const std::uint32_t point : mesh.points) lists.point_colors.push_back(mesh.colors[point]);
    }

    const Scene& scene_;
    Vec3 origin_;
    std::map<std::string_view, std::uint32_t> material_numbers_;
    Model model_;
};

/// Appends a corner `share` of the way between two others, with a position of its own.
void add_corner_between(Model& model, std::uint32_t from, std::uint32_t to, double share) {
    const auto mix = [&](const auto& a, const auto& b) { return a + (b - a) * share; };
    std::vector<std::uint32_t>& corners = model.faces.corners;
    const Vec3 position = mix(Vec3(model.positions[corners[from]]), Vec3(model.positions[corners[to]]));
    corners.push_back(static_cast<std::uint32_t>(model.positions.size()));
    model.positions.emplace_back(position);

    const auto extend = [&](auto& list, const auto& between) {
        if (!list.empty()) list.push_back(between(list[from], list[to]));
    };
    Appearance& lists = model.appearance;
    extend(lists.materials, [](std::uint32_t material, std::uint32_t) { return material; });
    extend(lists.uvs, [&](glm::vec2 a, glm::vec2 b) { return glm::vec2(mix(Vec2(a), Vec2(b))); });
    extend(lists.normals, [&](PackedNormal a, PackedNormal b) {
        return pack_normal(mix(Vec3(a[0], a[1], a[2]), Vec3(b[0], b[1], b[2])));
    });
    extend(lists.colors, [&](Color a, Color b) {
        const auto level = [&](std::uint8_t Color::*channel) {
            return static_cast<std::uint8_t>(std::lround(mix(a.*channel, b.*channel)));
        };
        return Color{level(&Color::red), level(&Color::green), level(&Color::blue), level(&Color::alpha)};
    });
}

} // namespace

Box3 bounds_of_positions(std::span<const glm::vec3> positions) {
    const Box<glm::vec3> bounds = bounds_of(positions);
    return {bounds.low, bounds.high};
}

PackedNormal pack_normal(const Vec3& direction) {
    const double length = glm::length(direction);
    if (!(length > 0 && length < std::numeric_limits<double>::infinity())) return {};
    const glm::ivec3 packed = glm::ivec3(direction * (127 / length) + 128.5) - 128;
    return {static_cast<std::int8_t>(packed.x), static_cast<std::int8_t>(packed.y), static_cast<std::int8_t>(packed.z)};
}

Model flatten(const Scene& scene, const Transform& transform, const Vec3& origin, bool with_appearance) {
    ModelBuilder builder(scene, origin);
    for (const Node& node : scene.nodes)
        if (node.mesh)
            builder.add(std::get<Mesh>(scene.meshes[*node.mesh]), transform * node.transform, with_appearance);
    return builder.finish();
}

std::vector<Triangle> triangulate(Model& model) {
    const std::vector<std::uint32_t>& vertices = model.faces.corners;
    std::vector<Triangle> triangles;
    triangles.reserve(vertices.size() - 2 * model.faces.size());
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (vertices[a] != vertices[b] && vertices[b] != vertices[c] && vertices[c] != vertices[a])
            triangles.push_back({a, b, c});
    };
    std::vector<Vec3> corners;
    std::vector<Triangle> cover;
    CrossedFaces crossed_faces;
    std::uint32_t first = 0;
    for (std::size_t face = 0; face < model.faces.size(); first = model.faces.ends[face++]) {
        const std::uint32_t count = model.faces.ends[face] - first;
        if (count == 3) {
            add(first, first + 1, first + 2);
            continue;
        }
        corners.clear();
        for (const std::uint32_t vertex : model.faces[face]) corners.emplace_back(model.positions[vertex]);
        triangulate_face(corners, cover);
        const std::vector<OutlinePoint> points = crossed_faces.cover(corners, cover);
        if (points.empty())
            for (const auto& [a, b, c] : cover) add(first + a, first + b, first + c);
        for (std::size_t at = 0; at < points.size(); ++at) {
            const auto added = static_cast<std::uint32_t>(vertices.size());
            add_corner_between(model, first + points[at].corner, first + (points[at].corner + 1) % count,
                               points[at].share);
            if (at % 3 == 2) add(added - 2, added - 1, added);
        }
    }
    return triangles;
}

std::vector<Triangle> vertices_of(std::vector<Triangle> triangles, const Model& model) {
    for (Triangle& triangle : triangles)
        for (std::uint32_t& corner : triangle) corner = model.faces.corners[corner];
    return triangles;
}

} // namespace diorama::wire
