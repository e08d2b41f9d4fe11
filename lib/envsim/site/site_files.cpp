#include "envsim/site/site_files.hpp"

#include "base/text/spelling.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::envsim {
namespace {

constexpr std::array<std::string_view, 7> obstacle_extensions{".obj",  ".stl", ".ply",    ".glb",
                                                              ".gltf", ".3mf", ".geojson"};

std::string_view extension_of(std::string_view name) {
    return name.substr(std::min(name.rfind('.'), name.size()));
}

/// A part of a scene, and the words by which people call its file.
struct SitePart {
    std::string_view file;
    std::array<std::string_view, 3> words;
};

constexpr std::array<SitePart, 4> site_parts{{{"boundary.json", {"boundar", "wall", "bounds"}},
                                              {"radio.json", {"radio", "transmitter", "satellite"}},
                                              {"area.json", {"areas", "space_area", "area.json"}},
                                              {"environment_model.json", {"environment", "zones", "env_model"}}}};

/// The name under which a file would be read, if it seems meant to be.
std::optional<std::string> name_meant(const std::string& lower) {
    const auto has = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
    const std::string_view extension = extension_of(lower);
    const bool names_obstacles = has("obstacle") || has("building") || has("footprint");
    if (extension == ".geojson" || (names_obstacles && extension == ".json")) return "obstacles.geojson";
    if (names_obstacles && std::ranges::count(obstacle_extensions, extension) > 0)
        return "obstacles" + std::string(extension);
    if (lower.starts_with("obstacles.") && extension != ".mtl" && extension != ".bin" && extension != ".png")
        return "obstacles.glb";
    if (!has(".js")) return std::nullopt;
    for (const SitePart& part : site_parts)
        if (std::ranges::any_of(part.words, has) || likely_meant(lower, {&part.file, 1})) return std::string(part.file);
    return std::nullopt;
}

} // namespace

std::vector<std::string> obstacle_files(std::span<const std::string> names) {
    std::vector<std::string> found;
    for (const std::string& name : names) {
        const std::string lower = lower_case(name);
        const std::string_view extension = extension_of(lower);
        if (lower == "obstacles" + std::string(extension) && std::ranges::count(obstacle_extensions, extension) > 0)
            found.push_back(name);
    }
    return found;
}

void note_unread_files(std::span<const std::string> names, Caveats& caveats) {
    const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
    std::vector<std::string> read = obstacle_files(names);
    if (has("boundary.json")) read.emplace_back("boundary.json");
    const bool has_areas = has("area.json") || has("environment_model.json");
    for (const std::string& name : names) {
        const std::optional<std::string> meant = name_meant(lower_case(name));
        // Such as obstacles.blend or boundary.old.json, beside the file that is read.
        const auto has_same_stem = [&](std::string_view other) {
            return name.starts_with(other.substr(0, other.find('.') + 1));
        };
        if (!meant || name.starts_with('.') || std::ranges::any_of(read, has_same_stem) ||
            (meant == "radio.json" && has(*meant)) ||
            (has_areas && (meant == "area.json" || meant == "environment_model.json")))
            continue;
        caveats.push_back({Caveat::Kind::warning_or_gate_error,
                           Error(in_quotes(name) + " is not read under that name",
                                 fmt::format("put what it holds into {}, or move it out of the scene", *meant))});
    }
}

} // namespace diorama::envsim
