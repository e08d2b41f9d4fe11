#include "formats/model/read/model_reader.hpp"

#include "formats/model/read/3mf/3mf_reader.hpp"
#include "formats/model/read/gltf/gltf_reader.hpp"
#include "formats/model/read/model_text.hpp"
#include "formats/model/read/obj/obj_reader.hpp"
#include "formats/model/read/ply/ply_reader.hpp"
#include "formats/model/read/stl_reader.hpp"
#include "formats/zip_archive.hpp"
#include "geometry/box.hpp"

namespace diorama {
namespace {

/// A binary STL may begin with any words, "solid" included, but its count and spare bytes soon bring a zero byte.
constexpr std::size_t telling_bytes = 1024;

/// The first word, whatever the encoding: zero bytes and byte-order marks are passed over.
std::string first_word(std::string_view head) {
    std::string word;
    for (const char letter : head) {
        const auto code = static_cast<unsigned char>(letter);
        if (code == 0 || code >= 0x80) continue;
        if (code > ' ') word += letter;
        if (code <= ' ' && !word.empty()) break;
    }
    return lower_case(word);
}

Scene read_any(Input input, const ModelOptions& options) {
    const std::string_view head = input.peek(telling_bytes);
    if (head.empty()) throw Error("the file is empty");
    const std::string word = first_word(head);
    const bool is_utf16 = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
    const bool is_text = is_utf16 || head.find('\0') == std::string_view::npos;
    if (is_zip(head)) return read_3mf(input.read_all(), options);
    if (is_text ? word.starts_with('{') : head.starts_with("glTF") && head.substr(5).starts_with('\0'))
        return read_gltf(input.read_all(), options);
    if (word == "ply") return read_ply(input.read_all(), options);
    if (!is_text) return read_binary_stl(std::move(input));
    if (word.starts_with("solid") || word == "facet") return read_text_stl(std::move(input));
    return read_obj(std::move(input), options);
}

/// Where no mesh has an element, makes every vertex a point.
void make_point_cloud(Scene& scene) {
    const auto has_elements = [](const SceneMesh& mesh) { return index_count(std::get<Mesh>(mesh)) > 0; };
    if (std::ranges::any_of(scene.meshes, has_elements)) return;
    for (SceneMesh& entry : scene.meshes) {
        Mesh& mesh = std::get<Mesh>(entry);
        for (std::uint32_t index = 0; index < mesh.positions.size(); ++index)
            if (is_usable(mesh.positions[index])) mesh.points.push_back(index);
    }
}

/// A small file can place a large mesh many times over.
void check_size(const Scene& scene) {
    double vertices = 0;
    double indices = 0;
    for (const Node& node : scene.nodes) {
        if (!node.mesh) continue;
        const Mesh& mesh = std::get<Mesh>(scene.meshes[*node.mesh]);
        vertices += static_cast<double>(mesh.positions.size());
        indices += static_cast<double>(index_count(mesh));
    }
    if (indices == 0) throw Error("it holds no vertices", std::string(give_a_model));
    limits::model_vertices.enforce(vertices);
    limits::model_indices.enforce(indices);
}

/// Throws Error for a node that puts its mesh beyond the range of positions.
void check_places(const Scene& scene) {
    std::vector<std::optional<Box3>> bounds(scene.meshes.size());
    for (const Node& node : scene.nodes) {
        if (!node.mesh || node.transform == Transform(1)) continue;
        std::optional<Box3>& box = bounds[*node.mesh];
        if (!box) {
            const Mesh& mesh = std::get<Mesh>(scene.meshes[*node.mesh]);
            for_each_index(mesh,
                           [&mesh, &used = box.emplace()](std::uint32_t index) { used.add(mesh.positions[index]); });
        }
        for (int corner = 0; corner < 8 && !box->empty(); ++corner) {
            const Vec3 point = glm::mix(box->low, box->high, glm::bvec3(corner & 1, corner & 2, corner & 4));
            if (!is_usable(transformed(node.transform, point)))
                throw Error("the transform of " + in_quotes(node.name) + " puts it out of range");
        }
    }
}

} // namespace

Scene read_model(Input input, const ModelOptions& options) {
    return about_file(std::string(input.name()), [&] {
        Scene scene = read_any(std::move(input), options);
        make_point_cloud(scene);
        check_size(scene);
        check_places(scene);
        return scene;
    });
}

} // namespace diorama
