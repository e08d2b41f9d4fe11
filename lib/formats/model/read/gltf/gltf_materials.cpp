#include "formats/model/read/gltf/gltf_materials.hpp"

#include "base/maths.hpp"
#include "formats/model/read/mesh_building.hpp"

#include <fmt/format.h>

#include <set>

namespace diorama::gltf {
namespace {

/// Where a material keeps its colour: the two models of reflection name it differently.
struct BaseColor {
    std::vector<double> factor{1, 1, 1, 1};
    std::optional<JsonView> texture;
    bool glows = false;
};

BaseColor reflected_color(const JsonView& material) {
    if (const auto glossy = extension(material, "KHR_materials_pbrSpecularGlossiness"))
        return {numbers_at(*glossy, "diffuseFactor", BaseColor().factor), glossy->find("diffuseTexture")};
    const auto metallic = material.find("pbrMetallicRoughness");
    if (!metallic) return {};
    return {numbers_at(*metallic, "baseColorFactor", BaseColor().factor), metallic->find("baseColorTexture")};
}

/// Scans are often stored as a black surface that gives off their colours.
BaseColor base_color(const JsonView& material) {
    BaseColor color = reflected_color(material);
    std::vector<double> glow = numbers_at(material, "emissiveFactor", {0, 0, 0});
    if (std::max({color.factor[0], color.factor[1], color.factor[2]}) > 0 || std::ranges::max(glow) == 0) return color;
    glow.push_back(color.factor[3]);
    return {std::move(glow), material.find("emissiveTexture"), true};
}

class Textures {
public:
    Textures(File& file, std::vector<std::string>& warnings) : file_(file), warnings_(warnings) {}

    void assign(Material& material, const JsonView& reference) {
        const JsonView texture = file_.item("textures", reference.at("index"));
        std::optional<JsonView> source = texture.find("source");
        if (const auto webp = extension(texture, "EXT_texture_webp"); webp && !source) source = webp->find("source");
        if (!source) return; // it lies in an extension, which has been named
        material.texture = image(file_.index_in("images", *source));
        const auto sampler = texture.find("sampler");
        const auto wrap = [&](std::string_view key) {
            const std::size_t code = sampler ? count_at(file_.item("samplers", *sampler), key) : 0;
            constexpr std::size_t clamp_to_edge = 33071;
            constexpr std::size_t mirrored_repeat = 33648;
            return code == clamp_to_edge ? Wrap::clamp : code == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
        };
        material.wrap = {wrap("wrapS"), wrap("wrapT")};
    }

private:
    std::shared_ptr<const std::string> image(std::size_t index) {
        const auto [entry, is_new] = images_.try_emplace(index);
        if (!is_new) return entry->second;
        const JsonView image = file_.list("images")[index];
        try {
            const auto uri = image.find("uri");
            entry->second = std::make_shared<const std::string>(uri ? file_.read_uri(*uri)
                                                                    : std::string(file_.view(image.at("bufferView"))));
        } catch (const Error& error) {
            warnings_.emplace_back(error.what());
        }
        return entry->second;
    }

    File& file_;
    std::vector<std::string>& warnings_;
    std::map<std::size_t, std::shared_ptr<const std::string>> images_;
};

Material plain_material(const JsonView& entry) {
    const std::string_view mode = text_at(entry, "alphaMode", "OPAQUE");
    const auto sides = entry.find("doubleSided");
    const auto cutoff = entry.find("alphaCutoff");
    Material material{.name = std::string(text_at(entry, "name")),
                      .color = srgb_from_linear(base_color(entry).factor.data(), mode != "OPAQUE"),
                      .double_sided = sides && sides->boolean(),
                      .blends = mode == "BLEND",
                      .unlit = extension(entry, "KHR_materials_unlit") || base_color(entry).glows};
    if (mode == "MASK") material.alpha_cutoff = cutoff ? cutoff->number() : 0.5;
    // Glass is shown as a faint surface.
    const auto glass = extension(entry, "KHR_materials_transmission");
    if (const auto share =
            glass && !glass->find("transmissionTexture") ? glass->find("transmissionFactor") : std::nullopt) {
        material.color.alpha = level_of(material.color.alpha / 255.0 * (1 - 0.7 * share->number()));
        material.blends = true;
    }
    return material;
}

} // namespace

Color srgb_from_linear(const double* values, bool has_alpha) {
    const auto level = [&](int channel) {
        return srgb_level(values[channel] > 0 ? std::min(values[channel], 1.0) : 0);
    };
    return {level(0), level(1), level(2), level_of(has_alpha ? values[3] : 1)};
}

std::vector<Material> read_materials(File& file, bool with_textures, std::vector<std::string>& warnings) {
    Textures textures(file, warnings);
    std::vector<Material> materials;
    std::set<std::string> names{""};
    for (const JsonView& entry : file.list("materials")) {
        Material material = plain_material(entry);
        while (!names.insert(material.name).second) material.name += fmt::format("#{}", materials.size());
        if (const auto texture = base_color(entry).texture; texture && with_textures)
            textures.assign(material, *texture);
        materials.push_back(std::move(material));
    }
    return materials;
}

std::optional<UvMapping> uv_mapping(const JsonView& material) {
    const std::optional<JsonView> texture = base_color(material).texture;
    if (!texture) return std::nullopt;
    UvMapping mapping{count_at(*texture, "texCoord")};
    glm::dmat3x2& matrix = mapping.transform;
    if (const auto change = extension(*texture, "KHR_texture_transform")) {
        const std::vector<double> offset = numbers_at(*change, "offset", {0, 0});
        const std::vector<double> scale = numbers_at(*change, "scale", {1, 1});
        const auto rotation = change->find("rotation");
        const auto [sin, cos] = maths::sin_cos(rotation ? rotation->number() : 0);
        matrix = {Vec2(cos, -sin) * scale[0], Vec2(sin, cos) * scale[1], Vec2(offset[0], offset[1])};
        mapping.set = count_at(*change, "texCoord", mapping.set);
    }
    for (int column = 0; column < 3; ++column) matrix[column].y = (column == 2 ? 1 : 0) - matrix[column].y;
    return mapping;
}

} // namespace diorama::gltf
