#include "base/io/numbered_name.hpp"
#include "base/memory.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "cli/command.hpp"
#include "plant/export.hpp"
#include "plant/garden/garden.hpp"
#include "plant/growth/year.hpp"
#include "plant/lsystem/turtle.hpp"
#include "plant/mesh/model.hpp"
#include "plant/report.hpp"
#include "plant/skeleton/from_plant.hpp"
#include "plant/species/mechanisms.hpp"
#include "plant/species/species_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace {

using namespace diorama;
using namespace diorama::plant;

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
    std::optional<std::vector<std::size_t>> budgets;
    ExportOptions exporting;
};

cli::Kind<Nutrients> fertilizer_kind() {
    const auto parse = [](std::string_view text) {
        const std::vector<double> amounts = cli::numbers(1, 3, cli::number(0, most_fertilizer)).parse(text);
        if (amounts.size() == 2) throw Error("expected one number or three, not " + in_quotes(text));
        return amounts.size() == 1 ? Nutrients{amounts[0], amounts[0], amounts[0]}
                                   : Nutrients{amounts[0], amounts[1], amounts[2]};
    };
    return {.parse = parse};
}

cli::Kind<const Mechanism*> mechanism_kind() {
    std::vector<std::pair<std::string, const Mechanism*>> names;
    for (const Mechanism& mechanism : mechanisms()) names.emplace_back(mechanism.name, &mechanism);
    return cli::choice(names);
}

cli::Kind<std::vector<std::size_t>> budgets_kind() {
    const auto parse = [](std::string_view text) {
        std::vector<std::size_t> budgets;
        for (const std::string_view word : split(text, ','))
            budgets.push_back(static_cast<std::size_t>(cli::whole(fewest_triangles).parse(trim(word))));
        return budgets;
    };
    return {.parse = parse};
}

void declare_growth(cli::Command& command, Settings& settings) {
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
    command.section("Gardening");
    command.option("--schedule FILE", settings.schedule, cli::text(),
                   "Feed and prune in the years that this JSON file gives");
    command.flag("--cut-faults", settings.cuts_faults, "At the end, cut the branches that have one of the six faults");
    command.flag("--show-faults", settings.exporting.shows_faults, "Colour those branches in a picture");
    command.section("L-systems");
    cli::Option& lsystem = command.option("--lsystem FILE", settings.lsystem, cli::text(),
                                          "Draw this JSON L-system instead of simulating");
    for (const char* rival : {"--species", "--list-species", "--print-species", "--years", "--fertilizer", "--without",
                              "--schedule", "--cut-faults", "--show-faults", "--snapshots"})
        lsystem.excludes(rival);
}

void declare_output(cli::Command& command, Settings& settings) {
    const std::vector formats{Format::obj, Format::svg, Format::csv, Format::stl, Format::png};
    std::vector with_species_file = formats;
    with_species_file.push_back(Format::json);
    command.output(settings.outputs, with_species_file, "The plant, in the format of its extension");
    command.side_output("--snapshots PATTERN", settings.snapshots, formats,
                        "The plant after each year, such as out/%03d.obj");
    command.flag("--leaves", settings.parts.leaves, "Add the leaves");
    command.flag("--no-roots", settings.parts.roots, "Leave out the roots", false);
    command.section("Models");
    command.option("--geometry KIND", settings.exporting.geometry,
                   cli::choice<Geometry>({{"skeleton", Geometry::skeleton}, {"mesh", Geometry::mesh}}),
                   "An OBJ of lines, or of one watertight surface");
    command.option("--max-triangles N[,N...]", settings.budgets, budgets_kind(),
                   "A mesh of at most N triangles, leaves included; several give NAME_LOD0, NAME_LOD1 and so on");
    command.option("--up AXIS", settings.exporting.up, cli::up_axis(), "The axis that points up in an OBJ");
    command.option("--origin X,Y", settings.exporting.origin, cli::point2(),
                   "Where the seed stands in a model or a table, in metres");
    command.section("Pictures");
    command.option("--azimuth DEG", settings.exporting.drawing.azimuth_deg, cli::number(-360, 360),
                   "Walk this far round the plant, counter-clockwise");
    command.option("--size PX", settings.exporting.drawing.size_px, cli::whole(100, 16'000),
                   "The longer side of a picture");
}

Species chosen_species(cli::Job& job, const Settings& settings) {
    std::optional<Species> species = built_in_species(settings.species);
    if (!species) {
        const bool is_path = settings.species == "-" || settings.species.find_first_of("./") != std::string::npos;
        std::optional<Document> file =
            is_path ? job.read_text(settings.species) : job.read_text_if_present(settings.species);
        if (!file)
            throw Error("--species: there is no " + in_quotes(settings.species),
                        suggest(settings.species, built_in_names()));
        species = read_species(std::move(*file));
    }
    for (const Mechanism* mechanism : settings.without) mechanism->turn_off(*species);
    species->years = settings.years.value_or(species->years);
    return *species;
}

std::string species_list() {
    std::string list;
    for (const std::string_view name : built_in_names())
        list += fmt::format("{:<11}{}\n", name, built_in_species(name).value_or(Species{}).description);
    return list;
}

/// Grows the plant again, now that it is known to succeed; pictures take a further run, to find a frame for them all.
void write_snapshots(cli::Job& job, const Settings& settings, const cli::Destination& pattern, const Garden& garden) {
    const std::optional<NumberedName> names = NumberedName::parse(pattern.path);
    if (!names) throw Error("--snapshots: " + in_quotes(pattern.path) + " has no place for the year", "put %03d in it");
    ExportOptions options = settings.exporting;
    if (settings.budgets) options.most_triangles = settings.budgets->front();
    if (is_picture(pattern.format)) {
        Box3& frame = options.drawing.frame.emplace();
        static_cast<void>(grow(garden, [&](const Plant& plant) {
            frame.add(bounds_as_seen(skeleton_of(plant, garden.species, settings.parts), options.drawing.azimuth_deg));
        }));
    }
    static_cast<void>(grow(garden, [&](const Plant& plant) {
        const auto year = static_cast<std::size_t>(plant.year);
        job.publish({names->with(year), pattern.format}, [&](const Sink& sink) {
            export_plant(sink, pattern.format, skeleton_of(plant, garden.species, settings.parts), options);
        });
        job.progress(year, static_cast<std::size_t>(garden.species.years), "snapshots");
    }));
}

Skeleton simulate(cli::Job& job, const Settings& settings) {
    Garden garden{.species = chosen_species(job, settings), .seed = settings.seed, .fertilizer = settings.fertilizer};
    const int years = garden.species.years;
    if (settings.schedule) garden.schedule = read_schedule(job.read_text(*settings.schedule));
    if (settings.cuts_faults)
        garden.schedule.push_back({.year = years, .until = years, .pruning = Pruning{.faults = all_fault_kinds()}});
    const Plant plant = grow(garden, [&](const Plant& grown) {
        job.progress(static_cast<std::size_t>(grown.year), static_cast<std::size_t>(years), "years");
    });
    job.note(fmt::format("{:.2f} m tall after {} years, with {} segments of shoots and {} of roots", plant.height,
                         years, plant.shoot.nodes.size() - 1, plant.root.nodes.size() - 1));
    if (settings.snapshots) write_snapshots(job, settings, *settings.snapshots, garden);
    Skeleton skeleton = skeleton_of(plant, garden.species, settings.parts);
    if (skeleton.segments.size() == 1) job.warn("there is no wood to write: nothing grew, or all of it was cut");
    if (job.wants_report()) {
        report_size(job.report(), skeleton);
        job.report()
            .set("years", years)
            .set("pruned_segments", plant.pruned)
            .set("ledger", ledger_json(ledger_of(plant)));
        job.report().set("faults", faults_json(skeleton, find_faults(skeleton)));
    }
    return skeleton;
}

Skeleton draw_lsystem(cli::Job& job, const Settings& settings, const std::string& path) {
    const Document file = job.read_text(path);
    Skeleton skeleton = about_file(file.name, [&] {
        const LSystem system = read_lsystem(file);
        return walk_turtle(rewrite(system, settings.seed), system, settings.parts.leaves);
    });
    report_size(job.report(), skeleton);
    return skeleton;
}

/// `tree.obj` becomes `tree_LOD1.obj`, as game engines name levels of detail.
std::string level_name(const std::string& path, std::size_t level) {
    const std::size_t dot = path.find_last_of("./");
    const std::size_t end = dot != std::string::npos && path[dot] == '.' ? dot : path.size();
    return fmt::format("{}_LOD{}{}", path.substr(0, end), level, path.substr(end));
}

void write_outputs(cli::Job& job, const Settings& settings, const Skeleton& skeleton) {
    ExportOptions options = settings.exporting;
    for (const cli::Destination& output : settings.outputs) {
        const bool is_mesh = is_surface(output.format, options.geometry);
        const std::size_t levels = is_mesh && settings.budgets ? settings.budgets->size() : 1;
        std::vector<std::optional<std::size_t>> triangles;
        for (std::size_t level = 0; level < levels; ++level) {
            if (is_mesh && settings.budgets) options.most_triangles = (*settings.budgets)[level];
            const Sink sink = job.create({levels > 1 ? level_name(output.path, level) : output.path, output.format});
            const Exported exported = export_plant(sink, output.format, skeleton, options);
            triangles.push_back(exported.triangles);
            if (exported.pixel_hash) job.report().set("pixel_hash", exported.pixel_hash);
        }
        if (is_mesh) job.report().set("triangles", triangles);
    }
}

/// A budget asks for a mesh, and several need a file name to number.
void settle_budgets(const cli::Command& command, Settings& settings) {
    if (!settings.budgets) return;
    if (!command.given("--geometry")) settings.exporting.geometry = Geometry::mesh;
    const auto is_mesh = [&](const cli::Destination& output) {
        return is_surface(output.format, settings.exporting.geometry);
    };
    if (std::ranges::none_of(settings.outputs, is_mesh) && !(settings.snapshots && is_mesh(*settings.snapshots)))
        throw Error("--max-triangles: no output is a mesh", "write an STL, or an OBJ with --geometry mesh");
    for (const cli::Destination& output : settings.outputs)
        if (settings.budgets->size() > 1 && is_mesh(output) && (output.path == "-" || output.path.starts_with("/dev/")))
            throw Error("--max-triangles: each level of detail needs a file", "name them with -o tree.obj");
}

} // namespace

int main(int argc, char** argv) {
    Settings settings;
    cli::Command command("plant-grow", "Grow a tree from a seed, and write it as a model, a picture or a table",
                         "Roots take up nutrients, hormones carry them to the buds, and light and gravity shape the "
                         "crown, year by year. The same species and seed always give the same plant.");
    command.example("plant-grow --leaves -o tree.svg", "Draw a tree");
    command.example("plant-grow --species conifer --seed 7 --geometry mesh -o fir.obj", "A watertight model");
    command.example("plant-grow --leaves --no-roots --max-triangles 20000,5000,1000 -o oak.obj",
                    "Three levels of detail");
    command.example("plant-grow --species bonsai --show-faults -o bonsai.svg --report bonsai.json",
                    "Find what to prune");
    command.example("plant-grow --print-species --species weeping -o mine.json", "Start a species of your own");
    declare_output(command, settings);
    declare_growth(command, settings);

    return command.run(argc, argv, [&](cli::Job& job) {
        if (settings.lists_species || settings.prints_species) {
            const std::string text =
                settings.lists_species ? species_list() : species_text(chosen_species(job, settings));
            for (const cli::Destination& output : settings.outputs) job.create({output.path, Format::text})(text);
            return;
        }
        if (std::ranges::count(settings.outputs, Format::json, &cli::Destination::format) > 0)
            throw Error("only a species is written as JSON",
                        "add --print-species, or use --report for facts about the plant");
        settle_budgets(command, settings);
        keep_freed_memory();
        write_outputs(job, settings,
                      settings.lsystem ? draw_lsystem(job, settings, *settings.lsystem) : simulate(job, settings));
    });
}
