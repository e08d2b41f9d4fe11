// The format: https://mcap.dev/spec
#include "base/text/text.hpp"
#include "envsim/trace/logs/bytes.hpp"
#include "envsim/trace/ros/chunked_bag.hpp"

namespace diorama::envsim {
namespace {

enum class McapOp : std::uint8_t { invalid, header, footer, schema, channel, message, chunk, message_index };

constexpr std::size_t mcap_prefix_bytes = 9; ///< A record's opcode and length.

std::optional<Codec> mcap_codec(std::string_view name) {
    if (name.empty()) return std::nullopt;
    if (name == "zstd" || name == "lz4") return name == "zstd" ? Codec::zstd : Codec::lz4;
    throw Error("its compression " + in_quotes(name) + " is unknown");
}

class Mcap : public ChunkedBag {
public:
    explicit Mcap(std::unique_ptr<LogFile> log) : ChunkedBag(std::move(log)) {
        constexpr std::string_view magic = "\x89MCAP0\r\n";
        if (file().at(0, magic.size()) != magic) throw Error("it is no MCAP file of version 0");
        bool has_footer = false;
        for (std::uint64_t offset = magic.size(); !has_footer;) {
            const std::string_view prefix = file().at(offset, mcap_prefix_bytes);
            if (prefix.size() < mcap_prefix_bytes || value_at<McapOp>(prefix, 0) == McapOp::invalid) break;
            const auto op = value_at<McapOp>(prefix, 0);
            const std::uint64_t size = mcap_prefix_bytes + std::min(value_at<std::uint64_t>(prefix, 1), file().size());
            survey_record(op, offset, size);
            has_footer = op == McapOp::footer;
            offset += size;
        }
        if (!has_footer) file().note_cut();
        finish_opening(has_footer && !lacks_schema_);
    }

private:
    void survey_record(McapOp op, std::uint64_t offset, std::uint64_t size) {
        if (op == McapOp::schema || op == McapOp::channel) walk(file().at(offset, size), {});
        if (op == McapOp::message) add_loose_record(offset, size);
        if (op == McapOp::chunk) survey_chunk(offset + mcap_prefix_bytes);
        if (op == McapOp::message_index) {
            const std::string_view channel = file().at(offset + mcap_prefix_bytes, 2);
            if (channel.size() == 2) add_to_last_index(value_at<std::uint16_t>(channel, 0));
        }
    }

    void survey_chunk(std::uint64_t offset) {
        constexpr std::size_t longest_head = 44; // with a name of four letters for its compression
        const std::string_view head = file().at(offset, 2 * longest_head);
        if (head.size() < longest_head) return;
        ByteReader reader(head);
        reader.bytes(3 * sizeof(std::uint64_t)); // two times, and the unpacked size
        const auto checksum = reader.take<std::uint32_t>();
        const std::optional<Codec> codec = mcap_codec(reader.counted());
        const auto size = reader.take<std::uint64_t>();
        add_chunk({offset + head.size() - reader.rest().size(), size, codec, checksum});
    }

    void walk(std::string_view records, const ChannelVisit& visit) override {
        while (records.size() >= mcap_prefix_bytes) {
            const auto size = value_at<std::uint64_t>(records, 1);
            if (size > records.size() - mcap_prefix_bytes) return;
            const auto op = value_at<McapOp>(records, 0);
            ByteReader record(records.substr(mcap_prefix_bytes, size));
            records.remove_prefix(mcap_prefix_bytes + size);
            if (op == McapOp::message) {
                const auto channel = record.take<std::uint16_t>();
                record.take<std::uint32_t>(); // its number
                const auto time_ns = record.take<std::int64_t>();
                record.take<std::int64_t>(); // when it was published
                visit(channel, time_ns, record.rest());
            } else if (op == McapOp::schema) {
                const auto id = record.take<std::uint16_t>();
                types_[id] = record.counted();
            } else if (op == McapOp::channel) {
                read_channel(record);
            }
        }
    }

    void read_channel(ByteReader record) {
        const auto id = record.take<std::uint16_t>();
        const auto schema = record.take<std::uint16_t>();
        const std::string_view topic = record.counted();
        lacks_schema_ = lacks_schema_ || (schema != 0 && !types_.contains(schema));
        define_channel(id, {std::string(topic), types_[schema], std::string(record.counted())});
    }

    std::map<std::uint16_t, std::string> types_; ///< By the id of their schema.
    bool lacks_schema_ = false;
};

} // namespace

std::unique_ptr<Bag> open_mcap(std::unique_ptr<LogFile> file) {
    return std::make_unique<Mcap>(std::move(file));
}

} // namespace diorama::envsim
