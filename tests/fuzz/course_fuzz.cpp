// seeds: data/courses/*.json data/courses/*.csv data/courses/*.geojson data/courses/*.gpx
#include "fuzz/fuzz.hpp"

#include "road/design.hpp"
#include "road/surface/sweep.hpp"

#include <cmath>
#include <cstdlib>

/// Reads a course in any format, and builds its road as a ribbon, as a tube, and with the course as its own profile.
void diorama::testing::fuzz(Document document) {
    const road::CourseInput input = road::read_course_input(std::move(document));
    const auto build = [&](const road::SectionOptions& section) {
        road::Design design = road::design_road(input, {.sampling = {.samples = 2}, .section = section});
        const road::Spine spine(std::move(design.line), design.section);
        const road::Sweep sweep(spine, design.section);
        const MeshStream mesh = sweep.shaded();
        for (std::size_t piece = 0; piece < mesh.piece_count; ++piece)
            for (const Vec3& position : mesh.piece(piece).positions)
                if (!std::isfinite(position.x + position.y + position.z)) std::abort();
    };
    build({});
    build({.shape = road::Shape::tube, .sides = 3});
    build({.profile = road::profile_from(input)});
}
