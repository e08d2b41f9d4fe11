#include "envsim/output/report.hpp"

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

Json json_of(const Gate& gate) {
    Json first;
    if (const std::optional<Offence>& offence = gate.first_offence()) {
        const bool is_name = gate.column().kind == Column::Kind::name && !std::isnan(offence->value);
        first = Json::object()
                    .set("t", offence->pose.seconds)
                    .set("pose", offence->pose.number)
                    .set("position", offence->pose.position)
                    .set("value", is_name ? Json(gate.column().names[index_in(offence->value)]) : Json(offence->value));
    }
    return Json::object()
        .set("condition", gate.condition().text)
        .set("failed_poses", gate.failed())
        .set("first", std::move(first));
}

} // namespace

void add_to_report(const Site& site, const TraceReader& trace, const Findings& findings, Json& report) {
    const Summary& summary = findings.summary.value();
    Json crossings = Json::array();
    for (const Summary::Encounter& crossing : summary.crossings) crossings.push(json_of(site, crossing));
    Json gates = Json::array();
    for (const Gate& gate : findings.gates) gates.push(json_of(gate));
    const bool passed = std::ranges::all_of(findings.gates, [](const Gate& gate) { return gate.failed() == 0; });

    report.set("passed", passed)
        .set("rules", site.rules.name)
        .set("trace_format", name_of(trace.format()))
        .set("frame", name_of(trace.frame()))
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
