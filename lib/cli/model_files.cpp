#include "cli/model_files.hpp"

#include "base/text/text.hpp"
#include "formats/image/decode.hpp"
#include "formats/image/jpeg.hpp"
#include "formats/image/png.hpp"
#include "formats/image/png_reader.hpp"
#include "formats/model/write/glb_writer.hpp"
#include "formats/model/write/mtl_writer.hpp"
#include "formats/model/write/stl_writer.hpp"

#include <filesystem>

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;

/// Engines read PNG and JPEG, so any other image becomes a PNG. Decoding also finds a damaged file.
std::string read_texture(Job& job, const std::string& path) {
    Document file = job.read(path);
    const Image image = decode_image(file);
    return is_png(file.bytes) || is_jpeg(file.bytes) ? std::move(file.bytes) : encode_png(image);
}

/// `path` as the file `from` names it. For stdout, that is from the working folder.
std::string path_seen_from(const std::string& from, const std::string& path) {
    const fs::path folder = fs::absolute(from.starts_with("/dev/") ? "-" : from).lexically_normal().parent_path();
    return fs::absolute(path).lexically_normal().lexically_relative(folder);
}

} // namespace

void ModelFiles::declare_options(Command& command, const std::vector<std::string>& materials) {
    const auto parse_texture = [materials](std::string_view word) {
        const std::string_view part = take_until(word, '=');
        if (word.empty()) throw Error("it needs a part and a file", "write it as " + materials.front() + "=FILE");
        return TextureChoice{.material = materials[index_among(part, materials)], .path = std::string(word)};
    };
    command.option("--up AXIS", up_, up_axis(), "The axis that points up in an OBJ");
    command.side_output("--mtl FILE", mtl_, {Format::mtl}, "Also write the materials of an OBJ, with their textures");
    command.option("--texture PART=FILE", textures_, Kind<TextureChoice>{parse_texture},
                   "An image in place of the built-in texture of one part: " + join(materials, ", "));
}

bool ModelFiles::keeps_materials(Format format) const {
    return format == Format::glb || (format == Format::obj && mtl_);
}

std::optional<Image> ModelFiles::take_texture(Job& job, std::string_view material) {
    std::optional<Image> image;
    for (TextureChoice& choice : textures_) {
        if (choice.material != material) continue;
        choice.is_taken = true;
        image = decode_image(job.read(choice.path));
    }
    return image;
}

void ModelFiles::replace_texture(Job& job, Material& material) {
    for (TextureChoice& choice : textures_) {
        if (choice.is_taken) continue;
        if (material.name != choice.material && !material.name.starts_with(choice.material + '-')) continue;
        if (!choice.file) choice.file = std::make_shared<const std::string>(read_texture(job, choice.path));
        material.texture = choice.file;
        material.color = colors::white;
    }
}

void ModelFiles::write(Job& job, const Destination& destination, const Sink& sink, Scene scene,
                       const ObjDecimals& decimals) {
    if (keeps_materials(destination.format))
        for (Material& material : scene.materials) replace_texture(job, material);

    if (destination.format == Format::glb) return write_glb(sink, scene);
    if (destination.format == Format::stl) {
        const std::string name = destination.path == "-" ? "stdout" : destination.path;
        if (const auto warning = about_file(name, [&] { return write_stl(sink, scene); })) job.warn(*warning);
        return;
    }
    write_obj(sink, scene, {up_, decimals, mtl_ ? path_seen_from(destination.path, mtl_->path) : ""});
    if (!obj_materials_) obj_materials_.emplace();
    for (Material& material : scene.materials) obj_materials_->try_emplace(material.name, material);
}

void ModelFiles::finish(Job& job) {
    for (const TextureChoice& choice : textures_) {
        if (!choice.file && !choice.is_taken)
            job.warn(describe({}, "--texture " + choice.material + " does nothing, since no output has that material",
                              "the model needs that part, and must be a GLB or an OBJ with --mtl"));
    }
    if (!mtl_) return;
    if (!obj_materials_) throw Error("--mtl: no OBJ is written", "a GLB holds its own materials, and an STL has none");

    const fs::path path = mtl_->path;
    const std::string stem = path.stem();
    std::vector<Material> materials;
    for (const auto& [name, material] : *obj_materials_) {
        materials.push_back(material);
        if (material.texture)
            job.create({.path = path.parent_path() / texture_file_name(stem, material)})(*material.texture);
    }
    write_mtl(job.create(*mtl_), materials, stem);
}

} // namespace diorama::cli
