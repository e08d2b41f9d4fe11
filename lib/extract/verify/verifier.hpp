#pragma once

#include "extract/input/drawing.hpp"
#include "extract/trace/trace.hpp"
#include "extract/verify/edge_map.hpp"

#include <string>

namespace diorama::extract {

/// How the flaw of a line that is no road at all begins.
inline constexpr std::string_view no_course = "no course found";

struct Verdict {
    double score = 0;          ///< From 0 to 1: how much of the picture the course explains, and how well.
    std::string flaw;          ///< Empty if it passed.
    bool beyond_doubt = false; ///< It explains so much that no other reading need be tried.
    std::string summary;       ///< The measures, for `-v`.
};

/// Judges a finished course against the pixels, without knowing which reading it came from. A course lies midway
/// between two edges, in one material, and explains most of that material and a fair part of the picture.
class Verifier {
public:
    /// `drawing` must outlive this.
    explicit Verifier(const Drawing& drawing) : drawing_(drawing), edges_(*drawing.ink.shade) {}

    [[nodiscard]] const Drawing& drawing() const { return drawing_; }

    /// `closed` is what the user has said of the course.
    [[nodiscard]] Verdict judge(const Trace& trace, std::optional<bool> closed) const;

private:
    const Drawing& drawing_;
    EdgeMap edges_;
};

} // namespace diorama::extract
