#pragma once

#include "geometry/vector.hpp"
#include "maze/walls/page.hpp"

namespace diorama::maze {

/// What to make of ink whose colour is neither that of the walls nor that of the paper.
enum class OtherColors {
    by_lightness,
    floor, ///< As for a solution that is already drawn in.
    wall,  ///< As for walls in many colours.
    fill,  ///< Floor where it is broad, as the cells that a search has visited are. Only lines are walls.
};

/// The median of each channel.
[[nodiscard]] Color median_color(std::vector<Color> colors);

[[nodiscard]] Vec3 difference(Color a, Color b);

/// The line of colours from the paper to the walls. Lengths are shares of the contrast between the two.
struct Blends {
    Color paper;
    glm::vec3 towards_wall{}; ///< Floats, so that a loop over pixels takes several at a time.

    [[nodiscard]] glm::vec3 from_paper(Color color) const {
        return {color.red - paper.red, color.green - paper.green, color.blue - paper.blue};
    }
    [[nodiscard]] float share_of_wall(Color color) const { return glm::dot(from_paper(color), towards_wall); }
    [[nodiscard]] float distance_squared(Color color) const {
        const glm::vec3 aside = glm::cross(from_paper(color), towards_wall);
        return glm::dot(aside, aside);
    }
};

/// The usual colours of the walls and of the paper.
class Inks {
public:
    /// Each stroke of `ink` counts once, however broad, so a thick drawn route or a dark border does not sway it.
    Inks(const Image& image, const Bitmap& ink, WallTone tone);

    /// Whether a good part of the picture has other colours: far from every blend of the two.
    [[nodiscard]] bool has_others() const { return has_others_; }
    [[nodiscard]] bool are_colored() const;
    [[nodiscard]] Color wall() const { return wall_; }
    [[nodiscard]] bool is_other_color(Color color) const;
    [[nodiscard]] Bitmap other_colored_pixels(const Image& image) const;

    /// A grey picture in which the walls are dark, and other colours are as `other_colors` says.
    [[nodiscard]] Image shaded(const Image& image, OtherColors other_colors) const;

private:
    Color wall_;
    Blends blends_;
    float least_squared_ = 0; ///< The `distance_squared` of another colour.
    bool has_others_ = false;
};

/// A grey picture that is dark where a line of `tone`, narrower than `width_px`, stands out from the colours beside it.
[[nodiscard]] Image lines_alone(const Image& image, WallTone tone, int width_px);

/// Whether a good part of the picture is not grey.
[[nodiscard]] bool has_much_color(const Image& image);

/// The picture without its transparency: on white, or on black if what is drawn is white.
[[nodiscard]] Image on_contrasting_paper(Image image);

} // namespace diorama::maze
