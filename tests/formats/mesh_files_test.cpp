#include "formats/course_file.hpp"
#include "formats/model/write/obj_writer.hpp"
#include "formats/model/write/stl_writer.hpp"
#include "support/errors.hpp"

#include <cstring>

namespace diorama {
namespace {

using doctest::Contains;

const Mesh flag{
    .parts = {part_named("my #1\nflag")}, .positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 3}}, .triangles = {{0, 1, 2}}};

Scene scene_of(const std::vector<Mesh>& meshes) {
    Scene scene;
    for (const Mesh& mesh : meshes) scene.add("", mesh);
    return scene;
}

TEST_CASE("an OBJ has Y up, safe names, and indices that go on from mesh to mesh") {
    Mesh shaded = flag;
    shaded.parts = {part_named("shaded")};
    shaded.normals = {{0, 0, 1}};
    shaded.uvs = {{0, 0}, {1, 0}, {0, 1}};
    shaded.normal_triangles = {{0, 0, 0}};
    shaded.lines = {{0, 2}};
    std::string text;
    write_obj(append_to(text), scene_of({flag, shaded}), {.decimals = {0, 0, 0}});
    CHECK(text == "v 0 0 0\nv 1 0 0\nv 0 3 -2\ng my__1_flag\nusemtl my__1_flag\nf 1 2 3\n"
                  "v 0 0 0\nv 1 0 0\nv 0 3 -2\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 1 0\n"
                  "g shaded\nusemtl shaded\nf 4/1/1 5/2/1 6/3/1\nl 4 6\n");
}

TEST_CASE("an OBJ of many pieces keeps its order") {
    Mesh strip;
    std::string vertices;
    std::string faces;
    for (std::uint32_t i = 0; i < 10'000; ++i) {
        strip.positions.emplace_back(i, 0, 0);
        vertices += "v " + std::to_string(i) + " 0 0\n";
        if (i < 2) continue;
        strip.triangles.push_back({i - 2, i - 1, i});
        faces += "f " + std::to_string(i - 1) + " " + std::to_string(i) + " " + std::to_string(i + 1) + "\n";
    }
    std::string text;
    write_obj(append_to(text), scene_of({strip}), {.up = UpAxis::z, .decimals = {.position = 0}});
    CHECK((text == vertices + faces));
}

TEST_CASE("an STL counts all its meshes, and has Z up") {
    std::string bytes;
    write_stl(append_to(bytes), scene_of({flag, flag}));
    REQUIRE(bytes.size() == 84 + 2 * 50);
    CHECK(bytes[80] == 2);
    CHECK_FALSE(bytes.starts_with("solid"));
    std::array<float, 12> facet{};
    std::memcpy(facet.data(), &bytes[84 + 50], sizeof facet);
    CHECK(facet[1] == doctest::Approx(-3 / std::sqrt(13)));
    CHECK(facet[11] == 3);
}

TEST_CASE("a course is written one row a line, and read back whole") {
    const Course course{.image_size = Vec2{100, 80},
                        .closed = true,
                        .rows = {{{1.004, 2}, 1, 0}, {{3, 4}, std::nullopt, 0.1}, {{5.5, 6}}},
                        .widths = {3, 3.5, 4}};
    std::string text;
    write_course(append_to(text), course);
    CHECK(text.find("\n    [1, 2, 1, 0],\n    [3, 4, null, 0.1],\n    [5.5, 6]\n") != std::string::npos);
    std::string again;
    write_course(append_to(again), parse_course({"course", text}));
    CHECK(again == text);

    std::string table;
    write_course(append_to(table), course, Format::csv);
    CHECK(table == "x_px,y_px,z,delta,width_px,closed\n1,2,1,0,3,1\n3,4,,0.1,3.5,1\n5.5,6,,,4,1\n");
}

TEST_CASE("a faulty course is refused by its entry") {
    const auto refusal = [](const std::string& text) {
        return testing::error_of([&] { return parse_course({"course", text}); });
    };
    CHECK(refusal(R"({"points": [[1, 2], [3]]})") == Contains("course: points[1]"));
    CHECK(refusal(R"({"points": [[1, 2], [3, 4]], "widths": [1, 0]})") == Contains("widths[1]"));
    CHECK(refusal(R"({"points": [[1, 2], [3, 4]], "widths": [1]})") == Contains("1 widths for 2 points"));
    CHECK(refusal(R"({"points": [[1, 2]], "close": true})") == Contains("'closed'"));
    CHECK(refusal(R"({"points": [[1, 2]], "author": "me"})") == "no error");
}

} // namespace
} // namespace diorama
