#include "envsim/output/report.hpp"

#include "base/text/text.hpp"

namespace diorama::envsim {
namespace {

Json stays_of(const Site& site, const Summary& summary) {
    Json stays = Json::array();
    for (const Summary::Stay& stay : summary.stays)
        stays.push(Json::object()
                       .set("area_id", stay.area == none ? Json() : Json(site.areas.ids[stay.area]))
                       .set("seconds", stay.seconds)
                       .set("poses", stay.poses)
                       .set("first_t", stay.first_t));
    return stays;
}

Json extremes_of(const Summary& summary) {
    Json extremes = Json::object();
    for (const auto& [column, lowest, highest, empty_cells] : summary.ranges) {
        const auto when = [](const Summary::Extreme& extreme) {
            return std::isnan(extreme.value) ? missing : extreme.t;
        };
        extremes.set(column.name, Json::object()
                                      .set("min", lowest.value)
                                      .set("min_t", when(lowest))
                                      .set("max", highest.value)
                                      .set("max_t", when(highest))
                                      .set("empty", empty_cells));
    }
    return extremes;
}

Json json_of(const Site& site, const Summary::Encounter& encounter) {
    return Json::object()
        .set("boundary", site.boundaries.names[encounter.boundary])
        .set("t", encounter.t)
        .set("position", encounter.position);
}

Json json_of(const GateResult& gate, const Moment& moment) {
    const Column& column = gate.test.column();
    const bool is_name = column.kind == Column::Kind::name && !std::isnan(moment.value);
    return Json::object()
        .set("t", moment.seconds)
        .set("pose", moment.pose)
        .set("position", moment.position)
        .set("value", is_name ? Json(column.names[index_in(moment.value)]) : Json(moment.value))
        .set("object", moment.object == none ? Json() : Json(gate.object_name(moment)));
}

Json json_of(const GateResult& gate) {
    Json stretches = Json::array();
    for (const Stretch& stretch : gate.earliest)
        stretches.push(Json::object()
                           .set("from_t", stretch.first.seconds)
                           .set("to_t", stretch.last_seconds)
                           .set("worst", json_of(gate, stretch.worst)));
    return Json::object()
        .set("condition", gate.test.condition().text)
        .set("failed_poses", gate.failed_poses)
        .set("first", gate.failed() ? json_of(gate, gate.earliest.front().first) : Json())
        .set("failed", gate.failures)
        .set("failures", std::move(stretches));
}

/// As `--home` takes it.
Json json_of(const Home& home) {
    constexpr int degree_decimals = 9;
    if (!home.place) return {};
    Json numbers = Json::array();
    numbers.push({home.place->lat_deg, degree_decimals}).push({home.place->lon_deg, degree_decimals});
    if (home.altitude_m) numbers.push({*home.altitude_m, 3});
    return numbers;
}

} // namespace

void add_to_report(const Site& site, const TraceReader& trace, const Findings& findings, Json& report) {
    const Summary& summary = findings.summary.value();
    Json crossings = Json::array();
    for (const Summary::Encounter& crossing : summary.crossings) crossings.push(json_of(site, crossing));
    Json gates = Json::array();
    for (const GateResult& gate : findings.gates) gates.push(json_of(gate));
    const bool passed = std::ranges::none_of(findings.gates, &GateResult::failed);
    const TraceFacts& facts = trace.facts();

    report.set("passed", passed)
        .set("rules", site.rules.name)
        .set("trace_format", name_of(facts.format))
        .set("topic", facts.topic.empty() ? Json() : Json(printable(facts.topic)))
        .set("frame", facts.coordinates == Coordinates::metres ? name_of(facts.frame) : "degrees")
        .set("home", json_of(facts.home))
        .set("poses", findings.poses)
        .set("invalid_poses", summary.invalid_poses)
        .set("duration", summary.duration_s)
        .set("length", summary.length_m)
        .set("gates", std::move(gates))
        .set("closest_approach",
             summary.closest ? json_of(site, *summary.closest).set("distance", summary.closest->distance_m) : Json())
        .set("crossed", summary.crossing_count)
        .set("crossings", std::move(crossings))
        .set("areas", stays_of(site, summary))
        .set("extremes", extremes_of(summary));
}

} // namespace diorama::envsim
