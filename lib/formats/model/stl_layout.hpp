#pragma once

#include <cstddef>
#include <cstdint>

/// The sizes of the parts of a binary STL file.
namespace diorama::stl {

inline constexpr std::size_t title_bytes = 80;
inline constexpr std::size_t header_bytes = title_bytes + sizeof(std::uint32_t); ///< With the count of facets.
inline constexpr std::size_t facet_bytes = 50; ///< A normal, three corners and two spare bytes.

} // namespace diorama::stl
