#include "base/text/text.hpp"
#include "cli/command.hpp"
#include "envsim/output/explain.hpp"
#include "envsim/output/preview.hpp"
#include "envsim/output/report.hpp"
#include "envsim/output/site_model.hpp"
#include "envsim/site/site_reader.hpp"
#include "formats/model/write/obj_writer.hpp"

#include <fmt/format.h>

using namespace diorama;
using namespace diorama::envsim;

namespace {

struct Settings {
    std::string scene;
    std::size_t rules = 0;
    std::vector<std::string> ignored_boundaries;

    std::string trace = "-";
    TraceOptions reading;
    std::optional<std::vector<double>> origin;
    std::optional<std::string> times;
    TimelineOptions timeline;
    std::optional<Vec3> at;
    bool explain = false;

    QueryOptions query;
    cli::Destination output;
    std::optional<cli::Destination> preview;
    std::optional<cli::Destination> scene_obj;
    ObjOptions obj;
};

/// One of `words`, standing for its place among them.
template <class Value, class Words, class WordOf = std::identity>
cli::Kind<Value> one_of(const Words& words, WordOf word_of = {}) {
    std::vector<std::pair<std::string, Value>> meanings;
    meanings.reserve(words.size());
    for (const auto& word : words)
        meanings.emplace_back(std::invoke(word_of, word), static_cast<Value>(meanings.size()));
    return cli::choice(meanings);
}

std::vector<std::string> parse_column_list(std::string_view list) {
    std::vector<std::string> names;
    for (const std::string_view name : split(list, ',')) names.emplace_back(trim(name));
    return names;
}

void declare_inputs(cli::Command& command, Settings& settings) {
    command.section("Scene");
    command.option("--scene DIR", settings.scene, cli::text(), "Folder of area.json, boundary.json and the rest")
        .required();
    command.option("--rules NAME", settings.rules, one_of<std::size_t>(rule_sets, &Rules::name),
                   "Answer as Hakoniwa's documents say, or exactly as one of its programs does");
    command.option("--ignore-boundary NAME", settings.ignored_boundaries, cli::text(),
                   "Leave out a boundary, such as the ground");

    command.section("Trace");
    command.input("TRACE", settings.trace, "Poses: CSV, JSONL, a flight log or Twist PDUs");
    command.option("--at X,Y,Z", settings.at, cli::point3(), "Ask about one point in place of a trace");
    command.flag("--explain", settings.explain, "Say on stderr which areas hold that point, and why one won")
        .needs("--at");
    command
        .option("--trace-format NAME", settings.reading.format, one_of<TraceFormat>(trace_format_names),
                "Kind of trace")
        .by_default("by content");
    command.option("--frame NAME", settings.reading.frame, one_of<Frame>(frame_names), "Axes of the trace")
        .by_default("the format's");
    command.option("--origin X,Y,Z[,YAW]", settings.origin, cli::numbers(3, 4, cli::number(-farthest_m, farthest_m)),
                   "Where the trace's origin lies in the scene, and its turn to the left in degrees");
    command
        .option("--time-unit UNIT", settings.reading.time_power_of_ten,
                cli::choice<int>({{"s", 0}, {"ms", -3}, {"us", -6}, {"ns", -9}}), "Unit of the trace's times")
        .by_default("the format's");
    command.option("--times FILE", settings.times, cli::text(), "Seconds, one line a pose, for a trace without times");
    command
        .option("--rate HZ", settings.timeline.rate_hz, cli::number(1e-6, 1e9),
                "Poses a second, for a trace without times")
        .excludes("--times");
    command.option("--time-range A:B", settings.timeline.range, cli::Kind<TimeRange>{parse_time_range},
                   "Only poses from t = A up to but not B; +A counts from the first pose");
    command.option("--vehicle NAME", settings.reading.vehicle.name, cli::text(),
                   "Only this vehicle of a log that has several");
}

void declare_models(cli::Command& command, QueryOptions& query) {
    command.section("Models");
    command.flag("--derived", query.derived, "Add pressure_pa, air_density, airspeed and ground_effect");
    command.option("--elevation M", query.physics.elevation_m, cli::number(-1000, 20'000),
                   "Height of z = 0 above the sea");
    command.option("--rotor-radius M", query.physics.rotor_radius_m, cli::positive(), "For ground_effect");
    const auto strengths = cli::choice<Turbulence>(
        {{"light", Turbulence::light}, {"moderate", Turbulence::moderate}, {"severe", Turbulence::severe}});
    command.option("--turbulence LEVEL", query.turbulence, strengths, "Add Dryden gusts to the wind");
    command.flag("--gps-noise", query.gps_noise, "Add gps_x, gps_y and gps_z, as a receiver would report them");
    command.option("--gps-error M", query.range_error_m, cli::positive(), "The receiver's error at a DOP of 1")
        .needs("--gps-noise");
    command.option("--seed N", query.seed, cli::seed(), "Of the gusts and the GPS noise");
}

void declare_outputs(cli::Command& command, Settings& settings) {
    command.section("Output");
    command.output(settings.output, {Format::csv, Format::jsonl, Format::pdu, Format::pdu_signal},
                   "The answers, one a pose");
    command.option("--columns A,B,...", settings.query.columns, cli::Kind<std::vector<std::string>>{parse_column_list},
                   "These columns, in this order; also wind_speed, crossed, valid and gust_x, gust_y, gust_z");
    command.option("--precision N", settings.query.decimals, cli::whole(0, most_decimals), "Decimals");
    command
        .option("--fail-if CONDITION", settings.query.conditions, cli::Kind<Condition>{parse_condition},
                "Exit 1 if at any pose COLUMN <, <=, >, >=, == or != VALUE, or the cell is empty")
        .accumulates();
    command.side_output("--preview FILE", settings.preview, {Format::svg, Format::png}, "The plan and plots over time");
    command.side_output("--scene-obj FILE", settings.scene_obj, {Format::obj},
                        "Site and track as a model for wire-render");
    command.option("--up AXIS", settings.obj.up, cli::up_axis(), "The axis that points up in that model")
        .needs("--scene-obj");
}

Site load_site(const Settings& settings, cli::Job& job) {
    const std::string folder = settings.scene.ends_with('/') ? settings.scene : settings.scene + '/';
    const auto files = [&](std::string_view name) { return job.read_text_if_present(folder + std::string(name)); };
    Site site = about_file(settings.scene, [&] { return read_site(files, rule_sets.at(settings.rules)); });
    ignore_boundaries(site, settings.ignored_boundaries);
    for (const std::string& warning : site.warnings) job.warn(warning);
    job.note(fmt::format("{} areas, {} boundaries, {} transmitters, {} satellites", site.areas.ids.size(),
                         site.boundaries.names.size(), site.radio.transmitters.size(), site.radio.satellites.size()));
    return site;
}

Input open_trace(const Settings& settings, cli::Job& job) {
    if (!settings.at) return job.open(settings.trace);
    if (settings.trace != "-")
        throw Error(Place{.entry = "--at"}, "it stands in place of a trace", "give one of the two");
    return Input(Document{"--at", fmt::format("0,{},{},{}\n", settings.at->x, settings.at->y, settings.at->z)});
}

/// Settles what one option implies for another.
void complete(Settings& settings, const cli::Job& job) {
    settings.query.format = settings.output.format;
    settings.query.summary = job.wants_report() || settings.preview;
    settings.query.track = settings.preview || settings.scene_obj;
    if (const auto& origin = settings.origin) {
        settings.reading.origin = {(*origin)[0], (*origin)[1], (*origin)[2]};
        settings.reading.yaw_deg = origin->size() > 3 ? origin->back() : 0;
    }
    VehicleChoice& vehicle = settings.reading.vehicle;
    if (settings.query.follows_motion()) vehicle.others = VehicleChoice::Others::refuse;
    if (!vehicle.name.empty()) vehicle.others = VehicleChoice::Others::skip;
}

void run(const Settings& settings, cli::Job& job) {
    Input input = open_trace(settings, job);
    const Environment environment(load_site(settings, job));
    std::optional<LineReader> times;
    if (settings.times) times.emplace(job.open(*settings.times));
    const Sink answers = job.create(settings.output);
    const auto write_preview = settings.preview ? job.create_preview(*settings.preview) : nullptr;
    const Sink model = settings.scene_obj ? job.create_evidence(*settings.scene_obj) : Sink();

    TraceReader trace(std::move(input), settings.reading);
    job.note(fmt::format("reading {} as {}, in the {} frame", trace.name(), name_of(trace.format()),
                         name_of(trace.frame())));
    Timeline timeline(trace.name(), trace.has_times(), std::move(times), settings.timeline);
    if (settings.explain) fmt::print(stderr, "{}\n", join(explain(environment, trace.to_scene(*settings.at)), "\n"));
    const Findings findings = run_query(environment, trace, timeline, settings.query,
                                        {.write = answers,
                                         .warn = [&](std::string_view message) { job.warn(message); },
                                         .progress = [&](std::size_t poses) { job.progress(poses, 0, "poses"); }});

    if (job.wants_report()) add_to_report(environment.site(), trace, findings, job.report());
    if (write_preview) write_preview(draw_preview(environment, findings));
    if (settings.scene_obj) {
        Scene meshes;
        for (Mesh& mesh : site_meshes(environment.site(), findings.track->path())) meshes.add("", std::move(mesh));
        write_obj(model, meshes, settings.obj);
    }
    pass_or_throw(findings.gates, trace.name());
}

} // namespace

int main(int argc, char** argv) {
    cli::Command command("envsim-query", "Say what wind, air, walls and signal a drone met along its flight",
                         "Reads a Hakoniwa scene and a trace of poses, and answers each pose as it arrives. "
                         "The world is in metres, with x north, y west and z up.");
    const std::string query = "envsim-query --scene data/scenes/city ";
    command.example(query + "data/traces/flight.csv -o out.csv --preview plan.png", "What did this flight meet?");
    command.example(query + "--at 60,40,12 --explain", "Why does this point get that air?");
    command.example(query + "data/traces/flight.csv --fail-if 'crossed>0' -o out.csv",
                    "Fail a build if the drone flew through a wall");
    command.example(query + "--turbulence light -o out.jsonl < data/traces/flight.csv",
                    "Stream Disturbance messages with gusts");
    Settings settings;
    declare_inputs(command, settings);
    declare_models(command, settings.query);
    declare_outputs(command, settings);
    return command.run(argc, argv, [&](cli::Job& job) {
        complete(settings, job);
        run(settings, job);
    });
}
