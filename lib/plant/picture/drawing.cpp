#include "plant/picture/drawing.hpp"

#include "base/maths.hpp"
#include "base/text/number_text.hpp"
#include "plant/garden/faults.hpp"
#include "plant/picture/cover.hpp"
#include "plant/picture/limb_outline.hpp"
#include "plant/picture/sunlight.hpp"
#include "plant/picture/view.hpp"
#include "plant/skeleton/axes.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace diorama::plant {
namespace {

constexpr Color soil_color{240, 231, 214};
constexpr Color root_color{140, 98, 60};
constexpr Color pot_color{104, 124, 140};
constexpr Color ink_color{110, 100, 88};
constexpr Color sunlit_bark{255, 244, 205};
constexpr Color sunlit_leaf{226, 236, 120};
constexpr Color shaded_leaf{12, 38, 30};
/// By FaultKind; told apart with any colour vision (Okabe and Ito).
constexpr std::array<Color, 6> fault_colors{
    {{230, 159, 0}, {204, 121, 167}, {213, 40, 0}, {0, 114, 178}, {0, 158, 115}, {86, 180, 233}}};

/// A pot is this much larger than the room that the roots have.
constexpr double pot_wall = 1.15;
/// A share of the picture's longer side.
constexpr double letter_share = 0.014;
/// Wood wider than this share is drawn as a shaded outline, and the rest as strokes.
constexpr double outline_share = 0.0016;
/// Thick wood is painted in coats, each narrower, lighter and further towards the sun than the one before.
struct Coat {
    double breadth;
    double light;
};
constexpr std::array<Coat, 6> coats{{{1, 0}, {0.85, 0.04}, {0.7, 0.08}, {0.54, 0.12}, {0.38, 0.155}, {0.2, 0.19}}};
constexpr Vec2 towards_sun{-0.55, -0.35};
/// Thick roots have this share of the bark's colour.
constexpr double root_bark_share = 0.4;
/// Corners are rounded to a tenth of a pixel, which keeps an SVG short.
constexpr double steps_per_px = 10;
/// Strokes come in widths this factor apart, so that many share a group.
constexpr double width_step = 1.2;
/// The farthest slice fades this much into the air.
constexpr double farthest_haze = 0.35;
constexpr int leaf_tones = 12;
/// A leaf is brighter for being in the sun, for facing it, and for being near. Some sun shines through one seen edge
/// on.
constexpr double sun_weight = 0.65;
constexpr double facing_weight = 0.22;
constexpr double nearness_weight = 0.13;
constexpr double translucency = 0.4;
constexpr double leaf_contrast = 0.6;

/// A shape that waits for its turn. Marks are painted by layer, and those of one paint together.
struct Mark {
    int layer = 0;
    int shade = 0;
    std::vector<Vec2> points;
    Color color;
    double width = 0; ///< 0 for a filled shape.
    bool is_leaf = false;
};

class PlantPainter {
public:
    PlantPainter(const Skeleton& skeleton, std::span<const Fault> faults, const View& view)
        : skeleton_(skeleton), axes_(axes_of(skeleton)), view_(view), fault_of_(skeleton.segments.size()) {
        for (const Fault& fault : faults) fault_of_[fault.segment] = fault.kind;
        for (std::size_t index = 1; index < fault_of_.size(); ++index)
            if (!fault_of_[index]) fault_of_[index] = fault_of_[skeleton.segments[index].parent];
    }

    /// In the order of painting. Leaves that `cover` hides are left out, and the others are added to it.
    std::vector<Mark> marks(Cover& cover) {
        for (const Axis& axis : axes_.all) add_axis(axis);
        const std::vector<double> sunshine = sunlight_on(skeleton_.leaves, view_.sun());
        for (std::size_t index = 0; index < sunshine.size(); ++index)
            add_leaf(skeleton_.leaves[index], sunshine[index]);
        std::ranges::stable_sort(marks_, {}, [](const Mark& mark) { return std::pair(mark.layer, mark.shade); });
        drop_hidden_leaves(cover);
        return std::move(marks_);
    }

private:
    /// Each slice has a layer of twigs and one of leaves; the thick wood stands between the middle two slices.
    static int twig_layer(int slice) { return 3 * slice + 1; }
    static int leaf_layer(int slice) { return 3 * slice + 2; }
    static constexpr int limb_layer = 3 * (slices / 2);
    static constexpr int root_layer = -1;
    static constexpr int fault_layer = 3 * slices;

    /// Half the leaves of a full crown lie wholly behind others.
    void drop_hidden_leaves(Cover& cover) {
        for (Mark& mark : std::views::reverse(marks_))
            if (mark.is_leaf && !cover.add(mark.points)) mark.points.clear();
        std::erase_if(marks_, [](const Mark& mark) { return mark.points.empty(); });
        marks_.shrink_to_fit();
    }

    static double haze_of(int slice) { return farthest_haze * std::max(0.0, 1 - slice / (0.75 * slices)); }

    [[nodiscard]] double width_at(const Axis& axis, std::size_t joint) const {
        return 2 * radius_at_joint(skeleton_, axes_, axis, joint) * view_.scale();
    }

    struct Style {
        bool is_root = false;
        bool is_limb = false;
        int width_steps = 0; ///< Of a twig's stroke.

        bool operator==(const Style&) const = default;
    };

    /// Of the segment that ends at `joint`.
    [[nodiscard]] Style style_at(const Axis& axis, std::size_t joint) const {
        const auto joints = axes_.joints_of(axis);
        const bool is_root = skeleton_.segments[joints[joint]].is_root || skeleton_.segments[joints[joint - 1]].is_root;
        const double width = width_at(axis, joint);
        if (std::max(width, width_at(axis, joint - 1)) > outline_share * view_.side() && !fault_of_[joints[joint]])
            return {.is_root = is_root, .is_limb = true};
        return {.is_root = is_root,
                .width_steps = static_cast<int>(std::lround(maths::log(width) / maths::log(width_step)))};
    }

    /// Cuts an axis into runs that look alike.
    void add_axis(const Axis& axis) {
        for (std::size_t first = 0, last = 1; last < axis.count; first = last++) {
            const Style style = style_at(axis, last);
            while (last + 1 < axis.count && style_at(axis, last + 1) == style) ++last;
            if (style.is_limb)
                add_limb(axis, first, last, style.is_root);
            else
                add_twig(axes_.joints_of(axis).subspan(first, last - first + 1), style.width_steps, style.is_root);
        }
    }

    void add_twig(std::span<const std::uint32_t> joints, int steps, bool is_root) {
        Mark mark{.shade = steps, .width = maths::pow(width_step, steps)};
        for (const std::uint32_t joint : joints) mark.points.push_back(view_(skeleton_.segments[joint].end));
        const int slice = view_.slice_of(skeleton_.segments[joints.back()].end);
        if (const std::optional<FaultKind> fault = fault_of_[joints.back()]) {
            mark.layer = fault_layer + static_cast<int>(*fault);
            mark.color = fault_colors[static_cast<std::size_t>(*fault)];
            mark.width = std::max(mark.width, outline_share * view_.side());
        } else if (is_root) {
            mark.layer = root_layer - 1;
            mark.color = root_color;
        } else {
            mark.layer = twig_layer(slice);
            mark.color = mix(skeleton_.look.bark_color, colors::white, haze_of(slice));
        }
        marks_.push_back(std::move(mark));
    }

    /// All limbs get one coat before any gets the next, so that forks have no seams.
    void add_limb(const Axis& axis, std::size_t first, std::size_t last, bool is_root) {
        const auto joints = axes_.joints_of(axis);
        const Color shadow =
            is_root ? mix(root_color, skeleton_.look.bark_color, root_bark_share) : skeleton_.look.bark_color;
        for (int coat = 0; coat < std::ssize(coats); ++coat) {
            const auto [breadth, light] = coats[static_cast<std::size_t>(coat)];
            const double widest = std::max(width_at(axis, first), width_at(axis, last));
            if (coat > 0 && widest * breadth < outline_share * view_.side()) break;
            std::vector<LimbJoint> limb;
            for (std::size_t joint = first; joint <= last; ++joint) {
                const double radius = width_at(axis, joint) / 2;
                const Vec2 centre = view_(skeleton_.segments[joints[joint]].end);
                const bool is_foot = skeleton_.has_ground && joints[joint] == 0;
                const Vec2 shift = is_foot ? Vec2{towards_sun.x, 0} : towards_sun;
                limb.push_back({centre + shift * (radius * (1 - breadth)), radius * breadth, is_foot});
            }
            for (std::vector<Vec2>& outline : limb_outlines(limb, last + 1 == axis.count && !is_root)) {
                if (skeleton_.has_ground) keep_to_its_side(outline, is_root);
                marks_.push_back({.layer = is_root ? root_layer : limb_layer,
                                  .shade = coat,
                                  .points = std::move(outline),
                                  .color = mix(shadow, sunlit_bark, light)});
            }
        }
    }

    /// Round ends and thick roots do not show across the ground line.
    void keep_to_its_side(std::vector<Vec2>& outline, bool is_root) const {
        const double ground = view_({0, 0, 0}).y;
        for (Vec2& point : outline) point.y = is_root ? std::max(point.y, ground) : std::min(point.y, ground);
    }

    void add_leaf(const Leaf& leaf, double sunshine) {
        const int slice = view_.slice_of(leaf.stalk);
        const double facing =
            std::abs(glm::dot(view_.sun(), unit_or(Vec3(glm::cross(leaf.across, leaf.along)), upward)));
        const double brightness = sun_weight * sunshine * glm::mix(facing, 1.0, translucency) + facing_weight * facing +
                                  nearness_weight * slice / slices;
        const int tone = std::clamp(static_cast<int>(brightness * leaf_tones), 0, leaf_tones - 1);
        const double lit = 2.0 * tone / (leaf_tones - 1) - 1;
        Mark mark{
            .layer = leaf_layer(slice),
            .shade = tone,
            .color = mix(skeleton_.look.leaf_color, lit > 0 ? sunlit_leaf : shaded_leaf, leaf_contrast * std::abs(lit)),
            .is_leaf = true};
        constexpr std::array<glm::vec2, 6> blade{
            {{0, 0}, {0.25, 0.95}, {0.6, 0.85}, {1, 0}, {0.6, -0.85}, {0.25, -0.95}}};
        mark.points.reserve(blade.size());
        for (const glm::vec2& point : blade)
            mark.points.push_back(view_(leaf.stalk + leaf.along * point.x + leaf.across * point.y));
        marks_.push_back(std::move(mark));
    }

    const Skeleton& skeleton_;
    Axes axes_;
    const View& view_;
    std::vector<std::optional<FaultKind>> fault_of_;
    std::vector<Mark> marks_;
};

void paint(Figure& figure, std::vector<Mark> marks) {
    for (Mark& mark : marks) {
        for (Vec2& point : mark.points) point = glm::round(point * steps_per_px) / steps_per_px;
        if (mark.width > 0)
            figure.line(std::move(mark.points), mark.color, mark.width);
        else
            figure.polygon(std::move(mark.points), {.fill = mark.color});
    }
}

void draw_soil(Figure& figure, const View& view) {
    figure.rectangle({{0, view({0, 0, 0}).y}, view.size()}, {.fill = soil_color});
}

void draw_pot(Figure& figure, const Pot& pot, const View& view) {
    const Vec2 seed = view({0, 0, 0});
    const Vec2 inside = Vec2{pot.radius, pot.depth} * view.scale();
    const double wall = (pot_wall - 1) * inside.x / 3;
    const auto slab = [&](double half_width, double top, double bottom, Color color) {
        figure.rectangle({seed + Vec2{-half_width, top}, seed + Vec2{half_width, bottom}}, {.fill = color});
    };
    slab(0.8 * inside.x, 0, inside.y + 3 * wall, mix(pot_color, colors::black, 0.3));
    slab(inside.x + 2 * wall, 0, inside.y + 2 * wall, pot_color);
    slab(inside.x + 3 * wall, 0, 1.5 * wall, pot_color);
    slab(inside.x + wall, 0, inside.y + wall, soil_color);
}

void draw_scale_bar(Figure& figure, const View& view) {
    const double length_m = maths::pow(10, std::floor(maths::log10(view.side() / 5 / view.scale())));
    const double letter = letter_share * view.side();
    const Vec2 start{letter, view.size().y - letter};
    const Vec2 end = start + Vec2{length_m * view.scale(), 0};
    figure.line({start, end}, ink_color, letter / 10);
    figure.label(end + Vec2{letter / 2, letter / 3}, number_text(length_m) + " m",
                 {.color = ink_color, .size = letter});
}

void draw_legend(Figure& figure, std::span<const Fault> faults, const View& view) {
    const double letter = letter_share * view.side();
    Vec2 at{letter, letter / 2};
    for (const FaultKind kind : all_fault_kinds()) {
        const auto count = std::ranges::count(faults, kind, &Fault::kind);
        if (count == 0) continue;
        const auto index = static_cast<std::size_t>(kind);
        at.y += 1.4 * letter;
        figure.label(at, std::string(fault_names[index]) + ": " + std::to_string(count),
                     {.color = fault_colors[index], .size = letter, .halo = colors::white});
    }
}

} // namespace

Box3 bounds_as_seen(std::span<const Tree> trees, double azimuth_deg) {
    const maths::SinCos turn = maths::sin_cos_deg(azimuth_deg);
    Box3 all;
    for (const Tree& tree : trees) {
        const Skeleton& skeleton = tree.skeleton;
        Box3 bounds;
        for (const Segment& segment : skeleton.segments) {
            const Vec3 end = as_seen(segment.end, turn);
            bounds.add(Box3{end, end}.grown(segment.radius));
        }
        for (const Leaf& leaf : skeleton.leaves) bounds.add(as_seen(leaf.stalk + leaf.along, turn));
        if (const double radius = pot_wall * skeleton.pot.radius; radius > 0)
            bounds.add(Box3{{-radius, 0, skeleton.pot.radius - radius - skeleton.pot.depth}, {radius, 0, 0}});
        const Vec3 shift = as_seen(tree.place - trees.front().place, turn);
        all.add(Box3{bounds.low + shift, bounds.high + shift});
    }
    return all;
}

Figure draw_trees(std::span<const Tree> trees, const DrawingOptions& options) {
    const View view(options.frame ? *options.frame : bounds_as_seen(trees, options.azimuth_deg), options);
    const auto view_of = [&](const Tree& tree) { return view.moved(tree.place - trees.front().place); };
    std::vector<const Tree*> nearest_first;
    for (const Tree& tree : trees) nearest_first.push_back(&tree);
    std::ranges::stable_sort(nearest_first, {}, [&](const Tree* tree) { return view_of(*tree).depth(); });

    Figure figure(static_cast<int>(view.size().x), static_cast<int>(view.size().y));
    Cover cover(view.size());
    std::vector<Fault> all_faults;
    std::vector<std::vector<Mark>> marks;
    for (const Tree* tree : nearest_first) {
        const Skeleton& skeleton = tree->skeleton;
        const std::vector<Fault> faults = options.shows_faults ? find_faults(skeleton) : std::vector<Fault>{};
        all_faults.insert(all_faults.end(), faults.begin(), faults.end());
        marks.push_back(PlantPainter(skeleton, faults, view_of(*tree)).marks(cover));
    }
    const Tree& lowest = *std::ranges::min_element(trees, {}, [](const Tree& tree) { return tree.place.z; });
    if (lowest.skeleton.has_ground && lowest.skeleton.pot.radius == 0) draw_soil(figure, view_of(lowest));
    for (std::size_t index = trees.size(); index-- > 0;) {
        const Tree& tree = *nearest_first[index];
        if (tree.skeleton.pot.radius > 0) draw_pot(figure, tree.skeleton.pot, view_of(tree));
        paint(figure, std::move(marks[index]));
    }
    if (lowest.skeleton.has_ground) draw_scale_bar(figure, view);
    draw_legend(figure, all_faults, view);
    return figure;
}

} // namespace diorama::plant
