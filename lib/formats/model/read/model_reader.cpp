#include "formats/model/read/model_reader.hpp"

#include "formats/model/read/model_text.hpp"
#include "formats/model/read/obj/obj_reader.hpp"
#include "formats/model/read/ply/ply_reader.hpp"
#include "formats/model/read/stl_reader.hpp"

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
    if (word == "ply") return read_ply(input.read_all(), options);
    if (!is_utf16 && head.find('\0') != std::string_view::npos) return read_binary_stl(std::move(input));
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

} // namespace

Scene read_model(Input input, const ModelOptions& options) {
    return about_file(std::string(input.name()), [&] {
        Scene scene = read_any(std::move(input), options);
        make_point_cloud(scene);
        check_size(scene);
        return scene;
    });
}

} // namespace diorama
