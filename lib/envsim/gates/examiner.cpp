#include "envsim/gates/examiner.hpp"

namespace diorama::envsim {
namespace {

enum class Verdict : std::uint8_t { passes, fails, fails_unless_landing };

/// The answer at one place of a leg.
struct Probe {
    LegMark at;
    double value = missing;
    double distance_m = missing;
    std::uint32_t object = none;
    std::uint32_t face = none;
    Verdict verdict = Verdict::passes;
};

constexpr std::size_t probes_at_once = 4096;

} // namespace

/// The work on one batch.
class Examiner::Pass {
public:
    Pass(const Examiner& examiner, const Poses& poses, const Table& table, std::span<const Contact> crossings)
        : examiner_(examiner), test_(examiner.test_), quantity_(examiner.quantity_),
          boundaries_(examiner.answerer_.environment().boundaries()), poses_(poses), table_(table),
          crossings_(crossings), object_slot_(quantity_.object_slot()),
          tests_legs_(examiner.options_.tests_legs && quantity_.kind() != Quantity::of_pose) {}

    Verdicts run() {
        if (tests_legs_) quantity_.mark(poses_, marks_);
        std::ranges::sort(marks_);
        std::optional<Probe> before;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            Probe end{{row, 1}};
            read(end, table_, row);
            if (poses_.list[row].located()) {
                if (!before) before = start_of_first_leg(row);
                plan(*std::exchange(before, end), end);
            }
            ends_.push_back(end);
            if (probes_.size() >= probes_at_once) settle();
        }
        settle();
        return std::move(verdicts_);
    }

private:
    [[nodiscard]] Vec3 position_at(const LegMark& at) const {
        return point_on_leg(poses_.leg_start(at.row), poses_.list[at.row].position, at.fraction);
    }

    [[nodiscard]] double seconds_at(const LegMark& at) const { return poses_.seconds_on_leg(at.row, at.fraction); }

    void read(Probe& probe, const Table& table, std::size_t row) const {
        probe.value = quantity_.value_in(table, row);
        if (object_slot_ && !table[*object_slot_].empty()) probe.object = index_in(table[*object_slot_][row]);
        if (quantity_.kind() == Quantity::distance || quantity_.kind() == Quantity::nearest) {
            probe.distance_m = table[slot::boundary_distance][row];
            probe.face = index_in(table[slot::face][row]);
        }
        if (!test_.fails(probe.value)) return;
        probe.verdict = Verdict::fails;
        if (!examiner_.options_.pad_radius_m || !poses_.list[probe.at.row].located()) return;
        const Vec3 position = position_at(probe.at);
        const GateOptions& options = examiner_.options_;
        constexpr double fastest_landing_m_s = 5;
        const bool falls = options.has_true_speeds && poses_.motion[probe.at.row].velocity.z < -fastest_landing_m_s;
        if (falls || !is_due_to_ground(probe, position)) return;
        if (examiner_.is_on_pad({position, position}, poses_.take_off.position))
            probe.verdict = Verdict::passes;
        else if (!options.ends_in_air)
            probe.verdict = Verdict::fails_unless_landing;
    }

    /// Whether a failure is of a kind that standing on the ground brings about.
    [[nodiscard]] bool is_due_to_ground(const Probe& probe, const Vec3& position) const {
        if (quantity_.kind() == Quantity::radio || quantity_.kind() == Quantity::sky) return true;
        if (std::isnan(probe.value)) return false;
        if (quantity_.kind() == Quantity::distance)
            return probe.distance_m <= quantity_.reach_m() + search_margin_m &&
                   boundaries_.has_only_ground_within(position, quantity_.reach_m());
        if (quantity_.value_slot() == slot::crossed)
            return std::ranges::all_of(crossings_at(probe.at.row), &Contact::is_touchdown);
        return quantity_.value_slot() == slot::z && test_.fails(-farthest_m) &&
               position.z >= std::min(boundaries_.bounds().low.z, 0.0) - boundaries_.ground_tolerance_m();
    }

    [[nodiscard]] std::span<const Contact> crossings_at(std::size_t row) const {
        const auto found = std::ranges::equal_range(crossings_, row, {}, &Contact::row);
        return {found.begin(), found.end()};
    }

    void answer(std::span<Probe> probes) {
        scratch_poses_.clear();
        scratch_poses_.first_seconds = poses_.first_seconds;
        for (const Probe& probe : probes) {
            scratch_poses_.list.push_back({.position = position_at(probe.at), .seconds = seconds_at(probe.at)});
            scratch_poses_.motion.push_back({.velocity = poses_.motion[probe.at.row].velocity});
        }
        const Answerer& answerer = examiner_.answerer_;
        answerer.look_up_air(scratch_poses_, scratch_table_, true);
        const VectorColumns gusts = scratch_table_.fill_vectors(slot::gust_x);
        const VectorColumns wind = scratch_table_.fill_vectors(slot::wind_x);
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const auto& [at_start, at_end] = poses_.motion[probes[i].at.row].gusts;
            gusts.set(i, point_on_leg(at_start, at_end, probes[i].at.fraction));
            wind.set(i, wind[i] + gusts[i]);
        }
        answerer.look_around(scratch_poses_, scratch_table_);
        answerer.complete(scratch_poses_, scratch_table_);
        for (std::size_t i = 0; i < probes.size(); ++i) read(probes[i], scratch_table_, i);
    }

    Probe start_of_first_leg(std::size_t row) {
        Probe start{{row, 0}};
        if (tests_legs_) answer({&start, 1});
        return start;
    }

    /// Adds the probes that the leg between two answered poses needs. Most legs of a log need none.
    void plan(const Probe& start, const Probe& end) {
        const std::size_t row = end.at.row;
        const Pose& pose = poses_.list[row];
        const bool has_leg =
            tests_legs_ && poses_.motion[row].is_leg && pose.valid && pose.number != poses_.take_off.number;
        own_marks_.clear();
        for (; next_mark_ < marks_.size() && marks_[next_mark_].row <= row; ++next_mark_)
            own_marks_.push_back(marks_[next_mark_]);
        // The table has no area for a pose that rests a little under the ground.
        const bool may_rest =
            quantity_.kind() == Quantity::air && std::min(pose.position.z, poses_.leg_start(row).z) < 0;
        if (!has_leg) {
            if (may_rest) probes_.push_back({end.at});
            return;
        }
        Probe from = start;
        from.at = {row, 0};
        mark_by_distance(from, end);
        if (own_marks_.empty() && !may_rest && quantity_.value_slot() != slot::airspeed && !is_unsettled(from, end))
            return;

        std::ranges::sort(own_marks_);
        own_marks_.erase(std::unique(own_marks_.begin(), own_marks_.end()), own_marks_.end());
        const bool has_marks = !own_marks_.empty();
        own_marks_.push_back(end.at);
        probes_.push_back({from.at});
        for (const LegMark& mark : own_marks_) {
            if (has_marks) probes_.push_back({{row, (probes_.back().at.fraction + mark.fraction) / 2}});
            probes_.push_back({mark});
        }
    }

    /// The distance changes by no more than the drone moves, so the ends often tell that a leg stays on one side.
    void mark_by_distance(const Probe& start, const Probe& end) {
        if (quantity_.kind() != Quantity::distance && quantity_.kind() != Quantity::nearest) return;
        const std::size_t row = end.at.row;
        const double length_m = glm::distance(poses_.leg_start(row), poses_.list[row].position);
        const double least_m = (start.distance_m + end.distance_m - length_m) / 2 - search_margin_m;
        const double most_m = least_m + length_m + 2 * search_margin_m;
        if (quantity_.kind() == Quantity::nearest) {
            if (most_m >= 0) boundaries_.mark_approaches(poses_, row, most_m, own_marks_);
            return;
        }
        const double reach_m = quantity_.reach_m();
        // Under drone-core's rules the distance can jump, since a face counts only from straight in front.
        const bool is_bounded = examiner_.answerer_.environment().site().rules.nearest == Nearest::any_point;
        if (is_bounded && least_m > reach_m) return;
        if (!is_bounded || most_m >= reach_m || examiner_.options_.pad_radius_m)
            return boundaries_.mark_approaches(poses_, row, reach_m, own_marks_);
        // The verdict is the same all along, but a failure should name its worst place.
        if (end.verdict == Verdict::passes || start.face == none || end.face == none) return;
        for (const std::uint32_t face : {start.face, end.face}) {
            const double fraction =
                boundaries_.face(face).approach(poses_.leg_start(row), poses_.list[row].position).fraction;
            mark_ends(row, {fraction, fraction}, own_marks_);
        }
    }

    /// Whether the verdict may change between two neighbouring probes of a leg.
    [[nodiscard]] bool is_unsettled(const Probe& a, const Probe& b) const {
        const bool is_changed = a.verdict != b.verdict;
        const bool is_handed_over = quantity_.kind() == Quantity::radio && a.object != b.object;
        const bool is_near = quantity_.kind() == Quantity::distance && a.face != b.face && a.face != none &&
                             std::max(a.distance_m, b.distance_m) <= quantity_.reach_m();
        if (!is_changed && !is_handed_over && !is_near) return false;
        const double length_m = glm::distance(position_at(a.at), position_at(b.at));
        constexpr double finest_fraction = 1e-12;
        if (b.at.fraction - a.at.fraction < finest_fraction) return false;
        if (is_changed) return length_m > finest_m || std::abs(seconds_at(b.at) - seconds_at(a.at)) > finest_s;
        // The signal is weakest where one transmitter takes over from another.
        if (is_handed_over) return length_m > 10 * finest_m;
        // What is within reach of one face at both ends is so in between, but there may be a gap between two faces.
        const double reach_m = quantity_.reach_m();
        return length_m > finest_m && a.distance_m + b.distance_m + length_m >= 2 * reach_m &&
               boundaries_.face(a.face).distance_squared(position_at(b.at)) > reach_m * reach_m;
    }

    /// Answers the planned probes, halves the gaps that are unsettled, and adds the rows so far to the verdicts.
    void settle() {
        std::vector<std::pair<std::size_t, std::size_t>> gaps;
        for (std::size_t i = 1; i < probes_.size(); ++i)
            if (probes_[i - 1].at.row == probes_[i].at.row) gaps.emplace_back(i - 1, i);
        for (std::size_t answered = 0; answered < probes_.size();) {
            answer(std::span(probes_).subspan(std::exchange(answered, probes_.size())));
            for (const auto& [a, b] : std::exchange(gaps, {})) {
                if (!is_unsettled(probes_[a], probes_[b])) continue;
                gaps.insert(gaps.end(), {{a, probes_.size()}, {probes_.size(), b}});
                probes_.push_back({{probes_[a].at.row, (probes_[a].at.fraction + probes_[b].at.fraction) / 2}});
            }
        }
        std::ranges::stable_sort(probes_, {}, &Probe::at);
        auto probe = probes_.begin();
        for (Probe& end : ends_) {
            for (; probe != probes_.end() && probe->at.row == end.at.row; ++probe) {
                if (probe->at.fraction == 1) end = *probe;
                // A leg starts as the one before it ended, but for its speed.
                const bool is_new = probe->at.fraction > 0 || quantity_.value_slot() == slot::airspeed;
                if (is_new && probe->at.fraction < 1) record(*probe);
            }
            record_pose(end);
        }
        probes_.clear();
        ends_.clear();
    }

    void record_pose(Probe end) {
        const Pose& pose = poses_.list[end.at.row];
        const Slot slot = quantity_.value_slot();
        // A speed takes two poses, so the first has none to test.
        if (slot == slot::airspeed && pose.number == 0) return;
        if (!pose.valid && slot != slot::valid && slot != slot::t) {
            if (examiner_.options_.pad_radius_m && pose.number < poses_.take_off.number) return;
            end = {.at = end.at, .verdict = Verdict::fails};
        }
        if (pose.valid) verdicts_.last_position = pose.position;
        ++verdicts_.tested;
        record(end);
    }

    void record(const Probe& probe) {
        const bool is_failing = probe.verdict != Verdict::passes;
        if (std::exchange(is_first_, false)) verdicts_.starts_failing = is_failing;
        const bool goes_on = std::exchange(verdicts_.ends_failing, is_failing);
        if (!is_failing) return;
        const Pose& pose = poses_.list[probe.at.row];
        Moment moment{
            seconds_at(probe.at), position_at(probe.at), probe.value, probe.object, pose.number, pose.line, pose.valid};
        if (quantity_.value_slot() == slot::crossed && probe.value > 0) {
            const Contact& crossing = crossings_at(probe.at.row).front();
            moment.seconds = seconds_at({crossing.row, crossing.fraction});
            moment.position = crossing.point;
            moment.object = crossing.boundary;
        }
        Stretch stretch{moment,
                        moment,
                        moment.seconds,
                        {},
                        probe.at.fraction == 1 ? 1U : 0U,
                        probe.verdict == Verdict::fails_unless_landing};
        if (pose.located()) stretch.box.add(moment.position);
        if (goes_on && verdicts_.stretches.back().may_be_landing == stretch.may_be_landing)
            verdicts_.stretches.back().extend(stretch, test_);
        else
            verdicts_.stretches.push_back(stretch);
    }

    const Examiner& examiner_;
    const Test& test_;
    const LegQuantity& quantity_;
    const BoundaryIndex& boundaries_;
    const Poses& poses_;
    const Table& table_;
    std::span<const Contact> crossings_;
    std::optional<Slot> object_slot_;
    bool tests_legs_;

    std::vector<LegMark> marks_;
    std::size_t next_mark_ = 0;
    std::vector<LegMark> own_marks_; ///< Of the present leg.
    std::vector<Probe> probes_;      ///< On the legs,
    std::vector<Probe> ends_;        ///< and at the poses, that are not yet among the verdicts.
    Poses scratch_poses_;
    Table scratch_table_;
    Verdicts verdicts_;
    bool is_first_ = true;
};

Examiner::Examiner(const Test& test, const GateOptions& options, Answerer& answerer, Answerer for_legs)
    : test_(test), options_(options), answerer_(std::move(for_legs)), quantity_(test, answerer_) {
    for (Answerer* each : {&answerer, &answerer_}) {
        each->want(quantity_.value_slot());
        if (quantity_.kind() != Quantity::of_pose) each->want(quantity_.object_slot().value_or(slot::t));
    }
}

Verdicts Examiner::examine(const Poses& poses, const Table& table, std::span<const Contact> crossings) const {
    return Pass(*this, poses, table, crossings).run();
}

bool Examiner::is_on_pad(const Box3& box, const Vec3& pad) const {
    const Vec3 farthest = glm::max(glm::abs(box.low - pad), glm::abs(box.high - pad));
    // A roof hides the sky from a drone that stands on it only while the log puts the drone a little under it.
    const bool must_stand = quantity_.kind() == Quantity::radio || quantity_.kind() == Quantity::sky;
    return glm::length(Vec2(farthest)) <= options_.pad_radius_m &&
           (!must_stand || farthest.z <= answerer_.environment().boundaries().ground_tolerance_m());
}

} // namespace diorama::envsim
