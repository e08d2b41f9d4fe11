#pragma once

#include "base/text/text.hpp"
#include "cli/model_files.hpp"
#include "cli/picture_size.hpp"
#include "plant/garden/stand.hpp"
#include "plant/model.hpp"
#include "plant/picture/drawing.hpp"
#include "plant/species/mechanisms.hpp"
#include "plant/species/species_file.hpp"

/// The command line of plant-grow.
namespace diorama::plant {

struct Settings {
    std::vector<cli::Destination> outputs;
    std::optional<cli::Destination> snapshots;
    std::string species = "broadleaf";
    bool lists_species = false;
    bool prints_species = false;
    std::uint64_t seed = 1;
    std::optional<int> years;
    Nutrients fertilizer;
    std::vector<const Mechanism*> without;
    std::optional<std::string> schedule;
    bool cuts_faults = false;
    std::optional<std::string> lsystem;
    Parts parts;
    std::optional<std::string> stand;
    std::vector<std::string> obstacles;
    std::optional<std::string> ground;
    Vec2 origin{0};
    std::optional<bool> is_skeleton;
    std::optional<std::vector<std::size_t>> budgets;
    cli::ModelFiles model_files;
    std::optional<cli::PictureSize> size;
    DrawingOptions drawing;
};

inline cli::Kind<Nutrients> fertilizer_kind() {
    const auto parse = [](std::string_view text) {
        const std::vector<double> amounts = cli::numbers(1, 3, cli::number(0, most_fertilizer)).parse(text);
        if (amounts.size() == 2) throw Error("expected one number or three, not " + in_quotes(text));
        return amounts.size() == 1 ? Nutrients{amounts[0], amounts[0], amounts[0]}
                                   : Nutrients{amounts[0], amounts[1], amounts[2]};
    };
    return {.parse = parse};
}

inline cli::Kind<const Mechanism*> mechanism_kind() {
    std::vector<std::pair<std::string, const Mechanism*>> names;
    for (const Mechanism& mechanism : mechanisms()) names.emplace_back(mechanism.name, &mechanism);
    return cli::choice(names);
}

inline cli::Kind<std::vector<std::size_t>> budgets_kind() {
    const auto parse = [](std::string_view text) {
        std::vector<std::size_t> budgets;
        for (const std::string_view word : split(text, ','))
            budgets.push_back(static_cast<std::size_t>(cli::whole(fewest_triangles).parse(trim(word))));
        return budgets;
    };
    return {.parse = parse};
}

inline cli::Kind<double> orbit_kind() {
    const auto parse = [](std::string_view text) {
        const std::vector<double> angles = cli::numbers(1, 2, cli::number(-360, 360)).parse(text);
        if (angles.size() == 2 && angles[1] != 0)
            throw Error("these pictures are side views", "to look from above, give a GLB to wire-render --shade");
        return angles[0];
    };
    return {.parse = parse};
}

inline void declare_growth(cli::Command& command, Settings& settings) {
    command.section("Growth");
    command.option("--species NAME|FILE", settings.species, cli::text(), "A built-in species, or a JSON file of one");
    command.flag("--list-species", settings.lists_species, "List the built-in species instead of growing one");
    command.flag("--print-species", settings.prints_species, "Write the species as JSON to edit, instead of growing it")
        .excludes("--list-species");
    command.option("--seed N", settings.seed, cli::seed(), "Which individual of the species grows");
    command.option("--years N", settings.years, cli::whole(1, most_years), "The plant's age")
        .by_default("the species'");
    command
        .option("--fertilizer K|N,P,K", settings.fertilizer, fertilizer_kind(),
                "Nutrients in the soil, as multiples of the usual")
        .by_default("1");
    command.option("--without MECHANISM", settings.without, mechanism_kind(), "Turn off a part of the model");
    command.section("Site");
    command.option("--stand FILE", settings.stand, cli::text(), "Grow trees together, from rows of x,y[,species,seed]");
    command.option("--obstacle FILE", settings.obstacles, cli::text(),
                   "A model that casts shade and is not entered; --up holds for it too");
    command.option("--ground FILE", settings.ground, cli::text(), "A model of terrain, on which the seeds are set");
    command.option("--origin X,Y", settings.origin, cli::point2(), "Where the seed stands, in metres");
    command.section("Gardening");
    command.option("--schedule FILE", settings.schedule, cli::text(),
                   "Feed and prune in the years that this JSON file gives");
    command.flag("--cut-faults", settings.cuts_faults, "At the end, cut the branches that have one of the six faults");
    command.flag("--show-faults", settings.drawing.shows_faults, "Colour those branches in a picture");
    command.section("L-systems");
    cli::Option& lsystem = command.option("--lsystem FILE", settings.lsystem, cli::text(),
                                          "Draw this JSON L-system instead of simulating");
    for (const char* rival :
         {"--species", "--list-species", "--print-species", "--years", "--fertilizer", "--without", "--schedule",
          "--cut-faults", "--show-faults", "--snapshots", "--stand", "--obstacle", "--ground", "--min-radius"})
        lsystem.excludes(rival);
}

inline void declare_output(cli::Command& command, Settings& settings) {
    const std::vector with_species_file{Format::obj, Format::svg, Format::csv, Format::stl,
                                        Format::png, Format::glb, Format::json};
    const std::vector<Format> formats(with_species_file.begin(), with_species_file.end() - 1);
    command.output(settings.outputs, with_species_file, "The plant, in the format of its extension");
    command.side_output("--snapshots PATTERN", settings.snapshots, formats,
                        "The plant after each year, such as out/%03d.obj");
    command.flag("--leaves", settings.parts.leaves, "Add the leaves");
    command.flag("--no-roots", settings.parts.roots, "Leave out the roots", false);
    command.section("Models");
    command
        .option("--geometry KIND", settings.is_skeleton, cli::choice<bool>({{"skeleton", true}, {"mesh", false}}),
                "An OBJ of lines, or of one watertight surface")
        .by_default("skeleton, but mesh with --max-triangles or --mtl");
    command.option(
        "--max-triangles N[,N...]", settings.budgets, budgets_kind(),
        "At most N triangles for each tree; several give NAME_LOD0, NAME_LOD1 and so on; under 250, a billboard");
    command.option("--min-radius M", settings.parts.least_radius, cli::number(0, 1),
                   "Thicken finer wood, for printing");
    settings.model_files.declare_options(command, {"bark", "leaves"});
    command.section("Pictures");
    double& azimuth = settings.drawing.azimuth_deg;
    command
        .option("--view NAME", azimuth,
                cli::choice<double>({{"front", 0}, {"back", 180}, {"left", -90}, {"right", 90}}),
                "The side to look from")
        .excludes("--orbit")
        .excludes("--azimuth");
    command.option("--orbit RIGHT", azimuth, orbit_kind(), "Look from so many degrees right of the front")
        .excludes("--azimuth");
    command.option("--azimuth DEG", azimuth, orbit_kind(), "The same as --orbit");
    command.option("--size WxH|PX", settings.size, cli::picture_size(), "Of a picture, or of its longer side")
        .by_default("1200");
}

} // namespace diorama::plant
