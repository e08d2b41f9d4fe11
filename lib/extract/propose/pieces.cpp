#include "extract/propose/readings.hpp"

#include "vision/region_shape.hpp"

namespace diorama::extract {
namespace {

double line_length(const Region& region) {
    constexpr double staircase = 1.2; // the sides of pixels overstate a slope by 1 to 1.41
    return static_cast<double>(region.perimeter) / (2 * staircase);
}

/// All but the background. A road may run off the picture or touch its edge, but it does not lie along it.
std::vector<Region> pieces_of(const Surface& surface) {
    const Pixel size(surface.mask.width(), surface.mask.height());
    std::vector<Region> pieces =
        find_regions(surface.mask, surface.outlined ? Connectivity::four : Connectivity::eight);
    std::erase_if(pieces, [&](const Region& piece) {
        std::size_t on_edge = 0;
        for (const Run& run : piece.runs)
            on_edge += run.y == 0 || run.y == size.y - 1
                           ? run.end - run.begin
                           : static_cast<int>(run.begin == 0) + static_cast<int>(run.end == size.x);
        return on_edge * (surface.outlined ? 8 : 3) > piece.perimeter;
    });
    std::ranges::stable_sort(pieces, std::greater{}, &Region::perimeter);
    return pieces;
}

std::vector<Region> longest_of(const std::vector<Region>& pieces, const Surface& surface) {
    constexpr std::size_t most_tried = 3;
    constexpr double least_share_of_picture = 0.04;
    constexpr double least_share_of_longest = 0.2;
    const double least_widths_long = surface.outlined ? 7 : 4;
    std::vector<Region> longest;
    for (const Region& piece : pieces)
        if (longest.size() < most_tried &&
            extent(piece) > least_share_of_picture * std::max(surface.mask.width(), surface.mask.height()) &&
            line_length(piece) >
                std::max(least_share_of_longest * line_length(pieces[0]), least_widths_long * line_width(piece)))
            longest.push_back(piece);
    return longest;
}

/// The pieces of about this width, which could continue one another beyond a gap, with pinholes filled. If they have
/// narrow holes, which may be either walls or paint on the road, a second surface has those filled too.
std::vector<Surface> surfaces_of(Surface plain, const std::vector<Region>& pieces, double width) {
    constexpr double most_width_ratio = 2.2;
    constexpr double widest_marking = 0.6; // widths
    plain.mask = Bitmap(plain.mask.width(), plain.mask.height());
    for (const Region& piece : pieces)
        if (const double own = line_width(piece); own <= most_width_ratio * width && width <= most_width_ratio * own)
            paint(plain.mask, piece);
    const double largest_pinhole = 8 + width * width / (plain.outlined || plain.is_room ? 32 : 8);
    std::vector<Region> markings;
    for (Region& hole : find_regions(inverted(plain.mask), plain.outlined ? Connectivity::eight : Connectivity::four)) {
        if (static_cast<double>(hole.area) <= largest_pinhole) {
            paint(plain.mask, hole);
        } else if (!plain.is_room && line_width(hole) < widest_marking * width) {
            markings.push_back(std::move(hole));
        }
    }
    std::vector<Surface> surfaces(markings.empty() ? 1 : 2, plain);
    for (const Region& marking : markings) paint(surfaces[1].mask, marking);
    return surfaces;
}

/// A line that has an edge at the same distance on both sides, a width or more away, is painted along the middle of a
/// road. This is the width of that road.
std::optional<double> width_of_road(const Trace& trace, const Drawing& drawing) {
    constexpr double most_widths_aside = 16;
    constexpr double least_share = 0.6;
    constexpr int clear_step = 60;
    const std::vector<Station> stations = stations_along(trace.line, 60);
    const double farthest = std::min(most_widths_aside * trace.width, extent_of(trace.line.points) / 10);
    const auto edge_of = [&](const Station& station, double side) {
        double distance = trace.width / 2 + 2;
        const Color road = color_at(drawing.image, station.aside(side * distance));
        const int step = std::clamp(difference(road, drawing.paper) / 2, least_contrast, clear_step);
        while (distance < farthest && difference(road, color_at(drawing.image, station.aside(side * distance))) < step)
            distance += 0.5;
        return distance;
    };
    std::vector<double> edges;
    for (const Station& station : stations) edges.insert(edges.end(), {edge_of(station, 1), edge_of(station, -1)});
    const double edge = median(edges);
    if (edge >= farthest || edge < trace.width + 1 ||
        share_of(edges, [&](double each) { return std::abs(each - edge) < edge / 12 + 1; }) < least_share)
        return {};
    return 2 * edge;
}

} // namespace

double line_width(const Region& region) {
    return static_cast<double>(region.area) / line_length(region);
}

std::vector<Region> long_pieces(const Surface& surface) {
    return longest_of(pieces_of(surface), surface);
}

void for_each_trace(const Reading& reading, const Drawing& drawing, Precision precision,
                    const std::function<bool(Trace)>& visit) {
    const std::vector<Region> pieces = pieces_of(reading.surface);
    double area = 0;
    for (const Region& piece : pieces) area += static_cast<double>(piece.area);
    Surface plain = reading.surface;
    plain.is_room = drawing.free_space || drawing.is_grey_map();
    std::vector<Trace> earlier; // a piece that one of them has joined needs no trace of its own
    for (const Region& piece : longest_of(pieces, reading.surface)) {
        const auto has_taken = [&, middle = Vec2(middle_pixel(piece))](const Trace& trace) {
            return glm::distance(trace.line.points[trace.line.nearest(middle)], middle) < trace.width / 2 + 1;
        };
        if (std::ranges::any_of(earlier, has_taken)) continue;
        for (const Surface& surface : surfaces_of(plain, pieces, line_width(piece)))
            for (Trace& trace : trace_lines(surface, piece, drawing, precision)) {
                trace.area = area;
                earlier.push_back({trace.line, trace.width});
                const auto seen = precision == Precision::fine ? width_of_road(trace, drawing) : std::nullopt;
                if (seen || reading.times_thinner != 1) {
                    trace.width = seen.value_or(reading.times_thinner * trace.width);
                    std::ranges::fill(trace.line.widths, trace.width);
                }
                if (!visit(std::move(trace))) return;
            }
    }
}

} // namespace diorama::extract
