#include "road/scenery/supports.hpp"

#include <algorithm>

namespace diorama::road {
namespace {

/// The corners of a pier's top, counter-clockwise from above.
using Top = std::array<Vec3, 4>;

/// In widths.
constexpr double pier_step = 0.125;
constexpr double longest_span = 2;

class Piers {
public:
    Piers(const Spine& spine, const Section& section, const SurfaceMap& map)
        : spine_(spine), section_(section), map_(map), width_(spine.line().mean_width()) {}

    /// Just under the road, so as not to show through it.
    [[nodiscard]] Top top_at(double distance, SectionPoint left = {-0.6}, SectionPoint right = {0.6}) const {
        const double half = pier_step * width_ / 2;
        return {under(distance - half, left), under(distance - half, right), under(distance + half, right),
                under(distance + half, left)};
    }

    /// Where a road runs on above another: a beam, on a post beside each edge. Returns whether there was room for both.
    bool add_portal(double distance, const std::function<double(const Top&)>& bottom_of) {
        const double inner = section_.overhang + width_ / 4;
        const double outer = inner + pier_step * width_;
        const std::array posts{top_at(distance, {-1, -outer}, {-1, -inner}), top_at(distance, {1, inner}, {1, outer})};
        if (!is_clear(posts[0]) || !is_clear(posts[1])) return false;
        for (const Top& post : posts) add(post, std::min(bottom_of(post), post[0].z - width_ / 8));
        const Top beam = top_at(distance, {-1, -inner}, {1, inner});
        add(beam, std::min(beam[0].z, beam[1].z) - width_ / 20);
        return true;
    }

    /// Whether no lower road comes near it.
    [[nodiscard]] bool is_clear(const Top& top) const {
        const double margin = section_.overhang + width_ / 8;
        const auto is_lower = [&](std::size_t, double height) { return height < top[0].z - width_ / 8; };
        for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
            const Vec2 middle = glm::mix(top[0] + top[3], top[1] + top[2], share) / 2.0;
            for (const Vec2 way : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}})
                if (map_.find_at(middle + margin * way, is_lower)) return false;
        }
        return true;
    }

    void add(const Top& top, double bottom) {
        const auto foot = [&](std::size_t corner) { return Vec3(Vec2(top[corner % 4]), bottom); };
        for (std::size_t i = 0; i < 4; ++i) add_face({foot(i), foot(i + 1), top[(i + 1) % 4], top[i]});
        add_face(top);
        add_face({foot(3), foot(2), foot(1), foot(0)});
    }

    Mesh mesh{.parts = {part_named("support")}};

private:
    [[nodiscard]] Vec3 under(double distance, SectionPoint point) const {
        const Centerline& line = spine_.line();
        const std::size_t segment = line.segment_at(distance);
        point.up = section_.lowest - width_ / 200;
        const double share =
            (line.wrapped(distance) - line.stations[segment].distance) / glm::length(line.chord(segment));
        return glm::mix(spine_.section_frame(segment).place(point),
                        spine_.section_frame(line.next(segment)).place(point), share);
    }

    void add_face(const std::array<Vec3, 4>& corners) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        const Vec3 normal = unit_or(glm::cross(corners[2] - corners[0], corners[3] - corners[1]), Vec3{0, 0, 1});
        const Vec3 across = unit_or(corners[1] - corners[0], Vec3{1, 0, 0});
        for (const Vec3& corner : corners) {
            mesh.positions.push_back(corner);
            mesh.normals.push_back(normal);
            mesh.uvs.push_back(
                Vec2{glm::dot(corner - corners[0], across), glm::dot(corner - corners[0], glm::cross(normal, across))} /
                width_);
        }
        mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
    }

    const Spine& spine_;
    const Section& section_;
    const SurfaceMap& map_;
    double width_;
};

} // namespace

Mesh build_supports(const Spine& spine, const Section& section, const std::vector<Footing>& footings,
                    const SurfaceMap& map, const std::function<double(Vec2)>& ground_at) {
    const Centerline& line = spine.line();
    const double width = line.mean_width();
    constexpr double most_steps = 10'000;
    double bridged = 0;
    for (std::size_t i = 0; i + 1 < footings.size(); ++i)
        if (footings[i].is_bridge || footings[i + 1].is_bridge)
            bridged += footings[i + 1].distance - footings[i].distance;
    const double step = std::max({pier_step * width, bridged / most_steps, line.length / 1e7});
    Piers piers(spine, section, map);
    const auto bottom_of = [&](const Top& top) {
        return std::min({ground_at(top[0]), ground_at(top[1]), ground_at(top[2]), ground_at(top[3])}) - width / 50;
    };
    double last_pier = -longest_span * width;
    for (std::size_t i = 0; i < footings.size(); ++i) {
        const bool goes_on = footings[i].is_bridge || footings[(i + 1) % footings.size()].is_bridge;
        if (!goes_on) last_pier = footings[i].distance;
        if (!goes_on || line.stations[footings[i].station].attitude != Attitude::level) continue;
        const double end = i + 1 < footings.size() ? footings[i + 1].distance : line.length;
        for (auto k = std::llround(std::ceil(footings[i].distance / step)); static_cast<double>(k) * step < end; ++k) {
            const double distance = static_cast<double>(k) * step;
            const Top top = piers.top_at(distance);
            if (!piers.is_clear(top)) {
                if (distance - last_pier > 1.5 * longest_span * width && piers.add_portal(distance, bottom_of))
                    last_pier = distance;
                continue;
            }
            const bool is_beside_road =
                !piers.is_clear(piers.top_at(distance - step)) || !piers.is_clear(piers.top_at(distance + step));
            if (distance - last_pier < (is_beside_road ? 0.5 : longest_span) * width) continue;
            const double bottom = bottom_of(top);
            if (bottom > std::min({top[0].z, top[1].z, top[2].z, top[3].z}) - width / 10) continue;
            piers.add(top, bottom);
            last_pier = distance;
        }
    }
    return std::move(piers.mesh);
}

} // namespace diorama::road
