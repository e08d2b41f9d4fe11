#pragma once

#include "maze/color_marks.hpp"
#include "maze/plan.hpp"

#include <optional>
#include <string_view>

/// The places in a maze that may be its ends.
namespace diorama::maze {

enum class EndKind { given, letter, opening, mark, dot, room };

[[nodiscard]] std::string_view name_of(EndKind kind);

struct End {
    Pixel at;
    EndKind kind = EndKind::given;
    Role role = Role::either;
    double radius_px = 0; ///< Of the mark, dot or room.
};

/// The marks that are more than specks, with the fragments of one sign or word taken together.
[[nodiscard]] std::vector<End> gather_marks(const std::vector<ColorMark>& marks, const Plan& plan);

/// Round dots and rings in the walls' own ink that stand free inside the maze.
[[nodiscard]] std::vector<End> find_dots(const Plan& plan);

/// Makes floor of a dot.
void clear_dot(Plan& plan, const End& dot);

/// The middle of a round maze's hub, or of the one open space that is clearly wider than any junction of corridors.
[[nodiscard]] std::optional<End> find_room(const Plan& plan);

} // namespace diorama::maze
