#pragma once

#include "base/maths.hpp"
#include "draw/figure.hpp"
#include "extract/nearest.hpp"
#include "extract/read_course.hpp"
#include "geometry/polyline.hpp"

#include <doctest/doctest.h>

#include <algorithm>

/// Pictures of courses whose true line is known.
namespace diorama::testing {

using Path = std::vector<Vec2>;

inline constexpr Color blue{0, 0, 255};
inline constexpr Color green{0, 255, 0};
inline constexpr Color red{255, 0, 0};
inline constexpr Color magenta{255, 0, 255};
inline constexpr Color grey{90, 90, 90};

/// A Lissajous loop that fills a `Canvas`, with a point to every pixel: an ellipse for (1, 1), an eight for (1, 2).
inline Path lissajous(int across, int down, double half_height = 160) {
    Path loop;
    for (int step = 0; step < 1000; ++step) {
        const double angle = 2 * maths::pi * step / 1000;
        loop.emplace_back(300 + 260 * maths::cos(across * angle), 200 + half_height * maths::sin(down * angle));
    }
    return resample(loop, true, 1);
}

/// A loop through some corners, with a point to every pixel, blurred over about `radius` of them.
inline Path rounded(const Path& corners, double radius) {
    return resample(smooth(resample(corners, true, 1), true, radius), true, 1);
}

/// From one share of a path's points to another.
inline Path part_of(const Path& path, double from, double to) {
    const auto at = [&](double share) {
        return path.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(path.size()));
    };
    return {at(from), at(to)};
}

/// Whole pixels at every `step`th point.
inline Path every(std::size_t step, const Path& path) {
    Path places;
    for (std::size_t index = 0; index + step / 2 < path.size(); index += step)
        places.push_back(glm::round(path[index]));
    return places;
}

/// 600 by 400 pixels, in the coordinates of a course file.
class Canvas {
public:
    explicit Canvas(Color paper = colors::white) : figure_(600, 400, paper) {}

    Canvas& line(Path path, double width = 7, Color ink = grey) {
        for (Vec2& point : path) point += 0.5;
        figure_.line(std::move(path), ink, width);
        return *this;
    }
    Canvas& loop(Path path, double width = 7, Color ink = grey) {
        path.push_back(path.front());
        return line(std::move(path), width, ink);
    }
    /// A single pixel for a radius of 0.
    Canvas& dot(Vec2 at, Color color, double radius = 0) {
        if (radius > 0) {
            figure_.disc(at + 0.5, radius, {.fill = color});
        } else {
            figure_.rectangle({at, at + 1.0}, {.fill = color});
        }
        return *this;
    }
    Canvas& markers(const Path& places, Color last = red, double radius = 0) {
        for (const Vec2 at : places) dot(at, at == places.front() ? blue : at == places.back() ? last : green, radius);
        return *this;
    }
    Canvas& caption(Vec2 at, std::string_view words) {
        figure_.label(at, words, {.size = 24});
        return *this;
    }

    [[nodiscard]] Image image() const { return figure_.render(); }
    [[nodiscard]] Decision<extract::Answer> decide(const extract::ReadOptions& options = {}) const {
        return extract::read_course(extract::drawing_of(image()), options);
    }
    /// Throws the refusal, as the tool does.
    [[nodiscard]] extract::Answer read(const extract::ReadOptions& options = {}) const {
        return extract::chosen_answer(decide(options), options, false);
    }

private:
    Figure figure_;
};

/// The widest gap between two paths of equal direction and start when both are walked at an even pace.
inline double widest_gap(const Path& a, const Path& b, bool closed) {
    const std::vector<double> along_a = distances_along(a, closed);
    const std::vector<double> along_b = distances_along(b, closed);
    double widest = 0;
    for (int step = 0; step <= 500; ++step)
        widest = std::max(widest, glm::distance(point_along(a, along_a, along_a.back() * step / 500),
                                                point_along(b, along_b, along_b.back() * step / 500)));
    return widest;
}

/// How far the true line gets from the one that was found.
inline double farthest_from(const extract::Line& found, const Path& truth) {
    const extract::LineIndex index(found);
    double farthest = 0;
    for (const Vec2 point : truth) farthest = std::max(farthest, index.nearest(point).off);
    return farthest;
}

/// Checks that the drawing is traced as `truth`, in its order, and returns the line.
inline extract::Line check_trace(const Canvas& drawing, const Path& truth, bool closed, double tolerance = 3) {
    extract::Line line = drawing.read({.start = truth.front(), .earlier = truth}).line;
    CHECK(line.closed == closed);
    CHECK(widest_gap(line.points, truth, closed) < tolerance);
    return line;
}

inline Path offset(const Path& path, double distance) {
    Path shifted;
    for (std::size_t index = 0; index + 1 < path.size(); ++index)
        shifted.push_back(path[index] + distance * perpendicular(glm::normalize(path[index + 1] - path[index])));
    return shifted;
}

} // namespace diorama::testing
