#pragma once

#include <cstdint>
#include <string_view>

namespace diorama {

/// A bound on the size of a job, set above real use. docs/formats.md lists them all.
struct Limit {
    std::string_view what; ///< A plural noun: "pixels".
    std::uint64_t most = 0;

    /// Throws Error when `count` is over the limit. Call it before the memory is spent.
    /// `count` is a double, so that a product of sizes cannot wrap round.
    void enforce(double count, std::string_view remedy = {}) const {
        if (!(count <= static_cast<double>(most))) refuse(count, remedy);
    }

    [[noreturn]] void refuse(double count, std::string_view remedy) const;
};

/// The limits that several tools share. A tool's own stand beside the code that they protect.
namespace limits {

inline constexpr Limit file_bytes{"bytes in a file that is read whole", 4'000'000'000};
inline constexpr Limit line_bytes{"bytes in one line of a stream", 16'000'000};
inline constexpr Limit json_depth{"levels of nesting", 64};
inline constexpr Limit image_pixels{"pixels", 400'000'000};

} // namespace limits
} // namespace diorama
