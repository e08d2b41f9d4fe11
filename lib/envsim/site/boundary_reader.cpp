#include "envsim/site/boundary_reader.hpp"

#include "envsim/site/json_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::envsim {

Boundaries read_boundaries(std::span<const JsonView> entries, AngleOrder order) {
    Boundaries boundaries;
    for (const JsonView& entry : entries) {
        const std::string_view name = read_name(entry.at("name"));
        const Vec3 centre = read_vector(entry.at("position"));
        const Vec3 angles = read_vector(entry.at("rotation"));
        const std::vector<JsonView> sizes = entry.at("size").items();
        // Upstream's schema allows a thickness, which nothing reads.
        if (sizes.size() != 2 && sizes.size() != 3) entry.at("size").fail("it is not a size", "write [width, height]");
        Vec2 size;
        size.x = sizes[0].number(0, farthest_m);
        size.y = sizes[1].number(0, farthest_m);
        const Vec3 roll_pitch_yaw = order == AngleOrder::roll_pitch_yaw ? angles : Vec3(angles.z, angles.y, angles.x);
        boundaries.add(std::string(name), Face::turned(centre, size, roll_pitch_yaw));
    }
    return boundaries;
}

std::optional<Error> doubt_angle_order(std::span<const JsonView> entries, const Boundaries& read, AngleOrder order) {
    constexpr std::size_t fewest_walls = 3; // one or two may well be ramps
    constexpr double plumb = 1e-6;
    const auto is_upright = [](const Face& shape) { return std::abs(shape.normal.z) < plumb; };
    const auto leans = [&](const Face& shape) { return !is_upright(shape) && std::abs(shape.normal.z) < 1 - plumb; };
    const auto leaning = static_cast<std::size_t>(std::ranges::count_if(read.faces, leans));
    if (leaning < fewest_walls) return std::nullopt;

    const Rules& other =
        *std::ranges::find_if(rule_sets, [&](const Rules& rules) { return rules.angle_order != order; });
    const Boundaries reread = read_boundaries(entries, other.angle_order);
    std::size_t righted = 0;
    for (std::size_t i = 0; i < entries.size(); ++i)
        if (leans(read.faces[i]) && is_upright(reread.faces[i])) ++righted;
    if (2 * righted <= leaning) return std::nullopt;
    return Error(
        Place{.file = entries.front().place().file},
        fmt::format("its walls lean, but stand upright with 'rotation' in the order of the {} rules", other.name),
        fmt::format("use --rules {}, or swap the first and last angle", other.name));
}

} // namespace diorama::envsim
