#include "wire/model/materials.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "formats/image/decode.hpp"

#include <atomic>
#include <map>

namespace diorama::wire {
namespace {

constexpr Limit texture_pixels{"pixels in the textures of a model", 500'000'000};

/// Materials that agree in this share a texture.
auto texture_key(const Material& material) {
    const double cutoff = material.alpha_cutoff.value_or(-1);
    return std::tuple(material.texture.get(), material.opacity_texture.get(), material.wrap, material.blends, cutoff,
                      material.alpha_cutoff ? material.color.alpha : 0);
}

/// Gives `image` the alpha of `mask`, or its brightness if it has no alpha.
void take_alpha(Image& image, const Image& mask) {
    const std::size_t channel = has_transparency(mask) ? 3 : 1;
    for (std::int64_t y = 0; y < image.height; ++y) {
        const std::uint8_t* const from = mask.row(static_cast<int>(y * mask.height / image.height));
        std::uint8_t* const to = image.row(static_cast<int>(y));
        for (std::int64_t x = 0; x < image.width; ++x)
            to[4 * x + 3] = from[4 * (x * mask.width / image.width) + channel];
    }
}

/// The images of a material as one, with the alpha that counts. That of a cut-out is all or nothing, so that in a
/// mipmap it is the share that is covered.
Image image_of(const Material& material) {
    const auto decode = [](const std::string& bytes) { return to_rgba(decode_image({"", bytes})); };
    const Image mask = material.opacity_texture ? decode(*material.opacity_texture) : Image();
    Image image =
        material.texture ? decode(*material.texture) : Image::filled(mask.width, mask.height, Layout::rgba, 255);
    if (material.opacity_texture) take_alpha(image, mask);
    if (material.blends && !material.alpha_cutoff) return image;
    // Some programs leave the alpha of an opaque image at 0.
    bool has_alpha = false;
    for (std::size_t at = 3; at < image.bytes.size() && !has_alpha; at += 4) has_alpha = image.bytes[at] > 0;
    const double least = material.alpha_cutoff.value_or(0) * 255 * 255 / std::max<int>(material.color.alpha, 1);
    const int least_level = has_alpha ? static_cast<int>(std::ceil(std::clamp(least, 0.0, 256.0))) : 0;
    for (std::size_t at = 3; at < image.bytes.size(); at += 4)
        image.bytes[at] = image.bytes[at] >= least_level ? 255 : 0;
    return image;
}

FaceMaterial face_material(const Material& material, std::shared_ptr<const Texture> texture) {
    FaceMaterial face{.color = material.color, .texture = std::move(texture), .unlit = material.unlit};
    const bool has_holes = face.texture && !face.texture->is_opaque();
    const bool is_clear = material.color.alpha < 255 * material.alpha_cutoff.value_or(0);
    if (!material.blends) face.color.alpha = is_clear ? 0 : 255;
    if (face.color.alpha < 255 || (material.blends && (has_holes || !face.texture)))
        face.opacity = Opacity::blended;
    else if (has_holes)
        face.opacity = Opacity::cut_out;
    return face;
}

} // namespace

std::vector<FaceMaterial> load_materials(std::span<const Material> materials, std::vector<std::string>& warnings) {
    struct Load {
        const Material* material = nullptr;
        std::shared_ptr<const Texture> texture;
        std::string fault;
    };
    std::vector<Load> loads;
    std::map<decltype(texture_key({})), std::size_t> numbers;
    for (const Material& material : materials)
        if (numbers.try_emplace(texture_key(material), loads.size()).second) loads.push_back({&material});

    std::atomic<std::uint64_t> pixels = 0;
    parallel_for(loads.size(), 1, [&](std::size_t index, std::size_t) {
        Load& load = loads[index];
        if ((!load.material->texture && !load.material->opacity_texture) || pixels > texture_pixels.most) return;
        try {
            const Image image = image_of(*load.material);
            pixels += image.bytes.size() / 4;
            if (pixels <= texture_pixels.most)
                load.texture = std::make_shared<const Texture>(image, load.material->wrap);
        } catch (const Error& error) {
            load.fault = error.what();
        }
    });
    texture_pixels.enforce(static_cast<double>(pixels), "scale them down");
    for (const Load& load : loads)
        if (!load.fault.empty())
            warnings.push_back("the texture of " + in_quotes(load.material->name) + " is left out: " + load.fault);

    std::vector<FaceMaterial> loaded;
    loaded.reserve(materials.size());
    for (const Material& material : materials)
        loaded.push_back(face_material(material, loads[numbers.at(texture_key(material))].texture));
    return loaded;
}

} // namespace diorama::wire
