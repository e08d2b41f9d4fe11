#include "base/io/numbered_name.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "cli/command.hpp"
#include "cli/model_input.hpp"
#include "cli/picture_size.hpp"
#include "wire/model/shapes.hpp"
#include "wire/option_text.hpp"
#include "wire/renderer.hpp"

#include <fmt/format.h>

using namespace diorama;
using namespace diorama::wire;

namespace {

constexpr int most_frames = 1'000'000;
constexpr std::size_t frames_of_an_animation = 60;
constexpr double widest_line_px = 200;

struct Request {
    std::vector<std::string> models;
    std::optional<Shape> shape;
    std::optional<UpAxis> up;
    cli::Destination output;
    std::optional<int> frames;
    FrameRange range;
    std::optional<Bearing> view;
    std::optional<Vec2> orbit;
    std::optional<bool> orthographic;
    std::optional<std::string> camera_path;
    std::optional<Vec2> page_mm;
    double margin_mm = 10;
    std::optional<double> mm_per_unit;
    std::optional<cli::PictureSize> size;
    std::optional<bool> intersections;
    std::optional<bool> fades;
    SubjectOptions subject;
    ShotOptions shot;
    StyleOptions style;
    OutputOptions encoding;
};

void declare_files(cli::Command& command, Request& request) {
    const auto shapes = cli::choice<Shape>({{"cube", Shape::cube},
                                            {"pyramid", Shape::pyramid},
                                            {"tetrahedron", Shape::tetrahedron},
                                            {"sphere", Shape::sphere},
                                            {"torus", Shape::torus},
                                            {"grid", Shape::grid}});
    // The classic demonstration has a left-handed camera. Mirrored in z, it is ours, with both spins reversed.
    const cli::Settings classic{{"size", "320x320"}, {"eye", "0,0,50"},     {"target", "0,0,0"},
                                {"fov", "90"},       {"spin", "y=-1,x=-1"}, {"color", "#0000ff"}};
    command.input("MODEL", request.models,
                  "OBJ, STL, PLY, glTF, GLB or 3MF; several make one scene, with a colour each");
    command.output(request.output, {Format::png, Format::svg, Format::apng, Format::gif, Format::raw},
                   "The picture or animation; out/%04d.png numbers the frames from 0");
    command.section("Model");
    command.option("--shape NAME", request.shape, shapes, "A built-in model, 20 across");
    command.option("--up AXIS", request.up, cli::up_axis(), "The axis that points up in the models")
        .by_default("z in STL and 3MF, else y");
    command.preset("--preset NAME", {{"classic", classic}}, "The tumbling blue cube; other options change it");
}

void declare_lines(cli::Command& command, Request& request) {
    const auto styles = cli::choice<Hidden>(
        {{"show", Hidden::show}, {"remove", Hidden::remove}, {"dash", Hidden::dash}, {"dim", Hidden::dim}});
    const auto edges = cli::choice<EdgeChoice>(
        {{"all", EdgeChoice::all}, {"feature", EdgeChoice::feature}, {"none", EdgeChoice::none}});
    const auto width = cli::number(0.05, widest_line_px);
    command.section("Lines");
    command.option("--hidden STYLE", request.style.hidden, styles, "What becomes of lines behind faces")
        .by_default("show; with --shade, remove");
    command
        .option("--edges WHICH", request.subject.edges, edges,
                "Every edge; only creases, silhouettes and borders; or none")
        .by_default("all; with --shade, feature");
    command.option("--crease-angle DEG", request.subject.crease_angle_deg, cli::number(0, 180),
                   "At a crease the surface turns by more than this");
    command
        .flag("--intersections", request.intersections,
              "Draw where faces cut through each other, as --edges feature does")
        .opposes("--no-intersections");
    command.flag("--no-intersections", request.intersections, "Leave those curves out", false);
    command.flag("--fade", request.fades, "Lighten lines that crowd together, as --shade and --camera-path do")
        .opposes("--no-fade");
    command.flag("--no-fade", request.fades, "Keep every line at full strength", false);
    command.option("--color COLOR", request.style.colors, cli::color(), "Of the lines, for one model after another")
        .by_default("black");
    command.option("--line-width PX", request.style.line_width_px, width, "Width of the lines");
    command.option("--dot-size PX", request.style.dot_size_px, width, "Diameter of a point's dot")
        .by_default("5 to 1, by their number");
}

void declare_picture(cli::Command& command, Request& request) {
    command.section("Picture");
    command.flag("--shade", request.style.shaded, "Fill the faces: lit, in their materials' colours and textures");
    command
        .option("--face-color COLOR", request.subject.face_colors, cli::color(),
                "Of faces without a material, for one model after another")
        .needs("--shade")
        .by_default("grey");
    command.option("--size WxH", request.size, cli::picture_size(), "In pixels; one number gives a square")
        .by_default("800x800");
    command.option("--background COLOR", request.style.background, cli::color(), "A colour, or transparent");
    command.section("Paper");
    command.option("--page-size SIZE", request.page_mm, cli::Kind<Vec2>{parse_page_size},
                   "Paper for an SVG: A4, A3-landscape, letter, 300x200mm");
    command.option("--margin MM", request.margin_mm, cli::number(0), "From the edge of the page to the drawing");
    command
        .option("--scale MM", request.mm_per_unit, cli::positive(),
                "Millimetres on paper to a unit of the model, in a parallel view; the page is A4 unless given")
        .excludes("--perspective")
        .excludes("--fov")
        .excludes("--camera-path")
        .by_default("as large as fits");
}

void declare_camera(cli::Command& command, Request& request) {
    constexpr double cube_diagonal_deg = 35.264389682754654;
    const auto views = cli::choice<Bearing>({{"front", {0, 0}},
                                             {"back", {180, 0}},
                                             {"left", {-90, 0}},
                                             {"right", {90, 0}},
                                             {"top", {0, 90}},
                                             {"bottom", {0, -90}},
                                             {"isometric", {45, cube_diagonal_deg}}});
    Aim& aim = request.shot.aim;
    command.section("Camera");
    command.option("--view NAME", request.view, views, "A named side, orthographic unless --perspective is given")
        .excludes("--orbit")
        .excludes("--eye");
    command
        .option("--orbit RIGHT,UP", request.orbit, cli::point2(),
                "Look from so many degrees right of the front, and above")
        .excludes("--eye")
        .by_default("30,20; for a flat model 30,45");
    command.option("--eye X,Y,Z", aim.eye, cli::point3(), "Where the camera stands, in the model's coordinates")
        .by_default("as close as fits");
    command.option("--target X,Y,Z", aim.target, cli::point3(), "The point at the centre of the picture");
    command.option("--fov DEG", aim.fov_deg, cli::number(0.1, 179), "Vertical field of view");
    command.flag("--ortho", request.orthographic, "Parallel projection").opposes("--perspective");
    command.flag("--perspective", request.orthographic, "Central projection", false);
    command
        .option("--camera-path FILE", request.camera_path, cli::text(),
                "Drive along a CSV path, such as course-mesh --centerline writes")
        .excludes("--eye")
        .excludes("--target")
        .excludes("--view")
        .excludes("--orbit")
        .excludes("--ortho");
    command.option("--eye-height H", request.shot.path_camera.eye_height, cli::number(), "Of the camera above its path")
        .needs("--camera-path");
    command
        .option("--look-ahead D", request.shot.path_camera.look_ahead, cli::positive(),
                "How far along its path the camera looks")
        .needs("--camera-path")
        .by_default("ten eye heights");
}

void declare_motion(cli::Command& command, Request& request) {
    command.section("Motion");
    command.option("--frames N", request.frames, cli::whole(1, most_frames), "Frames in the whole animation")
        .by_default("1; 60 for GIF and APNG");
    command.option("--frame-range A:B", request.range, cli::Kind<FrameRange>{parse_frame_range},
                   "Draw only frames A up to but not B");
    command
        .option("--spin AXIS=DEG,...", request.shot.spins, cli::Kind<std::vector<Spin>>{parse_spins},
                "Degrees a frame about the model's centre, applied in this order")
        .by_default("one full turn");
    command.option("--move X,Y,Z", request.shot.move, cli::point3(), "How far the model moves in a frame");
    command.option("--fps N", request.encoding.frames_per_second, cli::number(0.01, 1000),
                   "Frames a second in GIF and APNG");
}

bool is_animation(Format format) {
    return format == Format::gif || format == Format::apng;
}

/// These three fill in the defaults that depend on other options.
void settle_lines(Request& request, const cli::Command& command) {
    SubjectOptions& subject = request.subject;
    StyleOptions& style = request.style;
    subject.shaded = style.shaded;
    if (style.shaded && !command.given("--edges")) subject.edges = EdgeChoice::feature;
    if (style.shaded && !command.given("--hidden")) style.hidden = Hidden::remove;
    if (!style.shaded && subject.edges == EdgeChoice::none)
        throw Error("--edges: with none, nothing is left to draw", "add --shade");
    if (!style.shaded && command.given("--crease-angle") && !command.given("--edges"))
        throw Error("--crease-angle: it does nothing here", "add --edges feature, or --shade");
    subject.faces_hide = style.hidden != Hidden::show;
    subject.intersections = request.intersections.value_or(subject.edges == EdgeChoice::feature && !style.shaded);
    style.fades = request.fades.value_or(style.shaded || request.camera_path);
    if (command.given("--fade") && request.output.format == Format::svg)
        throw Error("--fade: SVG lines cannot fade", "write a PNG, or leave --fade out");
}

void settle_paper(Request& request, const cli::Command& command) {
    Size& size = request.shot.viewport.size;
    if (request.size) size = request.size->sides.value_or(Size(request.size->longer_side));
    if (!request.page_mm && !request.mm_per_unit) {
        if (command.given("--margin")) throw Error("--margin: there is no page", "add --page-size");
        return;
    }
    if (request.output.format != Format::svg)
        throw Error(fmt::format("{}: only SVG has a page", request.page_mm ? "--page-size" : "--scale"),
                    "write a .svg file, or give --size");
    const Paper paper{request.page_mm.value_or(parse_page_size("A4")), request.margin_mm};
    request.encoding.paper = paper;
    if (!request.size) size = picture_size_on(paper);
    if (request.mm_per_unit) request.shot.aim.pixels_per_unit = *request.mm_per_unit * pixels_per_mm(paper, size);
    if (!command.given("--background")) request.style.background = colors::transparent; // a pen would outline it
}

void settle_shot(Request& request, const cli::Command& command) {
    const Format format = request.encoding.format = request.output.format;
    ShotOptions& shot = request.shot;
    shot.frames = request.frames.value_or(is_animation(format) ? frames_of_an_animation : 1);
    if (!command.given("--frame-range")) request.range = {0, shot.frames};
    if (request.range.end > shot.frames)
        throw Error(fmt::format("--frame-range: it runs past the last frame, {}", shot.frames - 1),
                    "give --frames for the whole animation");
    shot.aim.bearing = request.orbit ? Bearing{request.orbit->x, request.orbit->y} : request.view;
    shot.aim.orthographic = request.orthographic.value_or(request.view || request.mm_per_unit);
    if (request.models.empty() && !request.shape && command.given("--preset")) request.shape = Shape::cube;
    if (request.models.empty() && !request.shape) request.models = {"-"};
}

/// Scripts may pass these, so they are no errors.
void warn_of_idle_options(cli::Job& job, const Request& request, const cli::Command& command) {
    if (command.given("--crease-angle") && !request.style.shaded && request.subject.edges != EdgeChoice::feature)
        job.warn("--crease-angle does nothing here; it is only for --edges feature and --shade");
    if (command.given("--fov") && !command.given("--preset") && request.shot.aim.orthographic &&
        !request.shot.aim.eye && !request.camera_path)
        job.warn("--fov does nothing in a parallel view; add --perspective");
}

Subject read_subject(cli::Job& job, const Request& request) {
    SubjectBuilder builder(request.subject);
    for (const std::string& path : request.models) {
        const std::string name = path == "-" ? "stdin" : path;
        Scene scene = cli::read_model_file(job, path, request.subject.shaded);
        scene.up = request.up.value_or(scene.up);
        for (const std::string& warning : about_file(name, [&] { return builder.add(std::move(scene)); }))
            job.warn(describe({name}, warning));
    }
    if (request.shape) builder.add(make_shape(*request.shape, request.up.value_or(builder.up())));
    return builder.finish();
}

/// The pattern of the output's name, if it has one. Throws Error where the frames do not suit the name.
std::optional<NumberedName> frame_names(const Request& request) {
    const auto& [path, format, chosen] = request.output;
    std::optional<NumberedName> names = NumberedName::parse(path);
    if (names && is_animation(format))
        throw Error(Place{path}, "an animation is one file", "leave the number out of its name");
    const bool holds_one_picture =
        format == Format::svg || (format == Format::png && lower_case(path).ends_with(".png"));
    if (!names && holds_one_picture && request.range.count() > 1)
        throw Error(fmt::format("--frames: {} frames do not fit in one picture", request.range.count()),
                    fmt::format("number them with -o frames/%04d.{}, or write .apng or .gif", name_of(format)));
    return names;
}

[[noreturn]] void refuse_blank_picture() {
    throw Error("nothing is in view", "check where the camera stands and looks, or leave that to the default");
}

void write_frames(cli::Job& job, const Renderer& renderer, const Request& request,
                  const std::optional<NumberedName>& names) {
    const FrameRange range = request.range;
    const auto append = names ? nullptr : renderer.frame_writer(job.create(request.output), range.count());
    const auto make = [&](std::size_t index) {
        Frame frame = renderer.frame(range.begin + index);
        if (frame.is_blank && request.shot.frames == 1) refuse_blank_picture();
        if (names)
            job.publish({names->with(range.begin + index), request.output.format},
                        [&](const Sink& sink) { sink(frame.bytes); });
        return frame;
    };
    std::size_t done = 0;
    std::size_t blank = 0;
    std::vector<std::string> hashes;
    ordered_map(range.count(), make, [&](const Frame& frame) {
        if (append) append(frame);
        if (!frame.pixel_hash.empty()) hashes.push_back(frame.pixel_hash);
        blank += frame.is_blank ? 1 : 0;
        job.progress(++done, range.count(), "frames");
    });
    if (blank == request.shot.frames) refuse_blank_picture();
    if (blank > 0) job.warn(fmt::format("nothing is in view in {} of {} frames", blank, range.count()));
    job.report().set("frames", range.count()).set("first_frame", range.begin).set("size", request.shot.viewport.size);
    if (!hashes.empty()) job.report().set("pixel_hash", request.shot.frames == 1 ? Json(hashes.front()) : Json(hashes));
}

/// With enough decimals for a millionth of the box, however small it is.
Json corners_of(const Box3& box) {
    constexpr int most_decimals = 15;
    int decimals = 6;
    for (double size = glm::length(box.size()); size > 0 && size < 1 && decimals < most_decimals; size *= 10)
        ++decimals;
    Json corners = Json::array();
    for (const Vec3& corner : {box.low, box.high})
        corners.push(std::vector{Json(corner.x, decimals), Json(corner.y, decimals), Json(corner.z, decimals)});
    return corners;
}

void render(cli::Job& job, Request& request) {
    const std::optional<NumberedName> names = frame_names(request);
    if (request.camera_path) {
        request.shot.path = read_camera_path(job.read_text(*request.camera_path));
        for (const std::string& warning : request.shot.path->warnings) job.warn(warning);
    }
    keep_freed_memory();
    const Subject subject = read_subject(job, request);
    job.note(
        fmt::format("{} vertices, {} faces, {} edges", subject.vertex_count, subject.face_count, subject.edge_count));
    job.report()
        .set("vertices", subject.vertex_count)
        .set("faces", subject.face_count)
        .set("edges", subject.edge_count);
    job.report().set("bounds", corners_of(subject.file_bounds));
    request.encoding.hashes_pixels = job.wants_report();

    const Renderer renderer(subject, request.shot, settle_style(request.style, subject), request.encoding);
    write_frames(job, renderer, request, names);
    if (names) job.warn_of_leftovers(*names, request.shot.frames, "frame");
}

} // namespace

int main(int argc, char** argv) {
    Request request;
    cli::Command command(
        "wire-render", "Draw 3-D models as lines or shaded: stills, animations and plots",
        "Draws OBJ, STL, PLY, glTF and 3MF models as lines, with hidden ones shown, removed, dashed or dimmed; or "
        "shaded, in their colours and textures. It needs no display and no GPU. Without camera options it frames the "
        "model by itself.");
    command.example("wire-render truck.glb --shade -o truck.png", "A preview with materials and textures");
    command.example("wire-render part.stl --hidden remove -o part.png", "A picture of a model");
    command.example("wire-render part.stl --edges feature --hidden dash --view isometric -o part.svg",
                    "A technical drawing, for print or a pen plotter");
    command.example("wire-render tree.obj -o turntable.gif", "One full turn, looping");
    command.example("wire-render road.obj --camera-path lap.csv --frames 600 -o drive/%04d.png",
                    "A drive along a centreline");
    command.example("wire-render --preset classic --frames 360 -o cube.apng", "The classic tumbling cube");
    declare_files(command, request);
    declare_lines(command, request);
    declare_picture(command, request);
    declare_camera(command, request);
    declare_motion(command, request);
    return command.run(argc, argv, [&](cli::Job& job) {
        settle_lines(request, command);
        settle_paper(request, command);
        settle_shot(request, command);
        warn_of_idle_options(job, request, command);
        render(job, request);
    });
}
