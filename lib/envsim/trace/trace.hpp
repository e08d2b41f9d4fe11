#pragma once

#include "base/maths.hpp"
#include "envsim/trace/pose_source.hpp"

namespace diorama::envsim {

struct TraceOptions {
    std::optional<TraceFormat> format; ///< Each of these three overrides what the content shows.
    std::optional<Frame> frame;
    std::optional<int> time_power_of_ten;
    Vec3 origin{}; ///< Of the trace, in the site.
    double yaw_deg = 0;
    VehicleChoice vehicle;
};

/// A trace of any format, read block by block in bounded memory. It never waits for more than one pose.
class TraceReader {
public:
    /// Reads up to the first pose. Throws Error if there is none, or the format cannot be told.
    TraceReader(Input input, const TraceOptions& options);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] TraceFormat format() const { return format_; }
    [[nodiscard]] Frame frame() const { return frame_; }
    [[nodiscard]] bool has_times() const { return has_times_; }
    [[nodiscard]] bool has_validity_flags() const { return has_validity_flags_; }

    /// Where a position of the trace lies in the scene.
    [[nodiscard]] Vec3 to_scene(const Vec3& position) const {
        const Vec3 p = to_world(position, frame_);
        return origin_ + Vec3(yaw_.cos * p.x - yaw_.sin * p.y, yaw_.sin * p.x + yaw_.cos * p.y, p.z);
    }

    /// The next whole rows or messages; nothing at the end.
    [[nodiscard]] std::optional<LineBlock> next();

    /// Appends a block's poses, in the world frame. It may be called from several threads, and during `next`.
    void parse(const LineBlock& block, Poses& poses) const;

private:
    void start_text(const TraceOptions& options);
    void start_table(LineBlock head, const TraceOptions& options);
    bool read_more(LineBlock& block);
    [[nodiscard]] std::optional<LineBlock> next_rows();
    [[nodiscard]] std::optional<LineBlock> next_messages();

    std::string name_;
    TraceFormat format_ = TraceFormat::twist;
    Frame frame_ = Frame::ros;
    bool has_times_ = false;
    bool has_validity_flags_ = false;
    Vec3 origin_;
    maths::SinCos yaw_;

    std::optional<Input> messages_;
    std::optional<LineReader> lines_;
    std::optional<TableParser> table_;
    std::optional<JsonlParser> jsonl_;
    LineBlock held_; ///< Read, but not yet handed on.
};

} // namespace diorama::envsim
