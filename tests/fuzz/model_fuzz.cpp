// seeds: data/models/*
// Whatever the readers of OBJ, STL and PLY accept must also draw, by both ways of hiding lines.
#include "fuzz.hpp"

#include "formats/model/read/model_reader.hpp"
#include "wire/film.hpp"

void diorama::testing::fuzz(Document document) {
    const wire::Model model = wire::flatten(read_model(Input(std::move(document)), {.appearance = true}));
    constexpr std::size_t most_corners_drawn = 600; // keeps the runs quick
    if (model.corners.size() > most_corners_drawn) return;
    for (const wire::EdgeChoice edges : {wire::EdgeChoice::all, wire::EdgeChoice::feature}) {
        wire::Subject scene;
        add_model(scene, model, {.edges = edges, .faces_hide = true});
        const wire::Style style = settle_style({.hidden = wire::Hidden::dash}, scene);
        const wire::Aim aim =
            edges == wire::EdgeChoice::all ? wire::Aim{.eye = Vec3(0.5, 0.25, 2)} : wire::Aim{.orthographic = true};
        for (const Format format : {Format::png, Format::svg})
            static_cast<void>(wire::Film(scene, {.size = {48, 40}, .aim = aim}, style, {.format = format}).frame(0));
    }
}
