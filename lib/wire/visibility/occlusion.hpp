#pragma once

#include "wire/camera/screen.hpp"

#include <algorithm>

namespace diorama::wire {

/// What is seen of a face or an edge, as far as can be told at a glance. The values are bits, and `unknown` has both.
enum class Sight : std::uint8_t { nothing_to_see = 0, visible = 1, hidden = 2, unknown = 3 };

/// A stretch of a segment, in shares of its length.
struct Span {
    double begin = 0;
    double end = 1;

    [[nodiscard]] bool is_empty() const { return !(begin < end); }
};

/// Facets reach this far past their outline, so that no line shows through the seam of two; thinner ones hide nothing.
inline constexpr double seam_px = 1e-6;

/// Narrows `span` to where a quantity that runs linearly from `at_from` to `at_to` is not negative.
/// False if nothing is left.
inline bool narrow(Span& span, double at_from, double at_to) {
    const double zero = at_from / (at_from - at_to);
    const double begin = at_from < 0 ? zero : 0;
    const double end_if_cut = at_from < 0 ? 0 : zero;
    const double end = at_to < 0 ? end_if_cut : 1;
    span = {span.begin < begin ? begin : span.begin, end < span.end ? end : span.end};
    return !span.is_empty();
}

/// The stretches of one segment that are covered: in rising order, and apart.
class Cover {
public:
    /// Starts afresh, for a segment on which nothing shorter than `finest` (a share) counts.
    void reset(double finest) {
        spans_.clear();
        finest_ = std::min(finest, 0.5);
    }

    /// Spans grow together, and out to the ends, across gaps finer than the finest.
    void add(Span span);

    [[nodiscard]] double finest() const { return finest_; }
    [[nodiscard]] bool holds(Span span) const {
        const auto found = std::ranges::lower_bound(spans_, span.end, {}, &Span::end);
        return found != spans_.end() && found->begin <= span.begin;
    }
    [[nodiscard]] bool is_empty() const { return spans_.empty(); }
    [[nodiscard]] bool is_whole() const { return !spans_.empty() && spans_[0].begin == 0 && spans_[0].end == 1; }

    /// Calls `visit(span, is_covered)` along the whole segment.
    template <class Visit>
    void for_each_span(const Visit& visit) const {
        double reached = 0;
        for (const Span& span : spans_) {
            if (span.end - span.begin < 2 * finest_) continue;
            if (span.begin > reached) visit(Span{reached, span.begin}, false);
            visit(span, true);
            reached = span.end;
        }
        if (reached < 1) visit(Span{reached, 1}, false);
    }

private:
    std::vector<Span> spans_;
    double finest_ = 0;
};

/// Exactly the stretch of `segment` that lies behind `facet`, its outline included. `tolerance` is the screen's.
[[nodiscard]] std::optional<Span> hidden_span(const Segment& segment, const Facet& facet, double tolerance);

/// Adds to `hidden` what `hidden_span` gives for each of these facets of the screen. It tests several at a time.
void add_hidden_spans(const Segment& segment, const Screen& screen, std::span<const std::uint32_t> facets,
                      Cover& hidden);

} // namespace diorama::wire
