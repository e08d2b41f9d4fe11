// The format: http://wiki.ros.org/Bags/Format/2.0
#include "base/text/text.hpp"
#include "envsim/trace/logs/bytes.hpp"
#include "envsim/trace/ros/chunked_bag.hpp"

namespace diorama::envsim {
namespace {

enum class BagOp : std::uint8_t { message = 2, bag_header = 3, index = 4, chunk = 5, chunk_info = 6, connection = 7 };

/// The value of a field in a header, which is a row of counted `name=value`. Empty if there is none.
std::string_view header_field(std::string_view header, std::string_view name) {
    for (ByteReader fields(header); !fields.rest().empty();) {
        const std::string_view field = fields.counted();
        if (field.size() > name.size() && field[name.size()] == '=' && field.starts_with(name))
            return field.substr(name.size() + 1);
    }
    return {};
}

template <class Value>
Value header_value(std::string_view header, std::string_view name) {
    return ByteReader(header_field(header, name)).take<Value>();
}

std::optional<Codec> bag_codec(std::string_view name) {
    if (name == "none") return std::nullopt;
    if (name == "bz2" || name == "lz4") return name == "bz2" ? Codec::bz2 : Codec::lz4;
    throw Error("its compression " + in_quotes(name) + " is unknown");
}

class Ros1Bag : public ChunkedBag {
public:
    explicit Ros1Bag(std::unique_ptr<LogFile> log) : ChunkedBag(std::move(log)) {
        constexpr std::string_view version = "#ROSBAG V2.0\n";
        if (file().at(0, version.size()) != version)
            throw Error("it is no bag of version 2.0", "convert an older one with rosbag fix");
        std::uint64_t offset = version.size();
        while (offset < file().size()) offset = survey_record(offset);
        const bool is_whole = offset == file().size() && has_summary_;
        if (!is_whole) file().note_cut();
        finish_opening(is_whole);
    }

private:
    /// Returns where the next record starts, which is beyond the end if this one is incomplete.
    std::uint64_t survey_record(std::uint64_t offset) {
        constexpr std::uint32_t longest_header = 1 << 20;
        const std::string_view count = file().at(offset, 4);
        const std::size_t header_size = count.size() == 4 ? value_at<std::uint32_t>(count, 0) : 0;
        if (header_size == 0 || header_size > longest_header) return UINT64_MAX;
        const std::string_view start = file().at(offset + 4, header_size + 4);
        if (start.size() < header_size + 4) return UINT64_MAX;
        const std::string_view header = start.substr(0, header_size);
        const std::uint64_t data = offset + header_size + 8;
        const std::uint64_t end = data + value_at<std::uint32_t>(start, header_size);

        switch (header_value<BagOp>(header, "op")) {
        case BagOp::bag_header:
            if (!header_field(header, "encryptor").empty()) throw Error("it is encrypted", "run rosbag decrypt");
            has_summary_ = header_value<std::uint32_t>(header, "chunk_count") == 0 &&
                           header_value<std::uint64_t>(header, "index_pos") != 0;
            break;
        case BagOp::chunk: {
            // A chunk that was never finished has a length of 0, and runs to the end of the file.
            const std::optional<Codec> codec = bag_codec(header_field(header, "compression"));
            const bool is_unfinished = end == data && codec;
            add_chunk({.offset = data, .size = is_unfinished ? UINT64_MAX : end - data, .codec = codec});
            return is_unfinished ? UINT64_MAX : end;
        }
        case BagOp::index: add_to_last_index(header_value<std::uint32_t>(header, "conn")); break;
        case BagOp::chunk_info: has_summary_ = true; break;
        case BagOp::connection: walk(file().at(offset, end - offset), {}); break;
        case BagOp::message: add_loose_record(offset, end - offset); break;
        }
        return end;
    }

    void walk(std::string_view records, const ChannelVisit& visit) override {
        const auto is_whole = [](std::string_view rest) {
            return rest.size() >= 4 && value_at<std::uint32_t>(rest, 0) <= rest.size() - 4;
        };
        for (ByteReader reader(records); is_whole(reader.rest());) {
            const std::string_view header = reader.counted();
            if (header.empty() || !is_whole(reader.rest())) return;
            const std::string_view data = reader.counted();
            const auto op = header_value<BagOp>(header, "op");
            if (op == BagOp::message) {
                const auto time = header_value<std::array<std::uint32_t, 2>>(header, "time");
                visit(header_value<std::uint32_t>(header, "conn"), time[0] * std::int64_t{1'000'000'000} + time[1],
                      data);
            } else if (op == BagOp::connection) {
                define_channel(
                    header_value<std::uint32_t>(header, "conn"),
                    {std::string(header_field(header, "topic")), std::string(header_field(data, "type")), "ros1"});
            }
        }
    }

    bool has_summary_ = false;
};

} // namespace

std::unique_ptr<Bag> open_ros1_bag(std::unique_ptr<LogFile> file) {
    return std::make_unique<Ros1Bag>(std::move(file));
}

} // namespace diorama::envsim
