// seeds: tests/fuzz/seeds/model*.ply tests/fuzz/seeds/model*.stl tests/fuzz/seeds/model*.obj tests/fuzz/seeds/model.glb
// Whatever the readers of OBJ, STL, PLY, glTF and 3MF accept must also draw: by both ways of hiding lines, and shaded.
#include "fuzz/fuzz.hpp"

#include "formats/model/read/model_reader.hpp"
#include "geometry/faces.hpp"
#include "wire/renderer.hpp"

void diorama::testing::fuzz(Document document) {
    const Scene scene = read_model(Input(std::move(document)), {.appearance = true});
    constexpr std::size_t most_indices_drawn = 600; // keeps the runs quick
    std::size_t indices = 0;
    for (const Node& node : scene.nodes)
        indices += node.mesh ? index_count(std::get<Mesh>(scene.meshes[*node.mesh])) : 0;
    if (indices > most_indices_drawn) return;
    for (const bool by_features : {false, true}) {
        wire::SubjectBuilder builder({.edges = by_features ? wire::EdgeChoice::feature : wire::EdgeChoice::all,
                                      .intersections = by_features,
                                      .faces_hide = true,
                                      .shaded = true});
        builder.add(scene);
        const wire::Subject subject = builder.finish();
        const wire::ShotOptions shot{.viewport = {.size = {48, 40}},
                                     .frames = by_features ? 1U : 2U,
                                     .aim = by_features ? wire::Aim{.orthographic = true}
                                                        : wire::Aim{.eye = Vec3(0.5, 0.25, 2)}};
        for (const Format format : {Format::png, Format::svg}) {
            const bool shaded = format == Format::png;
            const wire::Style style =
                settle_style({.hidden = wire::Hidden::dash, .shaded = shaded, .fades = shaded}, subject);
            static_cast<void>(wire::Renderer(subject, shot, style, {.format = format}).frame(0));
        }
    }
}
