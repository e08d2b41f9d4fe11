#pragma once

#include "envsim/columns.hpp"
#include "envsim/trace/poses.hpp"

namespace diorama::envsim {

/// A flight thinned out for drawing, in bounded memory: whenever it is full, neighbouring samples merge.
/// Peaks survive, since a sample keeps the lowest and highest value of its poses. It takes batches in order.
class Track {
public:
    /// Missing where every cell was empty.
    struct Span {
        double low = missing;
        double high = missing;
    };
    struct Series {
        Column column;
        std::vector<Span> spans;
    };

    explicit Track(const std::vector<Column>& columns);

    void add(const Poses& poses, const Table& table);

    /// Of each sample's first pose.
    [[nodiscard]] const std::vector<double>& times() const { return times_; }
    [[nodiscard]] const std::vector<Series>& series() const { return series_; }

    /// The way flown, up to the last pose.
    [[nodiscard]] std::vector<Vec3> path() const;

private:
    void halve();

    std::vector<double> times_;
    std::vector<Vec3> positions_;
    std::vector<Series> series_;
    Vec3 last_position_{missing};
    std::uint64_t count_ = 0;
    std::uint64_t poses_per_sample_ = 1; ///< A power of two.
};

} // namespace diorama::envsim
