#include "road/surface/junctions.hpp"

#include "road/overlaps/meetings.hpp"

namespace diorama::road {
namespace {

std::size_t slot_of(int span) {
    return span < 0 ? 0 : (span == 0 ? 1 : 2);
}

} // namespace

Junctions::Junctions(const Spine& spine, const Section& section)
    : spine_(spine), section_(section),
      map_(spine, [&](std::size_t i) { return spine.line().stations[i].is_at_junction; }) {
    const Centerline& line = spine.line();
    for (std::size_t i = 0; i < line.size(); ++i)
        if (line.stations[i].is_at_junction || line.stations[line.previous(i)].is_at_junction) examine(i);
}

std::optional<double> Junctions::other_road_at(const Vec3& point, std::size_t station, bool only_earlier) const {
    const Centerline& line = spine_.line();
    const Station& here = line.stations[station];
    return map_.find_at(point, [&](std::size_t segment, double height) {
        const double way = std::abs(line.stations[segment].distance - here.distance);
        const bool is_own = std::min(way, line.closed ? line.length - way : way) < here.width() || segment == station ||
                            segment == line.next(station) || segment == line.previous(station) ||
                            segment == line.previous(line.previous(station));
        return !is_own && (!only_earlier || segment < station) &&
               std::abs(height - point.z) < level_tolerance * here.width();
    });
}

void Junctions::examine(std::size_t station) {
    constexpr double dive_in_widths = 0.02;
    const Centerline& line = spine_.line();
    const SectionFrame frame = spine_.section_frame(station);
    const double width = line.stations[station].width();
    for (const int span : {-1, 0, 1}) {
        const auto at = [&](double aside) { return frame.place({static_cast<double>(span), span * aside}); };
        const Vec3 point = at(0);
        const std::optional<double> cover = other_road_at(point, station, true);
        if (cover) changes_[station].dives[slot_of(span)] = dive_in_widths * width + std::max(0.0, point.z - *cover);

        // Of two barriers that lie on each other, the earlier stays.
        const double margin = width / 100;
        if (span == 0 ||
            !(cover || other_road_at(at(-margin), station, true) || other_road_at(at(margin), station, false) ||
              other_road_at(at(section_.overhang + margin), station, false)))
            continue;
        // A barrier rises again over a whole segment, which must lie clear of the other road too.
        for (const std::size_t near : {line.previous(station), station, line.next(station)})
            changes_[near].is_open[span < 0 ? 0 : 1] = true;
    }
}

Vec3 Junctions::place_at_junction(std::size_t station, const SectionFrame& frame, const SectionPoint& point,
                                  bool dives) const {
    const auto found = changes_.find(station);
    if (found == changes_.end()) return frame.place(point);
    const Change& change = found->second;
    const bool sinks = point.up > 0 && change.is_open[point.span < 0 ? 0 : 1];
    return frame.place({point.span, point.aside, sinks ? section_.opened_top : point.up}) -
           Vec3{0, 0, dives ? change.dives[slot_of(static_cast<int>(point.span))] : 0};
}

bool Junctions::is_covered(SurfacePoint point) const {
    const auto found = changes_.find(point.station);
    return found != changes_.end() && found->second.dives[slot_of(point.span)] > 0;
}

bool Junctions::is_open(std::size_t station, int side) const {
    const auto found = changes_.find(station);
    return found != changes_.end() && found->second.is_open[side < 0 ? 0 : 1];
}

double Junctions::share_to_cover(SurfacePoint bare, SurfacePoint covered) const {
    constexpr int halvings = 9;
    const auto place = [&](SurfacePoint point) {
        return spine_.section_frame(point.station).place({static_cast<double>(point.span)});
    };
    const Vec3 from = place(bare);
    const Vec3 to = place(covered);
    Vec2 shares{least_share, 1 - least_share};
    for (int step = 0; step < halvings; ++step) {
        const double share = (shares.x + shares.y) / 2;
        (other_road_at(glm::mix(from, to, share), covered.station, true) ? shares.y : shares.x) = share;
    }
    return shares.y;
}

} // namespace diorama::road
