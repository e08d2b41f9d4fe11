#include "plant-grow-options.hpp"

#include "base/io/numbered_name.hpp"
#include "base/memory.hpp"
#include "base/text/spelling.hpp"
#include "cli/model_input.hpp"
#include "plant/lsystem/turtle.hpp"
#include "plant/report.hpp"
#include "plant/skeleton/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace {

using namespace diorama;
using namespace diorama::plant;

/// A file's path is taken from `folder`.
Species find_species(cli::Job& job, const Settings& settings, const std::string& name,
                     const std::filesystem::path& folder = {}) {
    std::optional<Species> species = built_in_species(name);
    if (!species) {
        const bool is_path = name == "-" || name.find_first_of("./") != std::string::npos;
        std::optional<Document> file = is_path ? job.read_text(folder / name) : job.read_text_if_present(folder / name);
        if (!file) throw Error("there is no species " + in_quotes(name), suggest(name, built_in_names()));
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

Obstacles read_surfaces(cli::Job& job, const Settings& settings, const std::vector<std::string>& paths) {
    std::vector<SceneObject> objects;
    for (const std::string& path : paths) {
        Scene scene = cli::read_model_file(job, path);
        const bool states_no_frame = scene.up == UpAxis::y && !scene.metres_per_unit;
        if (states_no_frame) scene.up = settings.model_files.up();
        const std::vector<SceneObject> own = objects_in_world(scene);
        if (own.empty()) throw Error({.file = path}, "the model has no faces", "give a mesh, not lines or points");
        objects.insert(objects.end(), own.begin(), own.end());
    }
    return Obstacles(objects).seen_from(Vec3(settings.origin, 0));
}

std::vector<Planting> read_stand_file(cli::Job& job, const Settings& settings, const std::string& path,
                                      const Planting& usual) {
    const StandFile stand = read_stand(job.read_text(path));
    for (const std::string& warning : stand.warnings) job.warn(warning);
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    return plant_stand(stand, usual,
                       [&](const std::string& name) { return find_species(job, settings, name, folder); });
}

std::vector<Planting> plan_garden(cli::Job& job, const Settings& settings) {
    Schedule schedule = settings.schedule ? read_schedule(job.read_text(*settings.schedule)) : Schedule{};
    const Planting usual{.species = find_species(job, settings, settings.species),
                         .seed = settings.seed,
                         .fertilizer = settings.fertilizer,
                         .schedule = std::make_shared<const Schedule>(std::move(schedule)),
                         .cuts_faults = settings.cuts_faults,
                         .place = Vec3(settings.origin, 0),
                         .obstacles = read_surfaces(job, settings, settings.obstacles),
                         .species_name = built_in_species(settings.species) ? lower_case(settings.species) : "default"};
    std::vector<Planting> plantings =
        settings.stand ? read_stand_file(job, settings, *settings.stand, usual) : std::vector{usual};
    if (settings.ground) set_on_ground(plantings, read_surfaces(job, settings, {*settings.ground}));
    return plantings;
}

std::vector<Tree> simulate(cli::Job& job, const Settings& settings, std::span<const Planting> plantings) {
    const int years = years_of(plantings);
    const std::vector<Plant> plants = grow(plantings, [&](int year, std::span<const Plant>) {
        job.progress(static_cast<std::size_t>(year), static_cast<std::size_t>(years), "years");
    });
    std::vector<Tree> trees = trees_of(plantings, plants, settings.parts);
    for (const std::string& warning : warnings_about(plantings, plants, trees)) job.warn(warning);
    job.note(fmt::format("{:.2f} m tall after {} years", std::ranges::max_element(plants, {}, &Plant::height)->height,
                         years));
    if (job.wants_report()) report_growth(job.report(), plants, trees, years);
    return trees;
}

std::vector<Tree> draw_lsystem(cli::Job& job, const Settings& settings) {
    const Document file = job.read_text(settings.lsystem.value_or("-"));
    std::vector<Tree> trees(1, {.place = Vec3(settings.origin, 0)});
    trees[0].skeleton = about_file(file.name, [&] {
        const LSystem system = read_lsystem(file);
        return walk_turtle(rewrite(system, settings.seed), system, settings.parts.leaves);
    });
    if (job.wants_report()) report_size(job.report(), trees);
    return trees;
}

bool is_picture(Format format) {
    return format == Format::svg || format == Format::png;
}

bool is_mesh(Format format, const Settings& settings) {
    const bool wants_mesh = settings.budgets || settings.model_files.keeps_materials(Format::obj);
    return format == Format::stl || format == Format::glb ||
           (format == Format::obj && !settings.is_skeleton.value_or(!wants_mesh));
}

/// Writes trees in any format.
class Writer {
public:
    Writer(cli::Job& job, Settings& settings) : job_(job), settings_(settings), files_(settings.model_files) {}

    struct Written {
        std::size_t triangles = 0;
        std::optional<std::string> pixel_hash;
    };

    /// `label` tells this model's cards from those of others in the same MTL.
    Written write(const cli::Destination& to, const Sink& sink, std::span<const Tree> trees, std::size_t level,
                  const std::string& label) {
        if (is_picture(to.format)) return {.pixel_hash = draw_trees(trees, settings_.drawing).write(sink, to.format)};
        if (to.format != Format::csv) return {.triangles = write_model(to, sink, trees, level, label)};
        write_table(sink, trees);
        return {};
    }

private:
    std::size_t write_model(const cli::Destination& to, const Sink& sink, std::span<const Tree> trees,
                            std::size_t level, const std::string& label) {
        ModelOptions options{.is_skeleton = !is_mesh(to.format, settings_),
                             .has_textures = files_.keeps_materials(to.format),
                             .has_wind_and_shade = to.format == Format::glb,
                             .is_for_print = to.format == Format::stl};
        if (settings_.budgets && !options.is_skeleton) options.most_triangles = (*settings_.budgets)[level];
        if (options.has_textures && to.format == Format::obj) options.card_suffix = label;
        if (options.has_textures && settings_.parts.leaves && !leaf_)
            if (std::optional<Image> image = files_.take_texture(job_, "leaves")) leaf_ = to_rgba(std::move(*image));
        if (leaf_) options.leaf = &*leaf_;
        Model model = build_model(trees, options);
        if (model.has_clusters && !options.has_textures && !std::exchange(has_warned_, true))
            job_.warn(describe({},
                               "at this budget the leaves are cards, which are bare rectangles without their texture",
                               "write a GLB, or an OBJ with --mtl"));
        if (model.crossings > 0)
            job_.warn(describe({to.path},
                               fmt::format("{} pairs of triangles still cut through one another", model.crossings),
                               "let your slicer repair the mesh"));
        files_.write(job_, to, sink, std::move(model.scene), model.decimals);
        return model.triangles;
    }

    cli::Job& job_;
    const Settings& settings_;
    cli::ModelFiles& files_;
    std::optional<Image> leaf_;
    bool has_warned_ = false;
};

/// `tree.obj` becomes `tree_LOD1.obj`, as game engines name levels of detail.
NumberedName level_names(const std::string& path) {
    std::string pattern;
    for (const char letter : path) pattern.append(letter == '%' ? 2 : 1, letter);
    const std::size_t dot = pattern.find_last_of("./");
    pattern.insert(dot != std::string::npos && pattern[dot] == '.' ? dot : pattern.size(), "_LOD%d");
    return NumberedName::parse(pattern).value_or(NumberedName{});
}

void write_outputs(cli::Job& job, const Settings& settings, Writer& writer, std::span<const Tree> trees) {
    for (const cli::Destination& output : settings.outputs) {
        const std::size_t levels = is_mesh(output.format, settings) && settings.budgets ? settings.budgets->size() : 1;
        const NumberedName names = level_names(output.path);
        std::vector<std::size_t> triangles;
        for (std::size_t level = 0; level < levels; ++level) {
            const cli::Destination to{levels > 1 ? names.with(level) : output.path, output.format};
            const Writer::Written written =
                writer.write(to, job.create(to), trees, level, level > 0 ? fmt::format("-lod{}", level) : "");
            triangles.push_back(written.triangles);
            if (written.pixel_hash) job.report().set("pixel_hash", written.pixel_hash);
        }
        if (levels > 1) job.warn_of_leftovers(names, levels, "level");
        if (is_mesh(output.format, settings)) job.report().set("triangles", triangles);
    }
}

/// Grows the plants again, now that it is known to succeed; pictures take a further run, to find a frame for them all.
void write_snapshots(cli::Job& job, Settings& settings, Writer& writer, const cli::Destination& pattern,
                     std::span<const Planting> plantings) {
    const std::optional<NumberedName> names = NumberedName::parse(pattern.path);
    if (!names) throw Error("--snapshots: " + in_quotes(pattern.path) + " has no place for the year", "put %03d in it");
    const auto years = static_cast<std::size_t>(years_of(plantings));
    if (is_picture(pattern.format)) {
        Box3& frame = settings.drawing.frame.emplace();
        static_cast<void>(grow(plantings, [&](int, std::span<const Plant> plants) {
            frame.add(bounds_as_seen(trees_of(plantings, plants, settings.parts), settings.drawing.azimuth_deg));
        }));
    }
    static_cast<void>(grow(plantings, [&](int year, std::span<const Plant> plants) {
        const cli::Destination to{names->with(static_cast<std::size_t>(year)), pattern.format};
        job.publish(to, [&](const Sink& sink) {
            writer.write(to, sink, trees_of(plantings, plants, settings.parts), 0, fmt::format("-year{}", year));
        });
        job.progress(static_cast<std::size_t>(year), years, "snapshots");
    }));
    job.warn_of_leftovers(*names, years + 1, "snapshot");
}

void check_outputs(const Settings& settings) {
    if (std::ranges::count(settings.outputs, Format::json, &cli::Destination::format) > 0)
        throw Error("only a species is written as JSON",
                    "add --print-species, or use --report for facts about the plant");
    if (!settings.budgets) return;
    bool has_mesh = settings.snapshots && is_mesh(settings.snapshots->format, settings);
    for (const cli::Destination& output : settings.outputs) {
        if (!is_mesh(output.format, settings)) continue;
        has_mesh = true;
        if (settings.budgets->size() > 1 && (output.path == "-" || output.path.starts_with("/dev/")))
            throw Error("--max-triangles: each level of detail needs a file", "name them with -o tree.obj");
    }
    if (!has_mesh)
        throw Error("--max-triangles: no output is a mesh", "write a GLB, an STL, or an OBJ with --geometry mesh");
}

} // namespace

int main(int argc, char** argv) {
    Settings settings;
    cli::Command command("plant-grow", "Grow a tree from a seed, and write it as a model, a picture or a table",
                         "Roots take up nutrients, hormones carry them to the buds, and light and gravity shape the "
                         "crown, year by year. The same species and seed always give the same plant.");
    command.example("plant-grow --leaves -o tree.svg", "Draw a tree");
    command.example("plant-grow --leaves --no-roots --max-triangles 20000,5000,1000,12 -o oak.glb",
                    "A tree for a game, in four levels of detail");
    command.example("plant-grow --stand wood.csv --obstacle house.obj --leaves --max-triangles 5000 -o wood.glb",
                    "Trees that grow together round a house");
    command.example("plant-grow --species bonsai --no-roots --min-radius 0.0006 -o bonsai.stl", "A model to print");
    command.example("plant-grow --species bonsai --show-faults -o bonsai.svg --report bonsai.json",
                    "Find what to prune");
    command.example("plant-grow --print-species --species weeping -o mine.json", "Start a species of your own");
    declare_output(command, settings);
    declare_growth(command, settings);

    return command.run(argc, argv, [&](cli::Job& job) {
        if (settings.lists_species || settings.prints_species) {
            const std::string text =
                settings.lists_species ? species_list() : species_text(find_species(job, settings, settings.species));
            for (const cli::Destination& output : settings.outputs) {
                if (settings.prints_species && output.format_chosen && output.format != Format::json)
                    throw Error(Place{output.path}, "--print-species writes JSON",
                                "name a .json file, and leave out --format");
                job.create({output.path, Format::text})(text);
            }
            return;
        }
        check_outputs(settings);
        if (settings.size)
            std::tie(settings.drawing.size_px, settings.drawing.sides_px) =
                std::pair(settings.size->longer_side, settings.size->sides);
        keep_freed_memory();
        const std::vector<Planting> plantings = settings.lsystem ? std::vector<Planting>{} : plan_garden(job, settings);
        Writer writer(job, settings);
        write_outputs(job, settings, writer,
                      settings.lsystem ? draw_lsystem(job, settings) : simulate(job, settings, plantings));
        if (settings.snapshots) write_snapshots(job, settings, writer, *settings.snapshots, plantings);
        settings.model_files.finish(job);
    });
}
