#include "formats/model/read/3mf/properties.hpp"

#include "base/text/text.hpp"
#include "formats/model/read/mesh_building.hpp"

namespace diorama::three_mf {

std::string Properties::color_material(Color color) {
    std::string name = hex_code(color) + (color.alpha < 255 ? '/' + std::to_string(color.alpha) : "");
    if (material_names_.insert(name).second)
        scene_.materials.push_back({.name = name, .color = color, .blends = color.alpha < 255});
    return name;
}

std::string Properties::texture_material(const pugi::xml_node& texture) {
    std::string name(text_of(texture, "path"));
    const auto wrap = [&](std::string_view key) {
        const std::string_view style = text_of(texture, key);
        return style == "mirror" ? Wrap::mirror : style == "clamp" || style == "none" ? Wrap::clamp : Wrap::repeat;
    };
    if (material_names_.insert(name).second)
        scene_.materials.push_back({.name = name,
                                    .texture = std::make_shared<const std::string>(package_.read(name)),
                                    .wrap = {wrap("tilestyleu"), wrap("tilestylev")}});
    return name;
}

const Properties::Group& Properties::group(const ModelPart& part, std::string_view id) {
    const pugi::xml_node resource = part.resource(id);
    const auto [entry, is_new] = groups_.try_emplace(resource);
    Group& group = entry->second;
    if (!is_new) return group;
    const std::string_view kind = local_name(resource.name());
    if (kind == "basematerials" || kind == "colorgroup") {
        for (const pugi::xml_node& item : resource) {
            const std::string_view text = text_of(item, kind == "colorgroup" ? "color" : "displaycolor");
            const Color color = text.empty() ? colors::white : parse_color(text);
            // Some programs write an alpha of 0 for what they show as opaque.
            group.colors.push_back(color.alpha == 0 ? color.with_alpha(255) : color);
        }
    } else if (kind == "texture2dgroup") {
        group.material = texture_material(part.resource(text_of(resource, "texid")));
        for (const pugi::xml_node& item : resource) group.uvs.emplace_back(number_of(item, "u"), number_of(item, "v"));
    } else {
        scene_.warnings.push_back(describe({file_}, in_quotes(kind) + " is not read", "its faces are plain"));
    }
    return group;
}

void Properties::add_triangle(Mesh& mesh, Triangle corners, const pugi::xml_node& element, const pugi::xml_node& object,
                              const ModelPart& part) {
    const bool has_own = !text_of(element, "p1").empty();
    const std::string_view id = text_of(has_own && !text_of(element, "pid").empty() ? element : object, "pid");
    static const Group no_group;
    const Group& values = id.empty() ? no_group : group(part, id);
    const std::size_t count = values.colors.size() + values.uvs.size();
    const auto index = [&](std::size_t corner) -> std::size_t {
        constexpr std::array<std::string_view, 3> keys{"p1", "p2", "p3"};
        if (has_own) return index_of(element, keys[text_of(element, keys[corner]).empty() ? 0 : corner], count);
        return text_of(object, "pindex").empty() ? 0 : index_of(object, "pindex", count);
    };
    std::string material = values.material;
    if (!values.uvs.empty()) {
        mesh.uv_triangles.resize(mesh.triangles.size());
        const auto first = static_cast<std::uint32_t>(mesh.uvs.size());
        for (std::size_t corner = 0; corner < 3; ++corner) mesh.uvs.push_back(values.uvs[index(corner)]);
        mesh.uv_triangles.push_back({first, first + 1, first + 2});
    } else if (count > 0 && index(0) == index(1) && index(1) == index(2)) {
        material = color_material(values.colors[index(0)]);
    } else if (count > 0) {
        // A colour belongs to a position, so each corner gets one of its own.
        material = color_material(colors::white);
        mesh.colors.resize(mesh.positions.size(), colors::white);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            mesh.positions.push_back(Vec3(mesh.positions[corners[corner]]));
            mesh.colors.push_back(values.colors[index(corner)]);
            corners[corner] = static_cast<std::uint32_t>(mesh.positions.size() - 1);
        }
    }
    if (material != (mesh.parts.empty() ? "" : mesh.parts.back().material)) begin_part(mesh, {}, material);
    mesh.triangles.push_back(corners);
    if (!mesh.uvs.empty()) mesh.uv_triangles.resize(mesh.triangles.size());
}

} // namespace diorama::three_mf
