#pragma once

#include "envsim/columns.hpp"
#include "envsim/search/crossings.hpp"

namespace diorama::envsim {

/// What a flight met, in memory that does not grow with its length. It takes the batches of a trace in order.
class Summary {
public:
    /// A pose counts as lasting until the next.
    struct Stay {
        std::uint32_t area = none;
        double first_t = 0;
        double seconds = 0;
        std::uint64_t poses = 0;
    };

    /// The first time that a column had its lowest, or its highest, value.
    struct Extreme {
        double value = missing;
        double t = 0;
    };
    struct Range {
        Column column;
        Extreme lowest;
        Extreme highest;
        std::uint64_t empty_cells = 0;
    };

    /// A moment at a boundary: the closest approach, or a crossing since the pose before.
    struct Encounter {
        std::uint32_t boundary = none;
        double t = 0;
        Vec3 position{};
        double distance_m = 0;
    };

    /// Further crossings are only counted.
    static constexpr std::size_t most_crossings_listed = 1000;

    Summary(const Site& site, const std::vector<Column>& columns);

    /// The poses need their motion.
    void add(const Poses& poses, const Table& table, std::span<const Contact> new_crossings);

    std::uint64_t invalid_poses = 0;
    double length_m = 0;
    double duration_s = 0;
    std::vector<Stay> stays; ///< In order of first entry; one of them may be outside all areas.
    std::vector<Range> ranges;
    std::optional<Encounter> closest;
    std::uint64_t crossing_count = 0;
    std::vector<Encounter> crossings;

private:
    void add_stays(const Poses& poses, const Table& table);

    std::vector<std::uint32_t> stay_of_area_; ///< The last entry is for outside.
    std::uint32_t current_stay_ = none;
    double last_t_ = 0;
};

} // namespace diorama::envsim
