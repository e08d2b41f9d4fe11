#include "envsim/output/track.hpp"

namespace diorama::envsim {
namespace {

constexpr std::size_t most_samples = 16'384;

void merge(Track::Span& span, const Track::Span& other) {
    if (std::isnan(other.low)) return;
    if (!(span.low <= other.low)) span.low = other.low;
    if (!(span.high >= other.high)) span.high = other.high;
}

template <class Item>
void keep_every_other(std::vector<Item>& items) {
    for (std::size_t i = 0; i < items.size() / 2; ++i) items[i] = items[2 * i];
    items.resize(items.size() / 2);
}

} // namespace

Track::Track(const std::vector<Column>& columns) {
    for (const Column& column : columns) series_.push_back({column});
}

void Track::add(const Poses& poses, const Table& table) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Pose& pose = poses.list[row];
        if ((count_++ & (poses_per_sample_ - 1)) == 0) {
            if (times_.size() == most_samples) halve();
            times_.push_back(pose.seconds);
            positions_.push_back(pose.position);
            for (Series& series : series_) series.spans.emplace_back();
        }
        if (pose.located()) last_position_ = pose.position;
        for (Series& series : series_) {
            const double value = table[series.column.slot][row];
            merge(series.spans.back(), {value, value});
        }
    }
}

void Track::halve() {
    for (Series& series : series_) {
        for (std::size_t i = 0; i < series.spans.size(); i += 2) merge(series.spans[i], series.spans[i + 1]);
        keep_every_other(series.spans);
    }
    keep_every_other(times_);
    keep_every_other(positions_);
    poses_per_sample_ *= 2;
}

std::vector<Vec3> Track::path() const {
    std::vector<Vec3> path = positions_;
    path.push_back(last_position_);
    std::erase_if(path, [](const Vec3& position) { return std::isnan(position.x); });
    path.erase(std::unique(path.begin(), path.end()), path.end());
    return path;
}

} // namespace diorama::envsim
