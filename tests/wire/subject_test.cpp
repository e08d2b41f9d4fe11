#include "subjects.hpp"

#include "formats/image/png.hpp"
#include "support/errors.hpp"
#include "wire/output/palette.hpp"
#include "wire/shading/shade.hpp"

using namespace diorama;
using namespace diorama::wire;
using namespace diorama::wire::testing;
using doctest::Approx;

namespace {

double edge_length(const Subject& subject, const Layer& layer) {
    double length = 0;
    for (const auto& [from, to] : layer.edges) length += glm::distance(subject.positions[from], subject.positions[to]);
    return length;
}

/// A square of 200 pixels that faces `front`, with the whole texture on it.
Scene card(Material material, double z = 0) {
    Scene scene = polygon({{-10, -10, z}, {10, -10, z}, {10, 10, z}, {-10, 10, z}});
    Mesh& mesh = std::get<Mesh>(scene.meshes[0]);
    mesh.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    mesh.parts = {part_named(material.name = "card")};
    material.unlit = true;
    scene.materials = {material};
    return scene;
}

/// `count` by `count` texels, whose colours come from `color_at(column, row)`.
template <class ColorAt>
std::shared_ptr<const std::string> texture(int count, const ColorAt& color_at) {
    Image image = Image::filled(count, count, Layout::rgba);
    for (int y = 0; y < count; ++y)
        for (int x = 0; x < count; ++x) lanes::store(image.row(y) + 4 * x, color_at(x, y));
    return std::make_shared<const std::string>(encode_png(image));
}

Image shaded(const std::vector<Scene>& scenes, const Camera& camera = front, Color background = colors::white) {
    const Subject subject = subject_of(scenes, {.shaded = true});
    return shade(Screen(subject, camera, size, 1), {size, Layout::rgba, background}).picture;
}

constexpr Color red{255, 0, 0};
constexpr Color blue{0, 0, 255};

} // namespace

TEST_CASE("the built-in solids have the edges that Euler's formula gives them, and no diagonals") {
    CHECK(subject_of({shape(Shape::cube)}).edge_count == 12);
    CHECK(subject_of({shape(Shape::grid)}).edge_count == 220);
    for (const Shape kind : {Shape::cube, Shape::pyramid, Shape::tetrahedron, Shape::sphere, Shape::torus}) {
        const Subject subject = subject_of({shape(kind)});
        CHECK(subject.vertex_count + subject.face_count - subject.edge_count == (kind == Shape::torus ? 0 : 2));
    }
}

TEST_CASE("equal positions are one vertex, and unused ones do not count") {
    const Subject subject = subject_of({scene_of(
        {.positions = {{0, 0, 0}, {1, 0, 0}, {-0.0, 0, 0}, {1e10, 0, 0}}, .lines = {{0, 1}, {1, 2}, {0, 2}}})});
    CHECK(subject.vertex_count == 2);
    CHECK(subject.edge_count == 1);
    CHECK(subject.file_bounds.high.x == 1);
}

TEST_CASE("a model in map coordinates keeps its millimetres, even beside a stray point at the origin") {
    const Vec3 far(691'000, 520, -5'334'000);
    Scene scene = shape(Shape::sphere);
    scene.nodes[0].transform = translation(far) * Transform(glm::dmat3(1e-3));
    scene.add({}, Mesh{.positions = {Vec3(0)}, .points = {0}});
    const Subject subject = subject_of({scene});
    CHECK(subject.vertex_count == subject_of({shape(Shape::sphere)}).vertex_count + 1);
    CHECK(subject.file_bounds.high.x - far.x == Approx(0.01).epsilon(1e-7));
    const Subject by_features = subject_of({scene}, {.edges = EdgeChoice::feature, .intersections = true});
    CHECK(by_features.positions.size() == subject.vertex_count);

    // From 3 cm, the near side is seen whole.
    const Camera close{.eye = far - subject.origin + Vec3(0, 0, 0.03)};
    CHECK(find_lines(Screen(subject, close, size, 0), {})[0].visible.strokes.size() == subject.edge_count);
}

TEST_CASE("a later model is turned to stand as the first does, and takes its unit") {
    Scene first = scene_of({.positions = {{0, 0, 0}}, .points = {0}});
    Scene second = scene_of({.positions = {{1, 2, 3}}, .points = {0}}, UpAxis::z);
    first.metres_per_unit = 1e-3;
    CHECK(subject_of({first, second}).positions[1] == glm::vec3(1, 3, -2));
    second.metres_per_unit = 1;
    CHECK(subject_of({first, second}).positions[1] == glm::vec3(1000, 3000, -2000));
}

TEST_CASE("features are creases and borders, whatever the winding and the rounding") {
    const auto feature_count = [](const Scene& scene) {
        return subject_of({scene}, {.edges = EdgeChoice::feature, .intersections = true}).layers[0].edges.size();
    };
    CHECK(feature_count(shape(Shape::cube)) == 12);
    CHECK(feature_count(shape(Shape::sphere)) == 0);
    CHECK(feature_count(shape(Shape::torus)) == 0);
    CHECK(feature_count(shape(Shape::grid)) == 40);

    Mesh square;
    add_polygon(square, {{0, 3, 0}, {1, 3, 0}, {1, 3, 1}});
    add_polygon(square, {{1e-17, 3, 0}, {0, 3, 1}, {1, 3, 1}});
    CHECK(feature_count(scene_of(square)) == 4);
    square.lines = {{0, 2}};
    CHECK(feature_count(scene_of(square)) == 5);
}

TEST_CASE("a plane cuts a solid along its section, also where that runs through vertices") {
    const auto section = [](Shape kind, double height) {
        const Scene plane = polygon({{-30, height, -31}, {32, height, -30}, {30, height, 33}, {-34, height, 30}});
        const Subject subject = subject_of({shape(kind), plane}, {.edges = EdgeChoice::none, .intersections = true});
        return edge_length(subject, subject.layers[1]);
    };
    CHECK(section(Shape::cube, 3) == Approx(80));
    CHECK(section(Shape::pyramid, 5) == Approx(20));
    CHECK(section(Shape::sphere, 0) == Approx(62.6526)); // 24 sides in a circle of radius 10
    CHECK(section(Shape::cube, 11) == 0);
}

TEST_CASE("a shaded face covers its area, with smooth edges and no seam") {
    Scene scene = card({.color = red});
    scene.nodes[0].transform = glm::dmat3({0.8, 0.6, 0}, {-0.6, 0.8, 0}, {0, 0, 1});
    const Image picture = shaded({scene}, front, colors::transparent);
    double area = 0;
    int partly_covered = 0;
    for (std::size_t at = 3; at < picture.bytes.size(); at += 4) {
        area += picture.bytes[at] / 255.0;
        partly_covered += picture.bytes[at] % 255 != 0 ? 1 : 0;
    }
    CHECK(area == Approx(200 * 200).epsilon(0.001));
    CHECK(partly_covered == Approx(640).epsilon(0.25));
    CHECK(picture.at(200, 200) == red);
}

TEST_CASE("the sides of a box differ in brightness, whichever way they are wound") {
    const Camera camera{.eye = {40, 40, 40}, .axes = camera_axes({1, 1, 1}, UpAxis::y), .half_height = 0.4};
    Scene mirrored = shape(Shape::cube);
    mirrored.nodes[0].transform *= Transform(glm::dmat3(-1));
    const Image picture = shaded({shape(Shape::cube)}, camera);
    CHECK(picture.at(200, 140).red > picture.at(150, 230).red + 20);
    CHECK(picture.at(150, 230).red > picture.at(250, 230).red + 20);
    CHECK(picture.at(250, 230).red > 80);
    CHECK(shaded({mirrored}, camera).at(150, 230) == picture.at(150, 230));
}

TEST_CASE("a texture stands upright, is right in perspective, and averages out in the distance") {
    const auto quarters = texture(64, [](int x, int y) { return x < 32 && y < 32 ? red : blue; });
    const Image flat = shaded({card({.texture = quarters})});
    CHECK(flat.at(150, 150) == red);
    CHECK(flat.at(150, 250) == blue);
    CHECK(flat.at(250, 150) == blue);

    // As a floor that begins behind the eye. Its middle lies 8 ahead and 2 below, so 50 pixels under the horizon.
    const Camera driver{.eye = {-5, -8, 2}, .axes = camera_axes({0, -1, 0}, UpAxis::z), .half_height = 1};
    const Image floor = shaded({card({.texture = quarters})}, driver);
    CHECK(floor.at(200, 247) == red);
    CHECK(floor.at(200, 253) == blue);

    const auto chequers = texture(1024, [](int x, int y) { return (x + y) % 2 == 0 ? colors::black : colors::white; });
    CHECK(shaded({card({.texture = chequers})}).at(171, 183) == Color{128, 128, 128});
}

TEST_CASE("a cut-out has holes, glass tints what is behind it, and a solid ignores alpha") {
    const auto half = texture(64, [](int x, int) { return red.with_alpha(x < 32 ? 200 : 50); });
    const Scene wall = card({.color = blue}, -5);
    const Image leaf = shaded({card({.texture = half, .alpha_cutoff = 0.5}), wall});
    CHECK(leaf.at(150, 200) == red);
    CHECK(leaf.at(250, 200) == blue);
    CHECK(shaded({card({.texture = half, .blends = true}), wall}).at(250, 200) == Color{50, 0, 205});
    CHECK(shaded({card({.texture = half}), wall}).at(250, 200) == red);
    CHECK(subject_of({card({.texture = half, .alpha_cutoff = 0.5})}, {.edges = EdgeChoice::feature, .shaded = true})
              .layers[0]
              .edges.empty());
}

TEST_CASE("panes that cut through each other are blended in the order of their depth at each place") {
    const auto pane = [](Color color, double slope) {
        Scene scene = card({.color = color.with_alpha(128), .blends = true});
        scene.nodes[0].transform = glm::dmat3({1, 0, slope}, {0, 1, 0}, {0, 0, 1});
        return scene;
    };
    // Half of the nearer colour, a quarter of the farther one, and a quarter of white.
    const Image picture = shaded({pane(red, 1), pane(blue, -1)});
    for (const int y : {110, 200, 290}) {
        for (const int from_middle : {1, 30, 95}) {
            CHECK(picture.at(200 + from_middle, y) == Color{191, 63, 127});
            CHECK(picture.at(199 - from_middle, y) == Color{127, 63, 191});
        }
    }
    // So many layers that a tile is blended in parts.
    std::vector<Scene> stack(200, pane(blue, -1));
    stack.push_back(pane(red, 1));
    const Image deep = shaded(stack);
    for (int y = 101; y < 299; ++y)
        CHECK(std::pair(deep.at(230, y).red, deep.at(170, y).red) == std::pair<std::uint8_t, std::uint8_t>(128, 0));
}

TEST_CASE("a polygon that crosses itself covers what its outline goes round") {
    const auto area_of = [](const std::vector<Vec3>& corners) {
        const Subject subject = subject_of({polygon(corners)});
        CHECK(subject.edge_count == corners.size());
        double area = 0;
        for (const Triangle& triangle : subject.triangles)
            area += glm::length(normal_of(triangle, subject.positions)) / 2;
        return area;
    };
    const std::vector<Vec3> bow_tie{{-10, -10, 0}, {10, 10, 0}, {10, -10, 0}, {-10, 10, 0}};
    CHECK(area_of(bow_tie) == Approx(200));
    CHECK(area_of({{0, 0, 0}, {0, 4, 0}, {0, 4, 3}, {0, 1, 3}, {0, 1, -2}, {0, 0, -2}}) == Approx(9 + 2));

    const auto hidden_px = [](const std::vector<Vec3>& corners, const Vec3& from, const Vec3& to) {
        const Subject subject = subject_of({polygon(corners), line(from, to)});
        return length_of(
            find_lines(Screen(subject, front, size, 0), {Hidden::dim, Precision::exact})[1].hidden.strokes);
    };
    CHECK(hidden_px(bow_tie, {-15, 6, -1}, {15, 6, -1}) == Approx(80));
    CHECK(hidden_px(bow_tie, {3, -15, -1}, {3, 15, -1}) == Approx(60));
    // The outline of a star goes round its middle twice, and not round the gap between its feet.
    const std::vector<Vec3> star{{0, 10, 0}, {-6, -8, 0}, {10, 4, 0}, {-10, 4, 0}, {6, -8, 0}};
    CHECK(hidden_px(star, {-15, 1, -1}, {15, 1, -1}) == Approx(120));
    CHECK(hidden_px(star, {-15, -5, -1}, {15, -5, -1}) == Approx(60));

    Scene textured = card({.texture = texture(64, [](int, int y) { return y < 32 ? red : blue; })});
    std::vector<std::uint32_t>& corners = std::get<Mesh>(textured.meshes[0]).polygons.corners;
    std::swap(corners[0], corners[1]);
    const Image picture = shaded({textured});
    CHECK(picture.at(200, 130) == red);
    CHECK(picture.at(200, 270) == blue);
    CHECK(picture.at(130, 200) == colors::white);
}

TEST_CASE("a line shows through the holes of a cut-out, and through clear glass") {
    const auto half = texture(64, [](int x, int) { return red.with_alpha(x < 16 ? 200 : 50); });
    const auto hidden_px = [](const Material& material) {
        const Subject subject = subject_of({card(material), line({-15, 1, -3}, {15, 4, -3})}, {.shaded = true});
        const auto layers = find_lines(Screen(subject, front, size, 0), {Hidden::dim, Precision::exact});
        return length_of(layers[1].hidden.strokes);
    };
    CHECK(hidden_px({.texture = half, .alpha_cutoff = 0.5}) == Approx(50).epsilon(0.03));
    CHECK(hidden_px({.color = blue.with_alpha(200), .blends = true}) == Approx(201).epsilon(0.01));
    CHECK(hidden_px({.color = blue.with_alpha(50), .blends = true}) == 0);
}

TEST_CASE("a label that lies in a wall is seen whole") {
    Scene label = card({.color = red});
    label.nodes[0].transform = glm::dmat3(0.5);
    const Camera camera{.eye = {9, 5, 20}, .axes = camera_axes({9, 5, 20}, UpAxis::y), .half_height = 0.1};
    for (const std::vector<Scene>& scenes :
         {std::vector{label, card({.color = blue})}, std::vector{card({.color = blue}), label}})
        CHECK(pixel_hash(shaded(scenes, camera)) == pixel_hash(shaded({label}, camera)));
}

TEST_CASE("a texture that cannot be read is named") {
    const Scene scene = card({.texture = std::make_shared<const std::string>("no image at all")});
    const std::vector<std::string> warnings = SubjectBuilder({.shaded = true}).add(scene);
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].starts_with("the texture of 'card' is left out"));
}

TEST_CASE("a palette keeps the background, and comes near to every other colour") {
    const auto ramp = texture(64, [](int x, int y) {
        return Color{static_cast<std::uint8_t>(4 * x), static_cast<std::uint8_t>(4 * y), 90};
    });
    const Image picture = shaded({card({.texture = ramp})}, front, {10, 20, 31});
    const Image indexed = Palette({&picture, 1}, {10, 20, 31}).apply(picture);
    CHECK(indexed.at(0, 0) == Color{10, 20, 31});
    int worst = 0;
    for (int x = 110; x < 290; ++x) worst = std::max(worst, std::abs(indexed.at(x, x).red - picture.at(x, x).red));
    CHECK(worst <= 14);
}
