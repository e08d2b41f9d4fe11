#include "maze/text_grid.hpp"

#include "base/error.hpp"
#include "base/text/text.hpp"
#include "base/text/text_buffer.hpp"
#include "base/text/text_input.hpp"
#include "maze/outline.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::maze {
namespace {

/// `o` is floor too, so that a solved grid can be solved again.
constexpr std::string_view cell_letters = "#. SGsgo";
constexpr std::string_view legend = "a grid has # for wall, . for floor, S for the start and G for the goal";

struct Line {
    std::string_view text;
    std::size_t number;
};

bool is_title(std::string_view line) {
    const auto is_cell = [](char letter) { return cell_letters.find(letter) != std::string_view::npos; };
    const bool has_strays = !std::ranges::all_of(line, is_cell);
    return has_strays && 2 * std::ranges::count_if(line, [&](char letter) { return letter == '#' || letter == '.'; }) <
                             std::ssize(line);
}

std::vector<Line> lines_of_grid(std::string_view text) {
    std::vector<Line> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = take_until(text, '\n');
        while (!line.empty() && is_blank(line.back())) line.remove_suffix(1);
        if (!line.empty() && !(lines.empty() && is_title(line))) lines.push_back({line, number});
    }
    return lines;
}

void read_row(TextGrid& grid, std::string_view text, int y) {
    for (int x = 0; x < std::ssize(text); ++x) {
        const char letter = text[static_cast<std::size_t>(x)];
        if (letter == '#') grid.walls.set({x, y});
        if (letter == '#' || letter == '.' || letter == ' ' || letter == 'o') continue;
        if (cell_letters.find(letter) == std::string_view::npos)
            throw Error(fmt::format("column {} holds {}", x + 1, in_quotes({&letter, 1})), std::string(legend));
        std::optional<Pixel>& end = letter == 'S' || letter == 's' ? grid.letters.start : grid.letters.goal;
        if (end) throw Error(fmt::format("there is a second {}", letter), "keep one");
        end = Pixel(x, y);
    }
}

} // namespace

bool looks_like_text(std::string_view bytes) {
    constexpr std::size_t bytes_examined = 1024;
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return true; // UTF-16
    return !bytes.empty() && bytes.substr(0, bytes_examined).find('\0') == std::string_view::npos;
}

TextGrid parse_grid(Document document) {
    document = decode_text(std::move(document));
    const std::vector<Line> lines = lines_of_grid(document.bytes);
    if (lines.empty())
        throw Error(Place{document.name}, "this is neither an image nor a text grid", std::string(legend));
    std::size_t width = 0;
    for (const Line& line : lines) width = std::max(width, line.text.size());
    about_file(document.name, [&] {
        longest_side.enforce(static_cast<double>(std::max(width, lines.size())));
        limits::image_pixels.enforce(static_cast<double>(width * lines.size()));
    });

    // Editors strip the spaces that end a row, but a row of dots that is short has lost a cell.
    const bool floor_is_spaces =
        std::ranges::none_of(lines, [](const Line& line) { return line.text.find('.') < line.text.size(); });
    TextGrid grid{.walls = Bitmap(static_cast<int>(width), static_cast<int>(lines.size()))};
    for (const Line& line : lines) {
        try {
            read_row(grid, line.text, static_cast<int>(grid.rows.size()));
            if (line.text.size() != lines.front().text.size() && !floor_is_spaces)
                throw Error(fmt::format("the row has {} cells, and the first has {}", line.text.size(),
                                        lines.front().text.size()),
                            "make the rows equally long");
        } catch (const Error& error) {
            throw error.at({.file = document.name, .line = line.number});
        }
        grid.rows.emplace_back(line.text);
    }
    return grid;
}

Solution solve_grid(const TextGrid& grid, const GivenEnds& given) {
    const Pixel size{grid.walls.width(), grid.walls.height()};
    require_within(given.start, size, "--start");
    require_within(given.goal, size, "--goal");
    const GivenEnds known{given.start ? given.start : grid.letters.start, given.goal ? given.goal : grid.letters.goal};
    Solution solution{.plan = {.walls = grid.walls, .floor = inverted(grid.walls)}};
    if (!known.start || !known.goal)
        if (std::optional<Plan> boxed = survey_box(grid.walls)) solution.plan = std::move(*boxed);

    Ends& ends = solution.ends = choose_ends(solution.plan, {}, known);
    solution.problem = ends.problem;
    if (!ends.problem.empty()) return solution;
    if (!given.start && grid.letters.start) ends.start->kind = EndKind::letter;
    if (!given.goal && grid.letters.goal) ends.goal->kind = EndKind::letter;
    solution.path = shortest_path(solution.plan.floor, ends.start->at, ends.goal->at);
    solution.verdict = solution.path.empty() ? Verdict::no_route : Verdict::solved;
    if (solution.path.empty()) solution.problem = "no route joins the ends";
    return solution;
}

void write_grid(const Sink& sink, TextGrid grid, const Solution& solution) {
    const auto write = [&](Pixel at, char letter) {
        std::string& row = grid.rows[static_cast<std::size_t>(at.y)];
        row.resize(std::max(row.size(), static_cast<std::size_t>(at.x) + 1), ' ');
        row[static_cast<std::size_t>(at.x)] = letter;
    };
    for (std::string& row : grid.rows) std::ranges::replace(row, 'o', '.');
    for (const std::optional<Pixel> letter : {grid.letters.start, grid.letters.goal})
        if (letter) write(*letter, '.');
    for (const Pixel at : solution.path) write(at, 'o');
    write(solution.path.back(), 'G');
    write(solution.path.front(), 'S');
    TextBuffer out;
    for (const std::string& row : grid.rows) out.put(row).put('\n').flush_if_full(sink);
    out.flush(sink);
}

void write_grid(const Sink& sink, const Solution& solution) {
    const Bitmap& floor = solution.plan.floor;
    TextGrid grid;
    for (int y = 0; y < floor.height(); ++y) {
        std::string& row = grid.rows.emplace_back(static_cast<std::size_t>(floor.width()), '#');
        for (int x = 0; x < floor.width(); ++x) row[static_cast<std::size_t>(x)] = floor.test({x, y}) ? '.' : '#';
    }
    write_grid(sink, std::move(grid), solution);
}

} // namespace diorama::maze
