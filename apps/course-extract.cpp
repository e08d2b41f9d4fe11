#include "cli/command.hpp"
#include "extract/placement.hpp"
#include "extract/preview.hpp"
#include "extract/report.hpp"
#include "formats/image/decode.hpp"

using namespace diorama;

namespace {

struct Settings {
    std::string input = "-";
    cli::Destination output;
    std::optional<cli::Destination> preview;
    std::optional<std::string> heights_from;
    std::optional<int> page;
    extract::ReadOptions read;
    extract::Placement placement;
};

void declare(cli::Command& command, Settings& settings) {
    using extract::Mode;
    using extract::OrderRule;
    command.example("course-extract drawing.png -o course.json --preview seen.png", "Find the course, and check it");
    command.example("course-extract drawing.png | course-mesh -o road.obj", "From a drawing to a road");
    command.example("course-extract map.png --resolution 0.05 --origin -12,-30 -o track.csv",
                    "Centreline and widths of a ROS map, in metres");
    command.example("course-extract edited.png --heights-from old.json -o new.json",
                    "Keep the heights typed into the last version");

    command.input("IMAGE", settings.input, "A drawing of a course, with or without markers");
    command.output(settings.output, {Format::json, Format::csv}, "The course");
    command.side_output("--preview FILE", settings.preview, {Format::png, Format::svg},
                        "Numbered points, direction, crossings and doubtful links over the drawing");

    command.section("Reading the drawing");
    command.option("--mode MODE", settings.read.mode,
                   cli::choice<Mode>({{"auto", Mode::automatic}, {"markers", Mode::markers}, {"trace", Mode::trace}}),
                   "Use the markers or trace the line; auto traces unless there are green markers");
    command.option("--order RULE", settings.read.order,
                   cli::choice<OrderRule>({{"auto", OrderRule::automatic}, {"nearest", OrderRule::nearest}}),
                   "Order markers by the line under them and by bending, or always go on to the nearest");
    command.option("--page N", settings.page, cli::whole(1), "Page of a TIFF that has several");

    command.section("The course");
    command.flag("--closed", settings.read.closed, "Join the ends").by_default("unless it has a goal or two ends");
    command.flag("--open", settings.read.closed, "Leave the ends apart", false).excludes("--closed");
    command.option("--start X,Y", settings.read.start, cli::point2(cli::number(0)),
                   "Begin near this column and row, not at the blue marker");
    command.flag("--reverse", settings.read.reverse, "Run the other way; a loop keeps its start");
    command.option("--spacing PX", settings.read.spacing_px, cli::positive(), "Space the points evenly")
        .by_default("one a marker, or as few as the bends need");
    command.option("--heights-from FILE", settings.heights_from, cli::text(),
                   "Carry the heights and deltas of an older course file over to the nearest new points");

    command.section("Metres");
    command.option("--resolution M_PER_PX", settings.placement.metres_per_px, cli::number(1e-5, 1e6),
                   "Write metres, with y running north");
    command
        .option("--origin X,Y", settings.placement.origin_m, cli::point2(),
                "Where the lower left corner of the picture lies, in metres")
        .needs("--resolution");
}

extract::Reading read_drawing(cli::Job& job, const Settings& settings, const Image& image, const std::string& name) {
    try {
        return extract::read_course(image, settings.read);
    } catch (const Error& error) {
        if (error.status() == Status::negative) {
            job.report().set("points", 0);
            if (settings.preview) job.create_preview (*settings.preview)(extract::preview_of_failure(image));
        }
        throw error.at({.file = name});
    }
}

void extract_course(cli::Job& job, Settings settings) {
    const Document file = job.read(settings.input);
    const Image image = on_paper(decode_image(file, settings.page));
    const Vec2 size(image.width, image.height);
    Course old;
    if (settings.heights_from) {
        old = parse_course(job.read(*settings.heights_from));
        settings.read.earlier =
            about_file(*settings.heights_from, [&] { return extract::pixels_of(old, size, settings.placement); });
    }

    const extract::Reading reading = read_drawing(job, settings, image, file.name);
    Course course = extract::course_of(reading.line, size, settings.placement);
    if (job.wants_report()) job.report() = extract::report_of(reading, course);
    for (const std::string& warning : extract::warnings_of(reading)) job.warn(describe({.file = file.name}, warning));
    if (settings.heights_from) {
        const extract::Line old_line{.points = settings.read.earlier, .closed = old.closed.value_or(false)};
        const extract::Carried carried = extract::carry_heights(old.rows, old_line, course.rows, reading.line);
        job.report().set("heights_kept", carried.kept).set("heights_lost", carried.lost);
        for (const std::string& warning : extract::warnings_of(carried, *settings.heights_from)) job.warn(warning);
    }
    if (settings.preview) job.create_preview (*settings.preview)(extract::preview(image, reading));
    write_course(job.create(settings.output), course, settings.output.format);
}

} // namespace

int main(int argc, char** argv) {
    cli::Command command(
        "course-extract", "Turn a drawing of a course into points in driving order",
        "Dot the way with a blue start, green waypoints and a red goal, or none for a loop; magenta guides steer the "
        "order and are not written. Without markers it traces a stroke, or the road between two outlines, straight "
        "through crossings.");
    Settings settings;
    declare(command, settings);
    return command.run(argc, argv, [&](cli::Job& job) { extract_course(job, settings); });
}
