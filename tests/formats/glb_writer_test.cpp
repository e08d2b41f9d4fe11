#include "formats/model/write/glb_writer.hpp"

#include "formats/image/png.hpp"
#include "formats/json/json_reader.hpp"
#include "formats/model/write/mtl_writer.hpp"
#include "formats/model/write/stl_writer.hpp"
#include "support/errors.hpp"

#include <cstring>

namespace diorama {
namespace {

/// A GLB file taken apart by the specification, without our reader.
class GlbFile {
public:
    explicit GlbFile(const Scene& scene) {
        write_glb(append_to(bytes_), scene);
        REQUIRE(bytes_.starts_with("glTF"));
        REQUIRE(at<std::uint32_t>(8) == bytes_.size());
        json_.emplace(Document{"glb", bytes_.substr(20, at<std::uint32_t>(12))});
    }

    [[nodiscard]] std::vector<JsonView> list(std::string_view name) const { return json_->root().at(name).items(); }
    [[nodiscard]] JsonView entry(std::string_view name, const JsonView& index) const {
        return list(name).at(index_in(index));
    }

    template <class Value>
    [[nodiscard]] Value element(const JsonView& accessor_index, std::size_t index) const {
        const JsonView accessor = entry("accessors", accessor_index);
        const JsonView view = entry("bufferViews", accessor.at("bufferView"));
        const std::size_t stride = view.find("byteStride") ? index_in(view.at("byteStride")) : sizeof(Value);
        const std::size_t inside = accessor.find("byteOffset") ? index_in(accessor.at("byteOffset")) : 0;
        return at<Value>(28 + at<std::uint32_t>(12) + index_in(view.at("byteOffset")) + inside + index * stride);
    }

private:
    static std::size_t index_in(const JsonView& value) { return static_cast<std::size_t>(value.number()); }

    template <class Value>
    [[nodiscard]] Value at(std::size_t offset) const {
        REQUIRE(offset + sizeof(Value) <= bytes_.size());
        Value value{};
        std::memcpy(static_cast<void*>(&value), &bytes_[offset], sizeof value);
        return value;
    }

    std::string bytes_;
    std::optional<JsonDocument> json_;
};

/// A square of one metre, half in each of two materials.
Scene square_at(const Vec3& corner) {
    Scene scene;
    scene.add("square",
              Mesh{.parts = {part_named("leaves"), part_named("plain", 1)},
                   .positions = {corner, corner + Vec3{1, 0, 0}, corner + Vec3{1, 1, 0}, corner + Vec3{0, 1, 0}},
                   .normals = {{0, 0, 2}},
                   .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                   .colors = std::vector(4, Color{255, 188, 0}),
                   .wind = {{0, 0}, {1, 0.5}, {2, 0.5}, {3, 0.5}},
                   .triangles = {{0, 1, 2}, {0, 2, 3}},
                   .normal_triangles = {{0, 0, 0}, {0, 0, 0}}});
    const auto texture = std::make_shared<const std::string>(encode_png(Image::filled(2, 2, Layout::rgba)));
    scene.materials = {{.name = "leaves", .texture = texture, .alpha_cutoff = 0.5, .double_sided = true}};
    return scene;
}

TEST_CASE("a GLB has Y up, a primitive for each material, and all that belongs to a vertex") {
    const GlbFile file(square_at({0, 0, 5}));
    const std::vector<JsonView> primitives = file.list("meshes").at(0).at("primitives").items();
    REQUIRE(primitives.size() == 2);
    const JsonView material = file.entry("materials", primitives[0].at("material"));
    CHECK(material.at("name").text() == "leaves");
    CHECK(material.at("alphaMode").text() == "MASK");
    CHECK(material.at("pbrMetallicRoughness").find("baseColorTexture"));
    CHECK(file.entry("materials", primitives[1].at("material")).at("name").text() == "plain");

    const JsonView attributes = primitives[1].at("attributes");
    const std::size_t last = file.element<std::uint16_t>(primitives[1].at("indices"), 2);
    CHECK(file.element<glm::vec3>(attributes.at("POSITION"), last) == glm::vec3{0, 5, -1});
    CHECK(file.element<glm::vec3>(attributes.at("NORMAL"), last) == glm::vec3{0, 1, 0});
    CHECK(file.element<glm::vec2>(attributes.at("TEXCOORD_0"), last) == glm::vec2{0, 0});
    CHECK(file.element<glm::vec2>(attributes.at("TEXCOORD_1"), last) == glm::vec2{3, 0.5});
    CHECK(file.element<Color>(attributes.at("COLOR_0"), last) == Color{255, 128, 0});
    CHECK(file.entry("accessors", attributes.at("POSITION")).at("min").vec3() == Vec3{0, 5, -1});
}

TEST_CASE("map coordinates keep their precision in a GLB, and are refused in an STL") {
    const Scene scene = square_at({691'000.123, 5'334'000.456, 0});
    const GlbFile file(scene);
    const JsonView attributes = file.list("meshes").at(0).at("primitives").items().at(0).at("attributes");
    const Vec3 corner =
        file.list("nodes").at(0).at("translation").vec3() + Vec3(file.element<glm::vec3>(attributes.at("POSITION"), 0));
    CHECK(glm::distance(corner, Vec3{691'000.123, 0, -5'334'000.456}) < 1e-6);

    const Sink nowhere = [](std::string_view) {};
    CHECK(testing::error_of([&] { return write_stl(nowhere, scene); }) == doctest::Contains("by up to 0.25 so far"));
    CHECK_FALSE(write_stl(nowhere, square_at({5000, 5000, 0})));
}

TEST_CASE("a node without a mesh keeps its place and heading") {
    Scene scene;
    const glm::dmat3 facing_north(Vec3{0, 1, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1});
    scene.nodes.push_back({.name = "gate", .transform = translation({1, 2, 3}) * Transform(facing_north)});
    const GlbFile file(scene);
    const JsonView node = file.list("nodes").at(0);
    CHECK(node.at("translation").vec3() == Vec3{1, 3, -2});
    for (const int axis : {1, 3})
        CHECK(node.at("rotation").items().at(axis).number() == doctest::Approx(std::sqrt(0.5)));
}

TEST_CASE("an MTL names the texture of a cut-out for its colour and its alpha") {
    std::string text;
    write_mtl(append_to(text), square_at({0, 0, 0}).materials, "my tree");
    CHECK(text == "newmtl leaves\nKd 1 1 1\nKs 0 0 0\nNs 10\nillum 1\n"
                  "map_Kd my_tree-leaves.png\nmap_d my_tree-leaves.png\n\n");
}

} // namespace
} // namespace diorama
