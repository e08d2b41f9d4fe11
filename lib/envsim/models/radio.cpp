#include "envsim/models/radio.hpp"

#include "base/maths.hpp"
#include "envsim/search/shadows.hpp"

namespace diorama::envsim {
namespace {

constexpr double speed_of_light_m_s = 299'792'458;

/// A long path through a city meets many boxes, and searching again costs more than testing them.
constexpr std::size_t most_walls_on_path = 128;

/// A transmitter's power where nothing is in the way.
class OpenAir {
public:
    explicit OpenAir(const Transmitter& transmitter)
        : dbm_at_one_metre_(transmitter.power_dbm -
                            20 * maths::log10(4 * maths::pi * transmitter.frequency_hz / speed_of_light_m_s)),
          exponent_(transmitter.path_loss_exponent) {}

    /// The model holds from one metre on, and would rise without bound nearer than that.
    [[nodiscard]] double dbm(double distance_squared) const {
        return dbm_at_one_metre_ - 5 * exponent_ * maths::log10(std::max(distance_squared, 1.0));
    }

private:
    double dbm_at_one_metre_;
    double exponent_;
};

class Receiver {
public:
    Receiver(const Radio& radio, const BoundaryIndex& boundaries, std::span<const Pose> poses)
        : radio_(radio), boundaries_(boundaries), poses_(poses),
          open_air_(radio.transmitters.begin(), radio.transmitters.end()),
          strongest_(poses.size(), -std::numeric_limits<double>::infinity()), serving_(poses.size()) {}

    /// Tries the transmitters in order of promise, until the rest could not win even in open air.
    bool listen(const Run& run) {
        constexpr double rounding_db = 1e-9;
        promises_.clear();
        for (std::size_t i = 0; i < open_air_.size(); ++i)
            promises_.emplace_back(open_air_[i].dbm(run.box.distance_squared(radio_.transmitters[i].position)), i);
        std::ranges::sort(promises_, std::greater());
        const std::span<const double> so_far = std::span(strongest_).subspan(run.begin, run.end - run.begin);
        for (const auto& [best_case_dbm, transmitter] : promises_) {
            if (best_case_dbm + rounding_db < std::ranges::min(so_far)) break;
            if (!listen_to(transmitter, run)) return false;
        }
        return true;
    }

    [[nodiscard]] double strongest(std::size_t row) const { return strongest_[row]; }
    [[nodiscard]] std::size_t serving(std::size_t row) const { return serving_[row]; }

private:
    bool listen_to(std::size_t transmitter, const Run& run) {
        const Vec3& mast = radio_.transmitters[transmitter].position;
        if (!boundaries_.tree().gather(run.box, mast - run.box.centre(), run.single() ? SIZE_MAX : most_walls_on_path,
                                       walls_))
            return false;
        for (std::size_t row = run.begin; row < run.end; ++row) {
            const Vec3& point = poses_[row].position;
            const double dbm = open_air_[transmitter].dbm(length_squared(mast - point)) -
                               radio_.wall_loss_db * static_cast<double>(walls_between(point, mast));
            if (dbm < strongest_[row] || (dbm == strongest_[row] && transmitter > serving_[row])) continue;
            strongest_[row] = dbm;
            serving_[row] = transmitter;
        }
        return true;
    }

    /// A path through the edge between two faces of one boundary meets one wall.
    std::ptrdiff_t walls_between(const Vec3& point, const Vec3& mast) {
        hits_.clear();
        for (const std::uint32_t wall : walls_)
            if (const std::optional<double> fraction = boundaries_.face(wall).separation(point, mast))
                hits_.emplace_back(boundaries_.face(wall).boundary, *fraction);
        std::ranges::sort(hits_);
        const auto is_same = [&](const auto& a, const auto& b) {
            return a.first == b.first && (b.second - a.second) * glm::distance(point, mast) < search_margin_m;
        };
        return std::unique(hits_.begin(), hits_.end(), is_same) - hits_.begin();
    }

    const Radio& radio_;
    const BoundaryIndex& boundaries_;
    std::span<const Pose> poses_;
    std::vector<OpenAir> open_air_;
    std::vector<double> strongest_;
    std::vector<std::size_t> serving_;
    std::vector<std::pair<double, std::size_t>> promises_;
    std::vector<std::pair<std::uint32_t, double>> hits_;
    std::vector<std::uint32_t> walls_;
};

} // namespace

void add_received_power(const Radio& radio, const BoundaryIndex& boundaries, std::span<const Pose> poses,
                        Table& table) {
    const std::span<double> dbm = table.fill(slot::dbm_value);
    const std::span<double> serving = table.fill(slot::transmitter);
    if (radio.transmitters.empty()) return;
    Receiver receiver(radio, boundaries, poses);
    for_each_run(poses, [&](const Run& run) {
        if (!receiver.listen(run)) return false;
        for (std::size_t row = run.begin; row < run.end; ++row) {
            if (std::isnan(dbm[row])) serving[row] = static_cast<double>(receiver.serving(row));
            fill_gap(dbm[row], receiver.strongest(row));
        }
        return true;
    });
}

void mark_radio_changes(const Radio& radio, const BoundaryIndex& boundaries, const Poses& poses, double least_dbm,
                        std::vector<LegMark>& marks) {
    for (const Transmitter& transmitter : radio.transmitters) {
        const Vec3& mast = transmitter.position;
        const OpenAir open_air(transmitter);
        const auto matters = [&](const Box3& box) { return open_air.dbm(box.distance_squared(mast)) >= least_dbm; };
        mark_shadows(boundaries, poses, {.place = mast}, matters, marks);
    }
}

} // namespace diorama::envsim
