#include "cli/picture_size.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

namespace diorama::cli {
namespace {

constexpr Limit picture_side{"pixels along the side of a picture", 32'768};
constexpr Limit picture_pixels{"pixels in a picture", 256'000'000};

PictureSize parse_picture_size(std::string_view text) {
    const std::string lower = lower_case(text);
    const std::vector<std::string_view> words = split(lower, 'x');
    const Vec2 size(parse_number<std::int64_t>(trim(words.front())).value_or(0),
                    parse_number<std::int64_t>(trim(words.back())).value_or(0));
    if (words.size() > 2 || size.x < 1 || size.y < 1)
        throw Error(in_quotes(text) + " is not a size in pixels",
                    "write it as 1920x1080, or as 800 for the longer side");
    picture_side.enforce(std::max(size.x, size.y));
    picture_pixels.enforce(size.x * size.y);
    return {static_cast<int>(std::max(size.x, size.y)),
            words.size() == 2 ? std::optional(glm::ivec2(size)) : std::nullopt};
}

} // namespace

Kind<PictureSize> picture_size() {
    const auto show = [](const PictureSize& size) {
        return size.sides ? fmt::format("{}x{}", size.sides->x, size.sides->y) : std::to_string(size.longer_side);
    };
    return {parse_picture_size, show};
}

} // namespace diorama::cli
