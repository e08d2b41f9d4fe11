#pragma once

#include "envsim/trace/logs/log_file.hpp"

#include <memory>

namespace diorama::envsim {

struct BagTopic {
    std::string name;
    std::string type;     ///< Such as `nav_msgs/Odometry` or `nav_msgs/msg/Odometry`.
    std::string encoding; ///< `ros1`, `cdr`, or another that cannot be read.
};

/// A file of recorded ROS messages. One that was cut short or damaged is read as far as it can be.
class Bag {
public:
    /// Takes the time at which a message was recorded, in Unix nanoseconds, and its bytes.
    using Visit = std::function<void(std::int64_t, std::string_view)>;

    explicit Bag(std::unique_ptr<LogFile> file) : file_(std::move(file)) {}
    Bag(const Bag&) = delete;
    Bag& operator=(const Bag&) = delete;
    virtual ~Bag() = default;

    /// A name may stand more than once, and may have no messages.
    [[nodiscard]] virtual std::vector<BagTopic> topics() const = 0;

    /// Goes to the first message of a topic.
    virtual void start(const std::string& topic) = 0;

    /// Visits the next few of its messages, or none, in the order of the file. False once there are no more.
    virtual bool read(const Visit& visit) = 0;

    [[nodiscard]] LogFile& file() const { return *file_; }

private:
    std::unique_ptr<LogFile> file_;
};

[[nodiscard]] std::unique_ptr<Bag> open_ros1_bag(std::unique_ptr<LogFile> file);
[[nodiscard]] std::unique_ptr<Bag> open_mcap(std::unique_ptr<LogFile> file);
[[nodiscard]] std::unique_ptr<Bag> open_db3(std::unique_ptr<LogFile> file);

} // namespace diorama::envsim
