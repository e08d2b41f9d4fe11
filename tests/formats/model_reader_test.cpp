#include "formats/model/read/model_reader.hpp"

#include "base/text/text_buffer.hpp"
#include "support/errors.hpp"

#include <algorithm>

using namespace diorama;
using doctest::Contains;
using Indices = std::vector<std::uint32_t>;

namespace {

const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 2.5 0\n";
const std::string facet =
    "facet normal nan 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2.5 0\nendloop\nendfacet\n";
const std::string ply_elements = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
                                 "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
const std::string text_ply = "ply\nformat ascii 1.0\n" + ply_elements + "0 0 0\n1 0 0\n0 2.5 0\n";

Model read(const std::string& bytes) {
    return read_model(Input(Document{"model", bytes}));
}

doctest::String refusal(const std::string& bytes) {
    return testing::error_of([&] { return read(bytes); });
}

bool is_the_triangle(const Model& model) {
    return model.positions == std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 2.5, 0}} &&
           model.corners == Indices{0, 1, 2} && model.face_ends == Indices{3} && model.warnings.empty();
}

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers, bool big_endian = false) {
    std::string bytes;
    for (const Number number : numbers) {
        bytes += TextBuffer().binary(number).view();
        if (big_endian) std::reverse(bytes.end() - sizeof number, bytes.end());
    }
    return bytes;
}

std::string binary_stl(std::uint32_t count) {
    return "solid" + std::string(75, ' ') + bytes_of({count}) +
           bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2.5, 0}) + "  ";
}

std::string utf16(const std::string& text) {
    std::string bytes = "\xFE\xFF";
    for (const char letter : text) bytes += {'\0', letter};
    return bytes;
}

} // namespace

TEST_CASE("OBJ is read in every way that exporters write it") {
    for (const std::string& text :
         {corners + "f 1 2 3", corners + "f 1/7 2//9 3/1/1 # a comment\n", corners + "f -3/-1/ -2// -1\n",
          corners + "f 1 \\\n 2\\\n3\n", "f 1 2 3\n" + corners, utf16(corners + "f 1 2 3\n"),
          "g f 4\nvt 1 1\nvn 0 0 1\n# C:\\models\\\n" + corners + "usemtl\nf 1 2 3\n",
          std::string("\xEF\xBB\xBFv 0. -0 1e-320 1\r\n\tv +1 0 0 .5 nan 1\r\nV 0 .25e+001 0\r\nF 1 2 3\r\n"),
          std::string("v 0,0 0,0 0,0\nv 1,0 0,0 0,0\nv 0,0 2,5 0,0\nf 1 2 3\n")}) {
        CAPTURE(text);
        CHECK(is_the_triangle(read(text)));
    }
}

TEST_CASE("lines, points, and faces of too few corners are kept as what they are") {
    const Model model = read(corners + "l 1/1 2 3\np 3 1\nf 3 1\nf 2\n");
    CHECK(model.lines == std::vector<MeshLine>{{0, 1}, {1, 2}, {2, 0}});
    CHECK(model.points == Indices{2, 0, 1});
    CHECK(model.face_ends.empty());
    CHECK(read(corners).points == Indices{0, 1, 2});
}

TEST_CASE("negative indices, continuations and line numbers hold across the blocks of a large OBJ") {
    constexpr std::uint32_t count = 40'000;
    std::string text = corners;
    for (std::uint32_t index = 0; index < count; ++index) text += "v 1 2 3\nf -1 \\\n -3 \\\n 1\n";
    Indices expected;
    for (std::uint32_t index = 0; index < count; ++index) expected.insert(expected.end(), {index + 3, index + 1, 0});
    CHECK(read(text).corners == expected);
    CHECK(refusal(text + "f 1 2 -40004\n") == Contains("model:160004: there is no vertex -40004"));
}

TEST_CASE("a fault in an OBJ names its line") {
    CHECK(refusal(corners + "f 1 2 4000000000\n") == Contains("model:4: there is no vertex 4000000000"));
    CHECK(refusal(corners + "f 0 1 2\n") == Contains("model:4: there is no vertex 0"));
    CHECK(refusal(corners + "f 1 2 3.5\n") == Contains("model:4: '3.5' is not a vertex number"));
    CHECK(refusal(corners + "v 1 3.1+e2 0\nl 1 4\n") == Contains("model:4: '3.1+e2' is not a coordinate"));
    CHECK(refusal("v 1 2\n") == Contains("model:1: the line ends"));
    CHECK(refusal("") == Contains("empty"));
    CHECK(refusal("Dear reader,\n") == Contains("no vertices"));
}

TEST_CASE("a bad vertex that nothing uses is left out with a warning") {
    const Model cloud = read(corners + "v 1e308 0 0\nv nan nan nan\n");
    CHECK(cloud.points == Indices{0, 1, 2});
    REQUIRE(cloud.warnings.size() == 1);
    CHECK(cloud.warnings[0].starts_with("model:4: "));
}

TEST_CASE("STL is told from its content, and has Z up") {
    std::string one_line = "solid a " + facet + "endsolid a";
    std::ranges::replace(one_line, '\n', ' ');
    for (const std::string& bytes : {"solid a vertex\n" + facet + "endsolid\nSOLID none\nENDSOLID\n", one_line,
                                     utf16("solid\n" + facet), binary_stl(1), binary_stl(0), binary_stl(1) + "\n"}) {
        CHECK(is_the_triangle(read(bytes)));
        CHECK(read(bytes).up == UpAxis::z);
    }
    CHECK(refusal(binary_stl(2)) == Contains("counts 2 triangles and holds 1"));
    CHECK(refusal("solid\n" + facet + "facet\nouter loop\nvertex 1 1 1\n") ==
          Contains("model:11: the file ends inside a facet"));
}

TEST_CASE("PLY is read as text and in both byte orders") {
    CHECK(is_the_triangle(read(text_ply + "3 0 1 2 255 0 0")));
    CHECK(is_the_triangle(read(utf16(text_ply + "\n3 0 1 2\n"))));
    for (const bool big : {false, true}) {
        const std::string head =
            std::string("ply\r\nformat binary_") + (big ? "big" : "little") + "_endian 1.0\r\nMade by hand\r\n";
        const std::string file =
            head + ply_elements + bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2.5, 0}, big) + "\3" + bytes_of({0, 1, 2}, big);
        CHECK(is_the_triangle(read(file)));
        CHECK(refusal(file.substr(0, file.size() - 1)) == Contains("face 0: the file ends"));
    }
    CHECK(refusal(text_ply + "3 0 1 3\n") == Contains("model:13: face 0: there is no vertex 3"));
}

TEST_CASE("PLY data may begin with a line feed, and hold strips, edges and properties of its own") {
    const Model model = read(
        "ply\nformat binary_little_endian 1.0\nelement vertex 4\nproperty uchar x\nproperty list uchar uchar extra\n"
        "property uchar y\nelement tristrips 1\nproperty list uchar char vertex_indices\n"
        "element edge 1\nproperty uchar vertex1\nproperty uchar vertex2\nend_header\n" +
        bytes_of<std::int8_t>({10, 1, 9, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 6, 0, 1, 2, 3, -1, 0, 3, 0}));
    CHECK(model.positions[0] == glm::vec3(10, 0, 0));
    CHECK(model.corners == Indices{0, 1, 2, 1, 2, 3});
    CHECK(model.lines == std::vector<MeshLine>{{3, 0}});
}

TEST_CASE("a PLY header cannot make the reader spend what the file does not hold") {
    const std::string rest = "\nproperty float x\nproperty float y\nend_header\n0 0\n";
    CHECK(refusal("ply\nformat ascii 1.0\nelement vertex 200000000" + rest) == Contains("the file ends"));
    CHECK(refusal("ply\nformat ascii 1.0\nelement vertex 9000000000" + rest) == Contains("vertices in a model"));
}
