#pragma once

#include "envsim/trace/pose_source.hpp"

namespace diorama::envsim {

/// ROS takes `/odom` and `odom` for the same topic or frame.
[[nodiscard]] inline std::string_view without_slash(std::string_view name) {
    return name.substr(name.starts_with('/') ? 1 : 0);
}

/// `/tf:base_link` names one child frame of a topic of transforms.
struct TfTopic {
    std::string topic;
    std::string child;
};

[[nodiscard]] inline TfTopic split_tf_topic(std::string_view text) {
    const std::size_t colon = text.find(':');
    return {std::string(text.substr(0, colon)),
            colon == std::string_view::npos ? "" : std::string(text.substr(colon + 1))};
}

/// Notes the topic that is read. MAVROS's are east, north, up, whatever namespace it runs in.
inline void apply_ros_topic(const std::string& topic, TraceFacts& facts) {
    facts.topic = topic;
    if (!facts.frame_is_guess || ('/' + topic).find("/mavros/") == std::string::npos) return;
    facts.frame = Frame::enu;
    facts.frame_is_guess = false;
}

} // namespace diorama::envsim
