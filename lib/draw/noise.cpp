#include "draw/noise.hpp"

namespace diorama {

Noise::Noise(Random random, glm::ivec2 cells, int octaves) {
    double weight = 0.5 / (1 - std::ldexp(1.0, -octaves)); // so that the weights add up to 1
    for (int level = 0; level < octaves; ++level, cells *= 2, weight /= 2) {
        Octave& octave = octaves_.emplace_back(Octave{cells, std::vector<float>(std::size_t(cells.x) * cells.y)});
        for (float& value : octave.values) value = static_cast<float>(weight * random.uniform());
    }
}

float Noise::at(Vec2 uv) const {
    const glm::vec2 wrapped = uv - glm::floor(uv);
    float sum = 0;
    for (const auto& [cells, values] : octaves_) {
        const glm::vec2 place = wrapped * glm::vec2(cells);
        const glm::ivec2 low = glm::min(glm::ivec2(place), cells - 1);
        const glm::ivec2 high(low.x + 1 < cells.x ? low.x + 1 : 0, low.y + 1 < cells.y ? low.y + 1 : 0);
        const glm::vec2 share = place - glm::vec2(low);
        const glm::vec2 eased = share * share * (3.0F - 2.0F * share);
        const float* const upper = &values[std::size_t(low.y) * cells.x];
        const float* const lower = &values[std::size_t(high.y) * cells.x];
        sum += glm::mix(glm::mix(upper[low.x], upper[high.x], eased.x), glm::mix(lower[low.x], lower[high.x], eased.x),
                        eased.y);
    }
    return sum;
}

} // namespace diorama
