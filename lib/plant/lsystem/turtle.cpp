#include "plant/lsystem/turtle.hpp"

#include "base/error.hpp"
#include "base/maths.hpp"
#include "plant/directions.hpp"
#include "plant/skeleton/leaves.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

constexpr Limit bracket_limit{"open brackets", 100'000};
/// Unless the file says otherwise the stem's radius is this share of the figure's extent, or of a step where less.
constexpr double stem_per_extent = 0.008;
constexpr double twig_per_step = 0.12;
/// However often the turtle shrinks, what it draws stays large enough to write down.
constexpr double least_size_m = 1e-5;
constexpr double leaf_breadth = 0.25;

struct Pose {
    Vec3 heading = upward;
    Vec3 left{-1, 0, 0};
    double step = 0;
    double thickness = 1;
    std::uint32_t segment = 0;
    int order = 0;

    [[nodiscard]] Vec3 back() const { return glm::cross(heading, left); }
};

class Turtle {
public:
    Turtle(const LSystem& system, bool with_leaves)
        : system_(system), angle_(maths::sin_cos_deg(system.angle_deg)), with_leaves_(with_leaves),
          pose_{.step = system.step_m} {}

    void interpret(char symbol) {
        Vec3 back = pose_.back();
        switch (symbol) {
        case '+': return turn(pose_.heading, pose_.left, angle_, 1);
        case '-': return turn(pose_.heading, pose_.left, angle_, -1);
        case '^': return turn(pose_.heading, back, angle_, 1);
        case '&': return turn(pose_.heading, back, angle_, -1);
        case '/': return turn(pose_.left, back, angle_, 1);
        case '\\': return turn(pose_.left, back, angle_, -1);
        case '|': return turn(pose_.heading, pose_.left, {.sin = 0, .cos = -1}, 1);
        case '$': pose_.left = square_to(pose_.heading, glm::cross(upward, pose_.heading)); return;
        case '!': pose_.thickness = std::max(pose_.thickness * system_.thinning, least_size_m); return;
        case '"': pose_.step = std::max(pose_.step * system_.shortening, least_size_m); return;
        case '[': return push();
        case ']': return pop();
        default: act(symbol);
        }
    }

    Skeleton skeleton{.segments = {Segment{.radius = 1}}, .has_ground = false};

private:
    /// Turns `from` towards `to`, and `to` with it. The pose is squared up again, or its rounding errors would
    /// multiply.
    void turn(Vec3& from, Vec3& to, const maths::SinCos& angle, double sense) {
        const Vec3 turned = from * angle.cos + to * (sense * angle.sin);
        to = to * angle.cos - from * (sense * angle.sin);
        from = turned;
        pose_.heading = glm::normalize(pose_.heading);
        pose_.left = square_to(pose_.heading, pose_.left);
    }

    void push() {
        bracket_limit.enforce(static_cast<double>(saved_.size() + 1));
        saved_.push_back(pose_);
        ++pose_.order;
    }

    void pop() {
        pose_ = saved_.back();
        saved_.pop_back();
    }

    void act(char symbol) {
        if (system_.drawing_symbols.find(symbol) != std::string::npos)
            advance(pose_.thickness);
        else if (symbol == 'f')
            advance(0);
        else if (with_leaves_ && system_.leaf_symbols.find(symbol) != std::string::npos)
            add_leaf();
    }

    void advance(double thickness) {
        const auto index = static_cast<std::uint32_t>(skeleton.segments.size());
        segment_limit.enforce(index, "use fewer iterations");
        skeleton.segments.push_back({.end = skeleton.segments[pose_.segment].end + pose_.heading * pose_.step,
                                     .radius = thickness,
                                     .parent = pose_.segment,
                                     .id = index,
                                     .order = pose_.order});
        pose_.segment = index;
    }

    void add_leaf() {
        leaf_limit.enforce(static_cast<double>(skeleton.leaves.size() + 1), "use fewer iterations");
        const double length = system_.leaf_length_m > 0 ? system_.leaf_length_m : system_.step_m;
        skeleton.leaves.push_back({.stalk = skeleton.segments[pose_.segment].end,
                                   .along = pose_.heading * length,
                                   .across = -pose_.left * (length * leaf_breadth),
                                   .segment = pose_.segment});
    }

    const LSystem& system_;
    maths::SinCos angle_;
    bool with_leaves_;
    Pose pose_;
    std::vector<Pose> saved_;
};

/// Each segment gets the cross-section of all the tips that it carries, as a share of the whole.
void apply_leonardo(std::vector<Segment>& segments) {
    std::vector<double> tips(segments.size());
    for (std::size_t index = segments.size(); index-- > 1;) {
        if (segments[index].radius == 0) continue;
        tips[index] = std::max(tips[index], 1.0);
        tips[segments[index].parent] += tips[index];
    }
    const double most = std::ranges::max(tips);
    for (std::size_t index = 0; index < segments.size(); ++index)
        if (segments[index].radius > 0) segments[index].radius = std::sqrt(std::max(tips[index], 1.0) / most);
}

} // namespace

Skeleton walk_turtle(std::string_view word, const LSystem& system, bool with_leaves) {
    Turtle turtle(system, with_leaves);
    for (const char symbol : word) turtle.interpret(symbol);
    Skeleton skeleton = std::move(turtle.skeleton);
    std::vector<Segment>& segments = skeleton.segments;
    if (std::none_of(segments.begin() + 1, segments.end(), [](const Segment& segment) { return segment.radius > 0; }))
        throw Error("the L-system draws nothing", "use F for a step, or name other symbols in 'draw'");

    if (word.find('!') == std::string_view::npos) apply_leonardo(segments);
    double thinnest = 1;
    for (const Segment& segment : segments)
        thinnest = segment.radius > 0 ? std::min(thinnest, segment.radius) : thinnest;
    const double natural = std::min(stem_per_extent * extent_of(skeleton), twig_per_step * system.step_m / thinnest);
    const double stem_radius = system.radius_m > 0 ? system.radius_m : natural;
    for (Segment& segment : segments)
        if (segment.radius > 0) segment.radius = std::max(segment.radius * stem_radius, least_size_m);
    return skeleton;
}

} // namespace diorama::plant
