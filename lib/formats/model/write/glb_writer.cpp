// The format: https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html
#include "formats/model/write/glb_writer.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "formats/image/jpeg.hpp"
#include "formats/model/write/primitives.hpp"

#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <map>

namespace diorama {
namespace {

using Value = nlohmann::ordered_json;
using Primitive = Primitives::Primitive;

constexpr Limit glb_bytes{"bytes in a GLB file", 0xffff'ffff};

/// The numbers that glTF takes from OpenGL.
namespace gl {
constexpr int lines = 1;
constexpr int unsigned_byte = 5121;
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single = 5126;
constexpr int linear = 9729;
constexpr int linear_mipmap_linear = 9987;
constexpr int array_buffer = 34962;
constexpr int element_array_buffer = 34963;
} // namespace gl

std::size_t padding_after(std::size_t bytes) {
    return (4 - bytes % 4) % 4;
}

template <class Vec>
Value numbers_of(const Vec& vector) {
    Value numbers = Value::array();
    for (int axis = 0; axis < Vec::length(); ++axis) numbers.push_back(vector[axis] + 0.0);
    return numbers;
}

/// The JSON of the file, and the list of what its buffer will hold.
class Contents {
public:
    explicit Contents(const Scene& scene) : scene_(scene) {
        json_["asset"] = {{"version", "2.0"}, {"generator", "diorama"}};
        json_["scene"] = 0;
        json_["scenes"] = Value::array({Value::object()});
        for (const Node& node : scene.nodes) {
            const std::size_t index = add("nodes", describe_node(node));
            json_["scenes"][0]["nodes"].push_back(index);
        }
        if (buffer_bytes_ > 0) add("buffers", {{"byteLength", buffer_bytes_}});
    }

    void write(const Sink& sink) const {
        std::string text = json_.dump();
        text.append(padding_after(text.size()), ' ');
        const std::size_t total = 20 + text.size() + (buffer_bytes_ > 0 ? 8 + buffer_bytes_ : 0);
        glb_bytes.enforce(static_cast<double>(total), "make fewer triangles, or write OBJ");
        const auto word = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
        TextBuffer head;
        head.put("glTF").binary(word(2)).binary(word(total)).binary(word(text.size())).put("JSON").put(text);
        if (buffer_bytes_ > 0) head.binary(word(buffer_bytes_)).put({"BIN\0", 4});
        head.flush(sink);
        ordered_map(
            blocks_.size(), [&](std::size_t index) { return blocks_[index](); },
            [&](const TextBuffer& bytes) { sink(bytes.view()); });
    }

private:
    struct WrittenMesh {
        std::unique_ptr<Primitives> primitives;
        std::optional<std::size_t> index; ///< Nothing for an empty mesh, which glTF does not allow.
    };

    std::size_t add(const char* list, Value item) {
        json_[list].push_back(std::move(item));
        return json_[list].size() - 1;
    }

    /// Makes a view of the `bytes` in the blocks that were added since the last view.
    std::size_t end_view(std::size_t bytes, Value view = Value::object()) {
        view.update({{"buffer", 0}, {"byteOffset", buffer_bytes_}, {"byteLength", bytes}});
        buffer_bytes_ += bytes + padding_after(bytes);
        if (padding_after(bytes) > 0) add_block(std::string_view("\0\0\0", padding_after(bytes)));
        return add("bufferViews", std::move(view));
    }

    void add_block(std::string_view bytes) {
        blocks_.emplace_back([bytes] { return std::move(TextBuffer().put(bytes)); });
    }

    Value describe_node(const Node& node) {
        Value value = Value::object();
        if (!node.name.empty()) value["name"] = printable(node.name);
        Transform transform = turn_upright(scene_.up, UpAxis::y) * node.transform * turn_upright(UpAxis::y, scene_.up);
        if (node.mesh) {
            const WrittenMesh& mesh = mesh_at(*node.mesh);
            if (mesh.index) value["mesh"] = *mesh.index;
            transform = transform * translation(mesh.primitives->origin());
        }
        glm::dmat3 axes(transform);
        Vec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
        if (glm::determinant(axes) < 0) scale.x = -scale.x;
        for (int axis = 0; axis < 3; ++axis) axes[axis] /= scale[axis];
        const glm::dquat turn = glm::normalize(glm::quat_cast(axes));

        if (Vec3(transform[3]) != Vec3(0)) value["translation"] = numbers_of(Vec3(transform[3]));
        if (axes != glm::dmat3(1)) value["rotation"] = numbers_of(glm::dvec4(turn.x, turn.y, turn.z, turn.w));
        if (glm::vec3(scale) != glm::vec3(1)) value["scale"] = numbers_of(scale);
        return value;
    }

    const WrittenMesh& mesh_at(std::size_t index) {
        WrittenMesh& mesh = meshes_[index];
        if (mesh.primitives) return mesh;
        mesh.primitives = std::make_unique<Primitives>(stream_of(scene_.meshes.at(index)), scene_.up);
        Value list = Value::array();
        for (const Primitive& primitive : mesh.primitives->all())
            list.push_back(describe_primitive(*mesh.primitives, primitive));
        if (!list.empty()) mesh.index = add("meshes", {{"primitives", std::move(list)}});
        return mesh;
    }

    Value describe_primitive(const Primitives& mesh, const Primitive& primitive) {
        Value value = {{"attributes", add_vertices(mesh, primitive)}};
        for (const Primitives::Batch& batch : primitive.batches)
            blocks_.emplace_back([&primitive, &batch] { return Primitives::index_data(primitive, batch); });
        const std::size_t view =
            end_view(primitive.index_count * primitive.index_bytes(), {{"target", gl::element_array_buffer}});
        value["indices"] =
            add("accessors", {{"bufferView", view},
                              {"componentType", primitive.index_bytes() == 2 ? gl::unsigned_short : gl::unsigned_int},
                              {"count", primitive.index_count},
                              {"type", "SCALAR"}});
        if (primitive.is_lines) value["mode"] = gl::lines;
        if (!primitive.material.empty()) value["material"] = material_for(primitive);
        return value;
    }

    Value add_vertices(const Primitives& mesh, const Primitive& primitive) {
        for (const Primitives::Batch& batch : primitive.batches)
            blocks_.emplace_back([&mesh, &primitive, &batch] { return mesh.vertex_data(primitive, batch); });
        const std::size_t view = end_view(primitive.vertex_count * primitive.vertex_bytes(),
                                          {{"byteStride", primitive.vertex_bytes()}, {"target", gl::array_buffer}});
        Value attributes;
        std::size_t offset = 0;
        const auto add_attribute = [&](const char* name, std::size_t numbers, Value accessor = Value::object()) {
            accessor.update({{"bufferView", view},
                             {"byteOffset", offset},
                             {"componentType", accessor.contains("normalized") ? gl::unsigned_byte : gl::single},
                             {"count", primitive.vertex_count},
                             {"type", "VEC" + std::to_string(numbers)}});
            attributes[name] = add("accessors", std::move(accessor));
            offset += numbers * sizeof(float);
        };
        add_attribute("POSITION", 3,
                      {{"min", numbers_of(primitive.bounds.low)}, {"max", numbers_of(primitive.bounds.high)}});
        if (primitive.has_normals) add_attribute("NORMAL", 3);
        if (primitive.has_uvs) add_attribute("TEXCOORD_0", 2);
        if (primitive.has_wind) add_attribute("TEXCOORD_1", 2);
        if (primitive.has_colors) add_attribute("COLOR_0", 4, {{"normalized", true}});
        return attributes;
    }

    std::size_t material_for(const Primitive& primitive) {
        const auto [entry, is_new] = materials_.try_emplace({primitive.material, primitive.has_uvs});
        if (!is_new) return entry->second;
        const auto known = std::ranges::find(scene_.materials, primitive.material, &Material::name);
        const Material material = known != scene_.materials.end() ? *known : Material{.name = primitive.material};

        const Color color = material.color;
        Value surface = {
            {"baseColorFactor",
             {linear_light(color.red), linear_light(color.green), linear_light(color.blue), color.alpha / 255.0}},
            {"metallicFactor", 0},
            {"roughnessFactor", material.roughness}};
        if (material.texture && primitive.has_uvs)
            surface["baseColorTexture"] = {{"index", texture_for(*material.texture)}};
        Value value = {{"name", printable(material.name)}, {"pbrMetallicRoughness", std::move(surface)}};
        if (material.alpha_cutoff)
            value.update({{"alphaMode", "MASK"}, {"alphaCutoff", *material.alpha_cutoff}});
        else if (color.alpha != 255)
            value["alphaMode"] = "BLEND";
        if (material.double_sided) value["doubleSided"] = true;
        return entry->second = add("materials", std::move(value));
    }

    std::size_t texture_for(const std::string& file) {
        const auto [entry, is_new] = textures_.try_emplace(&file);
        if (!is_new) return entry->second;
        if (textures_.size() == 1)
            add("samplers", {{"magFilter", gl::linear}, {"minFilter", gl::linear_mipmap_linear}});
        add_block(file);
        const std::size_t image = add("images", {{"bufferView", end_view(file.size())},
                                                 {"mimeType", is_jpeg(file) ? "image/jpeg" : "image/png"}});
        return entry->second = add("textures", {{"sampler", 0}, {"source", image}});
    }

    const Scene& scene_;
    Value json_;
    std::vector<std::function<TextBuffer()>> blocks_;
    std::size_t buffer_bytes_ = 0;
    std::map<std::size_t, WrittenMesh> meshes_;
    std::map<std::pair<std::string, bool>, std::size_t> materials_; ///< A texture needs UVs.
    std::map<const std::string*, std::size_t> textures_;
};

} // namespace

void write_glb(const Sink& sink, const Scene& scene) {
    Contents(scene).write(sink);
}

} // namespace diorama
