#include "envsim/gates/gate.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

namespace diorama::envsim {
namespace {

constexpr int message_decimals = 3;
constexpr double rounding_s = 3 * finest_s;

auto order_of(const Stretch& stretch) {
    return std::pair(stretch.first.pose, stretch.first.seconds);
}

std::string value_text(const GateResult& gate, const Moment& moment) {
    const Column& column = gate.test.column();
    if (!moment.valid && std::isnan(moment.value)) return "the log flags the pose as invalid";
    if (std::isnan(moment.value)) return column.name + " is empty";
    const bool is_name = column.kind == Column::Kind::name;
    return column.name + " is " +
           (is_name ? in_quotes(column.names[index_in(moment.value)]) : number_text(moment.value, 4));
}

std::string object_text(const GateResult& gate, const Moment& moment) {
    if (!gate.object || !moment.valid) return "";
    const Slot slot = gate.object->slot;
    if (moment.object == none) return slot == slot::area && !gate.object->names.empty() ? ", outside every area" : "";
    if (slot == gate.test.column().slot) return "";
    const bool is_touched = slot == slot::boundary && (gate.test.column().slot == slot::crossed || moment.value == 0) &&
                            gate.test.column().slot != slot::satellites;
    const char* const words =
        slot == slot::area ? "in area" : (slot == slot::transmitter ? "from" : (is_touched ? "at" : "near"));
    return fmt::format(", {} {}", words, in_quotes(gate.object_name(moment)));
}

std::string remedy_for(const GateResult& gate, const Stretch& stretch) {
    if (!stretch.worst.valid)
        return stretch.first.pose == 0 ? "if it is still on the ground then, give --pad-radius"
                                       : "leave such poses out with --time-range";
    const Slot slot = gate.test.column().slot;
    if (stretch.worst.object == none && depends_on_wind(slot) && std::isnan(stretch.worst.value))
        return "give the wind there with --wind";
    const bool is_distance = slot == slot::boundary_distance || slot == slot::clearance;
    return is_distance && stretch.first.pose == 0 && stretch.last_seconds > stretch.first.seconds
               ? "if that is the take-off, give --pad-radius"
               : "";
}

} // namespace

std::string_view GateResult::object_name(const Moment& moment) const {
    return object && moment.object != none ? object->names[moment.object] : std::string_view();
}

Gate::Gate(const Condition& condition, const Columns& columns, const GateOptions& options, Answerer& answerer,
           const Answerer& for_legs)
    : result_{Test(condition, columns)}, examiner_(result_.test, options, answerer, for_legs) {
    if (const std::optional<Slot> slot = examiner_.quantity().object_slot()) result_.object = columns[*slot];
}

void Gate::add(const Verdicts& verdicts) {
    bool goes_on = verdicts.starts_failing && is_failing_;
    for (const Stretch& stretch : verdicts.stretches) {
        // A single point, such as one on the face between two shadows, is no break.
        const double gap_s = open_ ? stretch.first.seconds - open_->last_seconds : 0;
        const bool is_joined = std::exchange(goes_on, false) || (gap_s >= 0 && gap_s <= rounding_s);
        if (is_joined && open_ && open_->may_be_landing == stretch.may_be_landing) {
            open_->extend(stretch, test());
        } else {
            close();
            open_ = stretch;
        }
    }
    if (verdicts.tested > 0) is_failing_ = verdicts.ends_failing;
    result_.tested += verdicts.tested;
    if (!std::isnan(verdicts.last_position.x)) last_position_ = verdicts.last_position;
}

void Gate::close() {
    constexpr std::size_t most_landings = 10'000;
    const std::optional<Stretch> stretch = std::exchange(open_, std::nullopt);
    const double least_s = test().condition().duration_s;
    if (!stretch || (least_s > 0 && stretch->last_seconds - stretch->first.seconds < least_s - rounding_s)) return;
    if (!stretch->may_be_landing) return count(*stretch);
    landings_.push_back(*stretch);
    if (landings_.size() <= most_landings) return;
    count(landings_.front());
    landings_.pop_front();
}

void Gate::count(const Stretch& stretch) {
    ++result_.failures;
    result_.failed_poses += stretch.poses;
    std::vector<Stretch>& earliest = result_.earliest;
    earliest.insert(std::ranges::upper_bound(earliest, order_of(stretch), {}, order_of), stretch);
    if (earliest.size() > GateResult::most_listed) earliest.pop_back();
}

GateResult Gate::finish() {
    close();
    for (const Stretch& stretch : std::exchange(landings_, {}))
        if (!examiner_.is_on_pad(stretch.box, last_position_)) count(stretch);
    return result_;
}

void pass_or_throw(std::span<const GateResult> gates, const std::function<Place(std::size_t line)>& place_of,
                   bool has_times) {
    const GateResult* first = nullptr;
    for (const GateResult& gate : gates) {
        if (gate.tested == 0)
            throw Error(place_of(0), "it has too few poses to test " + in_quotes(gate.test.condition().text));
        if (gate.failed() && (first == nullptr || order_of(gate.earliest.front()) < order_of(first->earliest.front())))
            first = &gate;
    }
    if (first == nullptr) return;
    const Stretch& stretch = first->earliest.front();
    const Moment& worst = stretch.worst;
    const std::string from = number_text(stretch.first.seconds, message_decimals);
    const std::string until = number_text(stretch.last_seconds, message_decimals);
    std::string problem =
        fmt::format("{} at t={}, position {}{}, which fails --fail-if {}", value_text(*first, worst),
                    number_text(worst.seconds, message_decimals),
                    std::isnan(worst.position.x) ? "unknown" : point_text(worst.position, message_decimals),
                    object_text(*first, worst), in_quotes(first->test.condition().text));
    if (from != until) problem += fmt::format(" from t={} to t={}", from, until);
    if (!has_times) problem += ", counting rows";
    if (first->failures > 1) problem += fmt::format(" (the first of {} failures)", first->failures);
    throw Error::negative(problem, remedy_for(*first, stretch)).at(place_of(worst.line));
}

} // namespace diorama::envsim
