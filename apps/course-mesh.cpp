#include "base/memory.hpp"
#include "cli/command.hpp"
#include "formats/model/write/obj_writer.hpp"
#include "formats/model/write/stl_writer.hpp"
#include "road/centerline_csv.hpp"
#include "road/design.hpp"
#include "road/preview.hpp"
#include "road/report.hpp"
#include "road/surface/sweep.hpp"

#include <atomic>

namespace {

using namespace diorama;

struct Settings {
    std::string input;
    cli::Destination output;
    std::optional<cli::Destination> centerline;
    std::optional<cli::Destination> preview;
    std::optional<std::string> profile;
    std::optional<std::string> track;
    road::DesignOptions design;
    std::optional<double> texture_length;
    double speed = 10;
    UpAxis up = UpAxis::y;
};

cli::Kind<double> size() {
    return cli::number(10 * road::smallest_size, road::largest_coordinate / 10);
}

void declare_files(cli::Command& command, Settings& settings) {
    command.example("course-mesh course.json -o road.obj", "A road along a course");
    command.example("course-extract drawing.png | course-mesh --length 500 --width 6 --overpass 4 -o road.obj",
                    "From a drawing to a 500 m lap with bridges");
    command.example("course-mesh ride.gpx --shape channel --thickness 0.2 --bank 15 -o slide.stl",
                    "A solid, banked slide");
    command.example("course-mesh course.json -o road.obj --preview plan.png --centerline lap.csv",
                    "Find the row to edit, and get a camera path");

    command.input("COURSE", settings.input, "Course JSON, CSV, GeoJSON, GPX, TCX or KML");
    command.option("--track N|NAME", settings.track, cli::text(), "Which of several tracks or lines to take, from 1");
    command.output(settings.output, {Format::obj, Format::stl}, "The mesh");
    command.option("--up AXIS", settings.up, cli::up_axis(), "The axis that points up in an OBJ file");
    command
        .option("--texture-length L", settings.texture_length, size(),
                "Distance along the road after which a texture repeats")
        .by_default("the width");
    command.side_output("--centerline FILE", settings.centerline, {Format::csv},
                        "The centreline as a pose trace and camera path");
    command.option("--speed V", settings.speed, size(), "World units a second, for the centreline's times");
    command.side_output("--preview FILE", settings.preview, {Format::png, Format::svg},
                        "The plan with numbered rows, over a height profile");
}

void declare_section(cli::Command& command, Settings& settings) {
    road::SectionOptions& section = settings.design.section;
    road::RouteOptions& route = settings.design.route;
    const auto shapes = cli::choice<road::Shape>(
        {{"ribbon", road::Shape::ribbon}, {"tube", road::Shape::tube}, {"channel", road::Shape::channel}});
    command.section("Cross-section");
    command.option("--shape SHAPE", section.shape, shapes, "What is swept along the course");
    command
        .option("--profile FILE", settings.profile, cli::text(),
                "Your own cross-section: JSON or CSV rows of x to the right and y up")
        .excludes("--shape");
    command.option("--width W", route.width, size(), "Full width in world units").by_default("the file's, else 3");
    command.option("--width-scale K", route.width_scale, cli::positive(), "Multiply the width");
    command.option("--thickness T", section.thickness, size(), "Make a ribbon or channel a solid")
        .by_default("one sheet");
    command.option("--rails H", section.rail_height, size(), "Guard rails of this height along a ribbon")
        .by_default("none");
    command.option("--wall-height H", section.wall_height, size(), "Height of a channel's walls");
    command.option("--radius R", section.radius, size(), "Radius of a tube");
    command.option("--sides N", section.sides, cli::whole(3, road::most_section_points), "Flat sides round a tube");
    command.option("--bank DEG", settings.design.bank_deg, cli::number(0, 80), "Lean into bends by up to this angle");
}

void declare_plan(cli::Command& command, road::DesignOptions& design) {
    const auto splines = cli::choice<SplineKind>(
        {{"centripetal", SplineKind::centripetal}, {"uniform", SplineKind::uniform}, {"linear", SplineKind::linear}});
    command.section("Plan");
    command.option("--scale K", design.route.scale, cli::positive(), "Multiply x, y and the file's widths");
    command.option("--length L", design.length, size(), "Scale the course to this length").excludes("--scale");
    command.flag("--center", design.route.center, "Move the middle of the course to the origin");
    command.flag("--closed", design.route.closed, "Join the ends")
        .by_default("the file's word, else judged by the gap");
    command.flag("--open", design.route.closed, "Leave the ends apart", false).excludes("--closed");
    command.option("--spline KIND", design.sampling.spline, splines,
                   "The curve through the points; uniform is Babylon.js's");
    command.option("--samples N", design.sampling.samples, cli::whole(1), "Samples from each point to the next")
        .by_default("by curvature");
}

void declare_heights(cli::Command& command, road::DesignOptions& design) {
    road::HeightOptions& heights = design.route.heights;
    const auto rules =
        cli::choice<road::DeltaRule>({{"slope", road::DeltaRule::slope}, {"step", road::DeltaRule::step}});
    command.section("Heights");
    command.option("--base-height H", heights.base, cli::number(), "The height where the course gives none");
    command.option("--height-scale K", heights.scale, cli::number(), "Multiply the heights");
    command.option("--delta RULE", heights.rule, rules,
                   "A row's fourth value is the rise over --delta-run, or to the next row");
    command.option("--delta-run D", heights.delta_run, size(), "The distance over which a slope rises by its delta");
    command
        .option("--overpass H", design.overpass.clearance, size(),
                "Lift one road this far over the other at every crossing")
        .by_default("none");
    command.option("--max-grade G", design.overpass.max_grade, cli::positive(), "The steepest ramp, as rise over run");
}

/// An option of another shape would do nothing, and the user should know.
void warn_of_idle_options(cli::Job& job, const cli::Command& command, const road::SectionOptions& section) {
    const auto is = [&](road::Shape shape) { return !section.profile && section.shape == shape; };
    const bool is_tube = section.is_tube();
    const std::initializer_list<std::pair<std::string, bool>> uses{
        {"--radius", is_tube},
        {"--sides", is_tube},
        {"--width", !is_tube},
        {"--bank", !is_tube},
        {"--rails", is(road::Shape::ribbon)},
        {"--wall-height", is(road::Shape::channel)},
        {"--thickness", is(road::Shape::ribbon) || is(road::Shape::channel)}};
    for (const auto& [name, is_used] : uses)
        if (command.given(name) && !is_used) job.warn(name + " does nothing for this cross-section; see --shape");
}

void tell(cli::Job& job, const std::string& file, const std::vector<road::Message>& messages) {
    for (road::Message message : messages) {
        message.place.file = file;
        const std::string text = describe(message.place, message.problem, message.remedy);
        message.is_warning ? job.warn(text) : job.note(text);
    }
}

void write_mesh(cli::Job& job, const Settings& settings, const road::Sweep& sweep) {
    const bool is_stl = settings.output.format == Format::stl;
    MeshStream mesh = is_stl ? sweep.bare() : sweep.shaded();
    std::atomic<std::size_t> begun = 0;
    mesh.piece = [&, make_piece = mesh.piece](std::size_t index) {
        job.progress(begun++, mesh.piece_count, "pieces");
        return make_piece(index);
    };
    keep_freed_memory();
    const Sink sink = job.create(settings.output);
    Scene scene;
    scene.add("", mesh);
    if (is_stl) {
        if (const auto warning = write_stl(sink, scene)) job.warn(*warning);
        return;
    }
    write_obj(sink, scene, {.up = settings.up, .decimals = {.position = sweep.decimals()}});
}

void build(cli::Job& job, const cli::Command& command, const Settings& settings, const std::string& file,
           const road::CourseInput& input) {
    const road::OverpassOptions& overpass = settings.design.overpass;
    road::Design design = road::design_road(input, settings.design);
    tell(job, file,
         road::messages_about(input, design,
                              command.given("--max-grade") ? std::optional(overpass.max_grade) : std::nullopt));
    if (job.wants_report()) road::report_design(job.report(), input, design);
    if (settings.centerline && !design.blocked)
        road::write_centerline(job.create(*settings.centerline), design.line, settings.speed);

    const road::Spine spine(std::move(design.line), design.section);
    const road::Sweep sweep(spine, design.section, settings.texture_length);
    const std::vector<road::PlacedRepair> repairs = road::repairs_of(spine);
    job.report().set("vertices", sweep.vertex_count()).set("faces", sweep.triangle_count());
    if (job.wants_report()) job.report().set("repairs", road::report_repairs(input, repairs));
    if (settings.preview) job.create_preview (*settings.preview)(road::draw_preview(input, spine, design.blocked));
    if (design.blocked) throw road::blocked_overpass(input, *design.blocked, overpass);
    write_mesh(job, settings, sweep);
    tell(job, file, road::messages_about(input, repairs));
}

} // namespace

int main(int argc, char** argv) {
    Settings settings;
    cli::Command command(
        "course-mesh", "Build a road mesh along a course",
        "Draws a smooth curve through the points of a course, gives it heights, and sweeps a ribbon, a tube, a channel "
        "or your own cross-section along it. The road never folds, however tight its bends, and can bridge its own "
        "crossings.");
    declare_files(command, settings);
    declare_section(command, settings);
    declare_plan(command, settings.design);
    declare_heights(command, settings.design);

    return command.run(argc, argv, [&](cli::Job& job) {
        if (settings.profile) {
            const road::CourseInput rows = road::read_course_input(job.read(*settings.profile));
            settings.design.section.profile = about_file(*settings.profile, [&] { return road::profile_from(rows); });
        }
        Document document = job.read(settings.input);
        const std::string file = document.name;
        const road::CourseInput input = road::read_course_input(std::move(document), settings.track);
        for (const std::string& warning : input.warnings) job.warn(warning);
        about_file(file, [&] { build(job, command, settings, file, input); });
        warn_of_idle_options(job, command, settings.design.section);
    });
}
