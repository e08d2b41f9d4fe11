#pragma once

#include "base/color.hpp"

namespace diorama::plant {

enum class BarkPattern { furrowed, scaly, smooth };
enum class LeafShape { oak, needles, willow, poplar, hazel, maple };

/// All that the colours of a picture and the built-in textures are made from.
struct Look {
    BarkPattern bark = BarkPattern::smooth;
    Color bark_color{74, 59, 46};
    LeafShape leaf = LeafShape::hazel;
    Color leaf_color{95, 143, 58};

    bool operator==(const Look&) const = default;
};

} // namespace diorama::plant
