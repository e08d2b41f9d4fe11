#include "extract/input/ros_map.hpp"

#include "base/io/module.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "base/text/text_input.hpp"
#include "extract/input/yaml_module.hpp"
#include "vision/threshold.hpp"

#include <fmt/format.h>

namespace diorama::extract {
namespace {

constexpr Module yaml_module{"yaml", "reading a ROS map's YAML file", "libyaml-cpp0.7"};
constexpr Limit yaml_bytes{"bytes in a map's YAML file", 100'000};
constexpr std::uint8_t unknown_level = 205; // as ROS saves it

/// The values of the file by their keys, in any letter case.
class MapKeys {
public:
    explicit MapKeys(const Document& text) : file_(text.name) {
        static constexpr std::array<std::string_view, 7> known{"image",           "resolution",  "origin", "negate",
                                                               "occupied_thresh", "free_thresh", "mode"};
        FlatYaml yaml;
        yaml_module.function<decltype(diorama_read_yaml)>("diorama_read_yaml")(text.bytes, yaml);
        if (!yaml.fault.empty()) throw Error({file_, yaml.fault_line}, "this is not YAML: " + printable(yaml.fault));
        for (const auto& [key, entry] : yaml.entries) {
            entries_[lower_case(key)] = entry;
            if (const auto meant = likely_meant(key, known); meant && *meant != lower_case(key))
                throw Error({file_, entry.line}, in_quotes(key) + " is not a key of maps",
                            fmt::format("write {}", *meant));
        }
    }

    [[nodiscard]] bool has(const std::string& key) const { return entries_.contains(key); }

    [[noreturn]] void refuse(const std::string& key, std::string_view wanted) const {
        if (!has(key)) throw Error({file_}, "the map has no " + key, fmt::format("add '{}:' and {}", key, wanted));
        throw Error({file_, entries_.at(key).line}, fmt::format("{} must be {}", key, wanted));
    }

    [[nodiscard]] std::string word(const std::string& key, std::string_view wanted) const {
        if (!has(key) || entries_.at(key).words.size() != 1) refuse(key, wanted);
        return entries_.at(key).words[0];
    }

    /// The index of the value among `words`; 0 without the key.
    [[nodiscard]] std::size_t choice(const std::string& key, const std::vector<std::string>& words) const {
        const std::string wanted = "one of " + join(words, ", ");
        const auto found = has(key) ? std::ranges::find(words, lower_case(word(key, wanted))) : words.begin();
        if (found == words.end()) refuse(key, wanted);
        return static_cast<std::size_t>(found - words.begin());
    }

    [[nodiscard]] std::vector<double> numbers(const std::string& key, std::size_t count, Vec2 range,
                                              std::string_view wanted) const {
        if (!has(key) || entries_.at(key).words.size() != count) refuse(key, wanted);
        std::vector<double> values;
        for (const std::string& each : entries_.at(key).words) {
            const std::optional<double> value = parse_number(each);
            if (!value || *value < range.x || *value > range.y) refuse(key, wanted);
            values.push_back(*value);
        }
        return values;
    }

private:
    std::string file_;
    std::map<std::string, FlatYaml::Entry> entries_;
};

Image occupancy_of(const Image& image, const RosMap& map) {
    if (image.layout == Layout::grey && !map.raw) return map.negate ? invert_grey(image) : image;
    return shaded(image, [&](Color color) -> int {
        const int level = (color.red + color.green + color.blue) / 3;
        if (color.alpha < 255 || (map.raw && level > 100)) return unknown_level;
        if (map.raw) return 255 - level * 255 / 100;
        return map.negate ? 255 - level : level;
    });
}

} // namespace

bool looks_like_ros_map(std::string_view bytes) {
    std::string start = lower_case(bytes.substr(0, 10'000));
    std::erase_if(start,
                  [](char letter) { return letter == '\0' || letter == ' ' || letter == '"' || letter == '\''; });
    return start.find("image:") != std::string::npos || start.find("resolution:") != std::string::npos;
}

RosMap parse_ros_map(Document document) {
    constexpr double farthest_m = 1e9;
    yaml_bytes.enforce(static_cast<double>(document.bytes.size()));
    const MapKeys keys(decode_text(std::move(document)));
    RosMap map{.image = keys.word("image", "the name of the picture")};
    map.frame.metres_per_unit = keys.numbers("resolution", 1, {1e-5, 1e6}, "the metres to a pixel, such as 0.05")[0];
    const std::vector<double> origin = keys.numbers("origin", 3, {-farthest_m, farthest_m}, "[x, y, yaw]");
    map.frame.origin_m = {origin[0], origin[1]};
    map.frame.yaw_rad = origin[2];
    map.negate = keys.choice("negate", {"0", "1", "false", "true"}) % 2 == 1;
    map.raw = keys.choice("mode", {"trinary", "scale", "raw"}) == 2;
    if (keys.has("free_thresh")) map.free_thresh = keys.numbers("free_thresh", 1, {0, 1}, "a number from 0 to 1")[0];
    // What is occupied is not free, whatever the other threshold says.
    if (keys.has("occupied_thresh"))
        map.free_thresh =
            std::min(map.free_thresh, keys.numbers("occupied_thresh", 1, {0, 1}, "a number from 0 to 1")[0]);
    return map;
}

Drawing drawing_of(const Image& image, const RosMap& map) {
    Drawing drawing = drawing_of(occupancy_of(image, map));
    drawing.free_space = inverted(at_or_below(drawing.image, static_cast<int>(255 * (1 - map.free_thresh))));
    drawing.has_map_greys = true;
    return drawing;
}

} // namespace diorama::extract
