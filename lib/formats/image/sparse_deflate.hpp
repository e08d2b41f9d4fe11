#pragma once

#include "base/image.hpp"

#include <string>

namespace diorama {

/// The rows of an image, each behind a zero byte, as a zlib stream: what PNG stores without filters. For a line
/// drawing, whose bytes are mostly 0 and otherwise noise, it is several times as fast as a general compressor.
[[nodiscard]] std::string deflate_sparse_rows(const Image& image);

} // namespace diorama
