#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "envsim/trace/text/text_sources.hpp"
#include "envsim/trace/text/time_columns.hpp"
#include "formats/geo/iso_time.hpp"

#include <fmt/format.h>
#include <simdjson.h>

namespace diorama::envsim {
namespace {

// On Demand rather than the project's JSON reader, because only it hands over a time with all its digits.
namespace json = simdjson::ondemand;

struct Line {
    Vec3 position{missing};
    Vec3 degrees{missing}; ///< Longitude, latitude and altitude.
    std::optional<std::string_view> time;
    std::optional<int> time_power_of_ten;        ///< Where the key names a unit.
    std::optional<std::string_view> nanoseconds; ///< Of a ROS stamp, whose `time` is the whole seconds.
    std::string_view unread_time;
    std::string_view vehicle;
    std::optional<bool> valid;
    bool is_ros = false;
};

std::string_view token_of(json::value value) {
    const std::string_view token = value.raw_json_token();
    return token.substr(0, token.find_last_not_of(" \t\n") + 1);
}

/// Missing for null.
double number_in(json::value value) {
    const std::string_view token = token_of(value);
    if (const std::optional<double> number = parse_number(token)) return *number;
    if (token == "null") return missing;
    throw Error("the position has " + in_quotes(token) + ", not a number", "correct the line or delete it");
}

bool flag_in(json::value value) {
    const std::string_view token = token_of(value);
    if (token == "true" || token == "false") return token == "true";
    if (const std::optional<double> number = parse_number(token)) return *number != 0;
    throw Error("'valid' is " + in_quotes(token), "write true or false");
}

/// Poses nest a few levels at most, as in ROS's pose.pose.position. Anything deeper is skipped.
constexpr int deepest_position = 4;

void read_object(json::object object, Line& line, int depth);

void read_position(json::value value, Line& line, int depth) {
    const json::json_type type = value.type();
    if (type == json::json_type::object) return read_object(value.get_object(), line, depth + 1);
    if (type != json::json_type::array) return;
    int axis = 0;
    for (json::value item : value.get_array()) {
        if (axis < 3) line.position[axis] = number_in(item);
        ++axis;
    }
    if (axis != 3) throw Error(fmt::format("the position has {} numbers", axis), "write [x, y, z]");
}

/// A number, a date, or ROS's object of seconds and nanoseconds.
void read_stamp(json::value value, Line& line) {
    if (value.type() != json::json_type::object) return void(line.time = token_of(value));
    for (json::field field : value.get_object()) {
        const std::string_view key = field.unescaped_key();
        if (key == "sec" || key == "secs") line.time = token_of(field.value());
        if (key == "nanosec" || key == "nsec" || key == "nsecs") line.nanoseconds = token_of(field.value());
    }
}

void read_rarer_member(std::string_view key, json::value value, Line& line, int depth) {
    if (key == "header" && value.type() == json::json_type::object) {
        line.is_ros = true;
        if (depth < deepest_position) read_object(value.get_object(), line, depth + 1);
    } else if (key == "lon" || key == "lng" || key == "longitude") {
        line.degrees.x = number_in(value);
    } else if (key == "lat" || key == "latitude") {
        line.degrees.y = number_in(value);
    } else if (key == "alt" || key == "altitude") {
        line.degrees.z = number_in(value);
    } else if (key == "vehicle" || key == "vehicle_id" || key == "drone" || key == "drone_id") {
        line.vehicle = token_of(value);
        if (line.vehicle.size() > 1 && line.vehicle.starts_with('"'))
            line.vehicle = line.vehicle.substr(1, line.vehicle.size() - 2);
    } else if (line.time) {
        return;
    } else if (const std::optional<int> power = time_unit_in_name(key)) {
        line.time_power_of_ten = power;
        line.time = token_of(value);
    } else if (sounds_like_time(key)) {
        line.unread_time = key;
    }
}

void read_object(json::object object, Line& line, int depth) {
    for (json::field field : object) {
        const std::string_view key = field.unescaped_key();
        if (key == "x" || key == "y" || key == "z") {
            line.position[key.front() - 'x'] = number_in(field.value());
        } else if (key == "t" || key == "time" || key == "timestamp" || key == "stamp") {
            if (line.time && key != "t" && !line.time_power_of_ten) continue;
            line.time_power_of_ten.reset();
            line.nanoseconds.reset();
            read_stamp(field.value(), line);
        } else if (key == "position" || key == "pos" || key == "pose" ||
                   (key == "linear" && std::isnan(line.position.x))) { // beside a position, that is a velocity
            if (depth < deepest_position) read_position(field.value(), line, depth);
        } else if (key == "valid") {
            line.valid = flag_in(field.value());
        } else {
            read_rarer_member(key, field.value(), line, depth);
        }
    }
}

/// Calls `use(line, number)` for the lines of a block that are not blank, until it returns false.
/// Returns the number of a last line that was cut off.
template <class Use>
std::optional<std::size_t> read_lines(const std::string& source, const LineBlock& block, const Use& use) {
    const simdjson::padded_string padded(block.text);
    json::parser parser;
    std::string_view rest = padded;
    for (std::size_t number = block.first_line; !rest.empty(); ++number) {
        const std::string_view text = trim(take_until(rest, '\n'));
        if (text.empty()) continue;
        try {
            Line line;
            json::document document =
                parser.iterate(text.data(), text.size(), text.size() + simdjson::SIMDJSON_PADDING);
            read_object(document.get_object(), line, 0);
            const char* surplus = nullptr;
            if (document.current_location().get(surplus) == simdjson::SUCCESS)
                throw Error("there is more after the object", "put one pose on each line");
            if (!use(line, number)) break;
        } catch (const simdjson::simdjson_error&) {
            if (rest.empty() && !block.text.ends_with('\n')) return number;
            throw Error(Place{.file = source, .line = number}, "the line is not one JSON object",
                        R"(write each pose as {"t": 0, "x": 1, "y": 2, "z": 3})");
        } catch (const Error& error) {
            throw error.at({.file = source, .line = number});
        }
    }
    return std::nullopt;
}

class JsonlSource : public PoseSource {
public:
    /// The first line shows what the poses have.
    JsonlSource(LineReader lines, LineBlock head, const TraceOptions& options)
        : lines_(std::move(lines)), head_(std::move(head)), time_power_of_ten_(options.time_power_of_ten),
          vehicle_(options.vehicle), skips_others_(!options.vehicle.empty()), one_flight_(options.one_flight) {
        facts.format = TraceFormat::jsonl;
        read_lines(lines_.name(), head_, [&](const Line& line, std::size_t) {
            const bool in_degrees = std::isnan(line.position.x) && !std::isnan(line.degrees.x);
            if (in_degrees) facts.coordinates = Coordinates::degrees_above_sea;
            facts.frame_is_guess = line.is_ros;
            facts.has_times = line.time.has_value();
            facts.has_validity_flags = line.valid.has_value();
            if (!line.time && !line.unread_time.empty()) facts.caveats.push_back(unread_time(line.unread_time));
            if (skips_others_ && line.vehicle.empty()) throw Error("it names no vehicle", "leave out --vehicle");
            if (!skips_others_) vehicle_ = line.vehicle;
            return false;
        });
    }

    bool read(LineBlock& text, Poses& /*poses*/) override {
        std::optional<LineBlock> block = head_.text.empty() ? lines_.next() : std::exchange(head_, {});
        if (block) text = std::move(*block);
        return block.has_value();
    }

    void parse(const LineBlock& text, Poses& poses) const override {
        const auto add = [&](const Line& line, std::size_t number) {
            if (line.vehicle != vehicle_ && skips_others_) return true;
            if (line.vehicle != vehicle_ && one_flight_) throw two_vehicles(vehicle_, line.vehicle);
            Pose pose{.position = facts.coordinates == Coordinates::metres ? line.position : line.degrees,
                      .line = number,
                      .valid = line.valid.value_or(true)};
            if (std::isnan(pose.position.x + pose.position.y + pose.position.z)) {
                if (pose.valid)
                    throw Error("the pose has no position", R"(give "x", "y" and "z", or "lat", "lon" and "alt")");
                pose.position = Vec3(missing);
            }
            if (line.time.has_value() != facts.has_times)
                throw Error("some poses have a time and some have none", R"(give "t" on every line)");
            if (line.time && !set_time(line, pose, poses))
                throw Error("the time is " + in_quotes(*line.time) + ", not a number", "give it in seconds");
            poses.list.push_back(pose);
            return true;
        };
        if (const std::optional<std::size_t> cut_off = read_lines(lines_.name(), text, add))
            poses.warnings.push_back(cut_off_warning({.file = lines_.name(), .line = *cut_off}));
    }

private:
    bool set_time(const Line& line, Pose& pose, Poses& poses) const {
        const std::string_view time = *line.time;
        if (time.size() > 1 && time.starts_with('"')) {
            const std::optional<std::int64_t> nanoseconds = parse_iso_time(time.substr(1, time.size() - 2));
            if (nanoseconds) poses.set_unix_time(pose, *nanoseconds);
            return nanoseconds.has_value();
        }
        const TimeColumns columns{.power_of_ten = time_power_of_ten_.value_or(line.time_power_of_ten.value_or(0)),
                                  .second_column = line.nanoseconds ? std::optional<std::size_t>(1) : std::nullopt};
        return !read_time(columns, std::array{time, line.nanoseconds.value_or("")}, {}, pose, poses);
    }

    LineReader lines_;
    LineBlock head_;
    std::optional<int> time_power_of_ten_;
    std::string vehicle_;
    bool skips_others_;
    bool one_flight_;
};

} // namespace

SourcePointer open_jsonl(LineReader lines, LineBlock head, const TraceOptions& options) {
    return std::make_unique<JsonlSource>(std::move(lines), std::move(head), options);
}

} // namespace diorama::envsim
