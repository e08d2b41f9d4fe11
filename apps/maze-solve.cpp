#include "cli/command.hpp"
#include "formats/image/decode.hpp"
#include "formats/image/jpeg.hpp"
#include "formats/image/png.hpp"
#include "maze/picture.hpp"
#include "maze/preview.hpp"
#include "maze/report.hpp"
#include "maze/text_grid.hpp"

using namespace diorama;

namespace {

struct Settings {
    std::string input = "-";
    cli::Destination output;
    std::optional<cli::Destination> route;
    std::optional<cli::Destination> preview;
    std::optional<int> page;
    maze::SolveOptions solve;
    maze::Style style;
};

cli::Kind<Pixel> pixel() {
    return {[](std::string_view word) {
        return Pixel(glm::round(cli::point2(cli::number(0, maze::longest_side.most)).parse(word)));
    }};
}

void declare(cli::Command& command, Settings& settings) {
    command.example("maze-solve photo.jpg -o solved.png", "Find the ends and draw the route");
    command.example("maze-solve maze.png --start 40,12 --goal 610,598 -o solved.svg", "Say where the ends are");
    command.example("maze-solve maze.png -o solved.png --preview seen.png", "See what was understood, also on failure");
    command.example("maze-solve maze.png -o solved.png --route route.json", "Keep the route for course-mesh");
    command.example("maze-solve grid.txt", "Solve a text grid of S . # G");

    command.input("IMAGE", settings.input, "A picture of a maze, or a text grid of S . # G");
    command.output(settings.output, {Format::png, Format::jpeg, Format::svg, Format::text},
                   "The maze with its route; text by default for a text grid");
    command.side_output("--route FILE", settings.route, {Format::json, Format::csv},
                        "The drawn route as a course file");
    command.side_output("--preview FILE", settings.preview, {Format::png, Format::svg},
                        "Walls, outside and ends as understood, and how far the search reached");

    command.section("Reading the maze");
    command.option("--start X,Y", settings.solve.given.start, pixel(), "Column and row of the start")
        .by_default("found");
    command.option("--goal X,Y", settings.solve.given.goal, pixel(), "Column and row of the goal").by_default("found");
    command
        .option("--threshold N", settings.solve.threshold, cli::whole(0, 255),
                "Grey level at or below which a pixel is wall")
        .by_default("it follows the light");
    command.flag("--invert", settings.solve.tone, "The walls are lighter than the corridors", maze::WallTone::light);
    command.option("--page N", settings.page, cli::whole(1), "Page of a TIFF that has several");

    command.section("Drawing the route");
    command.option("--path STYLE", settings.style.path,
                   cli::choice<maze::PathStyle>(
                       {{"centered", maze::PathStyle::centered}, {"shortest", maze::PathStyle::shortest}}),
                   "Down the middle of the corridors, or the raw pixel path");
    command.option("--color COLOR", settings.style.color, cli::color(), "Of the route")
        .by_default("one that stands out");
    command.option("--line-width PX", settings.style.line_width_px, cli::positive(1000), "Width of the route")
        .by_default("to suit the corridors");
}

/// Writes all that a negative answer has too, and throws that answer if it is one.
void account_for(cli::Job& job, const Settings& settings, const maze::Solution& solution, const std::string& name) {
    job.report() = maze::report_of(solution, settings.solve.given);
    if (settings.preview) job.create_preview (*settings.preview)(maze::preview(solution));
    if (solution.verdict != maze::Verdict::solved)
        throw maze::refusal_of(solution, settings.solve.given).at({.file = name});
}

void write_picture(cli::Job& job, const Settings& settings, Image picture, int zoom, const maze::Solution& solution,
                   const std::vector<Vec2>& line) {
    const Sink sink = job.create(settings.output);
    if (settings.output.format == Format::svg) {
        maze::route_figure(std::move(picture), zoom, solution, line, settings.style).write(sink, Format::svg);
        return;
    }
    picture = maze::route_picture(std::move(picture), zoom, solution, line, settings.style);
    if (job.wants_report()) job.report().set("pixel_hash", pixel_hash(picture));
    if (settings.output.format == Format::jpeg) {
        write_jpeg(picture, sink);
    } else {
        sink(encode_png(picture));
    }
}

std::vector<Vec2> trace_route(cli::Job& job, const Settings& settings, const maze::Solution& solution) {
    std::vector<Vec2> line = maze::route_line(solution, settings.style.path);
    if (settings.route)
        write_course(job.create(*settings.route), maze::course_along(line, solution.plan), settings.route->format);
    return line;
}

void solve_picture(cli::Job& job, const Settings& settings, const Document& file) {
    Image picture = on_paper(decode_image(file, settings.page));
    const maze::Solution solution = about_file(file.name, [&] { return maze::solve_image(picture, settings.solve); });
    account_for(job, settings, solution, file.name);
    const std::vector<Vec2> line = trace_route(job, settings, solution);
    if (settings.output.format == Format::text) {
        maze::write_grid(job.create(settings.output), solution);
    } else {
        write_picture(job, settings, std::move(picture), 1, solution, line);
    }
}

void solve_text(cli::Job& job, Settings settings, Document file) {
    const std::string name = file.name;
    maze::TextGrid grid = maze::parse_grid(std::move(file));
    const maze::Solution solution = about_file(name, [&] { return maze::solve_grid(grid, settings.solve.given); });
    account_for(job, settings, solution, name);
    const std::vector<Vec2> line = trace_route(job, settings, solution);
    if (!settings.output.format_chosen) settings.output.format = Format::text;
    if (settings.output.format == Format::text) {
        maze::write_grid(job.create(settings.output), std::move(grid), solution);
    } else {
        const int zoom = maze::comfortable_zoom(grid.walls);
        write_picture(job, settings, maze::layered_picture(colors::white, {{grid.walls, colors::black}}, zoom), zoom,
                      solution, line);
    }
}

} // namespace

int main(int argc, char** argv) {
    cli::Command command(
        "maze-solve", "Draw the shortest route through a picture of a maze",
        "Finds the walls in any light, seals the outside, and takes openings, coloured marks, dots or "
        "a centre room for the ends. Where the ends or the route would be a guess, it says why and exits "
        "with status 1.");
    Settings settings;
    declare(command, settings);
    return command.run(argc, argv, [&](cli::Job& job) {
        Document file = job.read(settings.input);
        if (looks_like_image(file.bytes) || !maze::looks_like_text(file.bytes)) {
            solve_picture(job, settings, file);
        } else {
            solve_text(job, settings, std::move(file));
        }
    });
}
