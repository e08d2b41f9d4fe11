#include "envsim/pdu_header.hpp"
#include "envsim/trace/text/text_sources.hpp"

#include <fmt/format.h>

#include <cstring>

namespace diorama::envsim {
namespace {

struct Twist {
    PduHeader header;
    std::array<double, 3> linear;
    std::array<double, 3> angular;
};
static_assert(sizeof(Twist) == twist_bytes);

class TwistSource : public PoseSource {
public:
    explicit TwistSource(Input input) : input_(std::move(input)) { facts.format = TraceFormat::twist; }

    bool read(LineBlock& /*text*/, Poses& poses) override {
        bool more = true;
        while (more && held_.size() < twist_bytes) more = input_.read_some(held_, text_block_bytes);
        if (held_.empty()) return false;
        std::string_view rest = held_;
        for (; rest.size() >= twist_bytes; rest.remove_prefix(twist_bytes), ++number_) add(rest, poses);
        if (!more) poses.warnings.push_back(cut_off_warning(place()));
        held_ = more ? std::string(rest) : "";
        return true;
    }

private:
    [[nodiscard]] Place place() const { return {.file = input_.name(), .entry = fmt::format("message {}", number_)}; }

    void add(std::string_view bytes, Poses& poses) const {
        if (bytes.substr(0, sizeof(PduHeader)).find_first_not_of('\0') == std::string_view::npos) return;
        Twist twist{};
        std::memcpy(&twist, bytes.data(), sizeof twist);
        const PduHeader& header = twist.header;
        if (header.magic != PduHeader{}.magic || header.base_offset != sizeof header ||
            header.total_size != twist_bytes)
            throw Error(place(), "it is not a Twist PDU", "give the 72-byte messages of the pose channel, end to end");
        const Vec3 position{twist.linear[0], twist.linear[1], twist.linear[2]};
        if (!std::isfinite(position.x + position.y + position.z)) throw Error(place(), "its position is not finite");
        poses.list.push_back({.position = position});
    }

    Input input_;
    std::string held_;
    std::size_t number_ = 1;
};

} // namespace

bool starts_a_pdu(std::string_view bytes) {
    std::uint32_t magic = 1;
    if (bytes.size() >= sizeof magic) std::memcpy(&magic, bytes.data(), sizeof magic);
    return magic == PduHeader{}.magic || magic == 0;
}

SourcePointer open_twists(Input input) {
    return std::make_unique<TwistSource>(std::move(input));
}

} // namespace diorama::envsim
