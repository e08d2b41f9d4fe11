#include "envsim/trace/pose_source.hpp"

#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>
#include <simdjson.h>

namespace diorama::envsim {
namespace {

// On Demand rather than the project's JSON reader, because only it hands over a time with all its digits.
namespace json = simdjson::ondemand;

struct Line {
    Vec3 position{missing};
    std::optional<std::string_view> time;
    std::optional<bool> valid;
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

void read_object(json::object object, Line& line, int depth) {
    for (json::field field : object) {
        const std::string_view key = field.unescaped_key();
        if (key == "x" || key == "y" || key == "z") {
            line.position[key.front() - 'x'] = number_in(field.value());
        } else if (key == "position" || key == "pos" || key == "pose" ||
                   (key == "linear" && std::isnan(line.position.x))) { // beside a position, that is a velocity
            if (depth < deepest_position) read_position(field.value(), line, depth);
        } else if (key == "t" || key == "time" || key == "timestamp") {
            if (!line.time || key == "t") line.time = token_of(field.value());
        } else if (key == "valid") {
            line.valid = flag_in(field.value());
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

} // namespace

JsonlParser::JsonlParser(std::string source, const LineBlock& first, int time_power_of_ten)
    : source_(std::move(source)), time_power_of_ten_(time_power_of_ten) {
    read_lines(source_, first, [&](const Line& line, std::size_t) {
        has_times_ = line.time.has_value();
        has_validity_flags_ = line.valid.has_value();
        return false;
    });
}

void JsonlParser::parse(const LineBlock& block, Poses& poses) const {
    const auto add = [&](const Line& line, std::size_t number) {
        Pose pose{.position = line.position, .line = number, .valid = line.valid.value_or(true)};
        if (std::isnan(pose.position.x + pose.position.y + pose.position.z)) {
            if (pose.valid) throw Error("the pose has no position", R"(give "x", "y" and "z", or "position")");
            pose.position = Vec3(missing);
        }
        if (line.time.has_value() != has_times_)
            throw Error("some poses have a time and some have none", R"(give "t" on every line)");
        if (line.time && !poses.set_time(pose, *line.time, time_power_of_ten_))
            throw Error("the time is " + in_quotes(*line.time) + ", not a number", "give it in seconds");
        poses.list.push_back(pose);
        return true;
    };
    if (const std::optional<std::size_t> cut_off = read_lines(source_, block, add))
        poses.warnings.push_back(cut_off_warning({.file = source_, .line = *cut_off}));
}

} // namespace diorama::envsim
