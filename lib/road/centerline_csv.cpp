#include "road/centerline_csv.hpp"

#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "base/text/text_buffer.hpp"
#include "road/line/frames.hpp"

#include <algorithm>

namespace diorama::road {
namespace {

void put_station(TextBuffer& text, const Centerline& line, const Frames& frames, std::size_t i, double speed) {
    constexpr int decimals = 6;
    constexpr int coarse_decimals = 4; // for what is kept as a float, or is an angle in degrees
    const Station& station = line.stations[i];
    const Vec3 ahead = frames.at(i).ahead;
    const double run = glm::length(Vec2(ahead));

    text.trimmed(station.distance / speed, decimals);
    for (int axis = 0; axis < 3; ++axis) text.put(',').trimmed(station.position[axis], decimals);
    text.put(',').trimmed(maths::degrees(maths::atan2(ahead.y, ahead.x)), coarse_decimals).put(',');
    if (run > 0) text.trimmed(ahead.z / run, decimals);
    text.put(',').trimmed(station.curvature, decimals).put(',').trimmed(station.distance, decimals);
    text.put(',').trimmed(maths::degrees(station.bank_rad), coarse_decimals);
    text.put(',').trimmed(station.width(), coarse_decimals);
    const Vec3 up = frames.banked_up(i);
    for (int axis = 0; axis < 3; ++axis) text.put(',').trimmed(up[axis], decimals);
    text.put(line.closed ? ",1\n" : ",0\n");
}

} // namespace

void write_centerline(const Sink& sink, const Centerline& line, double speed) {
    constexpr std::size_t block_rows = 4096;
    sink("t,x,y,z,heading_deg,grade,curvature,distance,bank_deg,width,up_x,up_y,up_z,closed\n");
    const Frames frames(line, Framing::slope);
    const auto format_block = [&](std::size_t block) {
        TextBuffer text;
        for (std::size_t i = block * block_rows; i < std::min((block + 1) * block_rows, line.size()); ++i)
            put_station(text, line, frames, i, speed);
        return text;
    };
    ordered_map((line.size() + block_rows - 1) / block_rows, format_block,
                [&](const TextBuffer& text) { sink(text.view()); });
}

} // namespace diorama::road
