#pragma once

namespace diorama {

/// What a compressor may expect. `lines` is a drawing of smooth lines on paper of index 0: it is compressed much
/// faster.
enum class PixelContent { any, lines };

} // namespace diorama
