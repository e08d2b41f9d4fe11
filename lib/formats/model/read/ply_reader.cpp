#include "formats/model/read/ply_reader.hpp"

#include "base/text/number_text.hpp"
#include "base/text/text_input.hpp"
#include "formats/model/read/model_text.hpp"
#include "formats/model/read/ply_header.hpp"

#include <fmt/format.h>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstring>

namespace diorama {
namespace {

using Type = PlyHeader::Type;

[[noreturn]] void refuse_short_file() {
    throw Error("the file ends before all that its header lists", "it may have been cut short");
}

/// The values of a text file: one element a line.
class TextValues {
public:
    TextValues(std::string_view data, std::size_t first_line) : words_(data, first_line) {}

    void begin_element() {
        while (!words_.more() && !words_.at_end()) words_.next_line();
        if (words_.at_end()) refuse_short_file();
    }
    void end_element() { words_.next_line(); }
    [[nodiscard]] std::size_t line() const { return words_.line(); }

    /// NaN for a word that is no finite number.
    double take(Type type) {
        if (type < Type::float32)
            if (const auto whole = words_.index()) return static_cast<double>(*whole);
        if (const auto value = words_.number()) return *value;
        if (words_.word().empty()) throw Error(words_.complaint("a number"));
        return std::numeric_limits<double>::quiet_NaN();
    }

    /// Properties after the last that is wanted go unread, since files often lack them.
    static constexpr bool can_skip_to_next_element = true;

private:
    Words words_;
};

class BinaryValues {
public:
    BinaryValues(std::string_view data, bool big_endian) : rest_(data), big_endian_(big_endian) {}

    static void begin_element() {}
    static void end_element() {}
    [[nodiscard]] static std::size_t line() { return 0; }

    double take(Type type) {
        switch (type) {
        case Type::int8: return take<std::int8_t>();
        case Type::uint8: return take<std::uint8_t>();
        case Type::int16: return take<std::int16_t>();
        case Type::uint16: return take<std::uint16_t>();
        case Type::int32: return take<std::int32_t>();
        case Type::uint32: return take<std::uint32_t>();
        case Type::int64: return take<std::int64_t>();
        case Type::uint64: return take<std::uint64_t>();
        case Type::float32: return take<float>();
        default: return take<double>();
        }
    }

    static constexpr bool can_skip_to_next_element = false;

private:
    template <class Number>
    double take() {
        std::array<char, sizeof(Number)> bytes{};
        if (rest_.size() < bytes.size()) refuse_short_file();
        std::memcpy(bytes.data(), rest_.data(), bytes.size());
        rest_.remove_prefix(bytes.size());
        if (big_endian_) std::ranges::reverse(bytes);
        return static_cast<double>(std::bit_cast<Number>(bytes));
    }

    std::string_view rest_;
    bool big_endian_;
};

enum class Kind { vertex, face, strips, edge, other };

/// One element's wanted values: a vertex's x, y and z or an edge's two ends, and a list of vertex numbers.
struct Record {
    Vec3 scalars{0};
    std::vector<double> indices;
};

/// Where an element's properties go in a Record: to a scalar, by its number, or else as named here.
struct Plan {
    static constexpr int to_indices = 3;
    static constexpr int nowhere = 4;

    Kind kind = Kind::other;
    std::vector<int> targets;
    std::size_t wanted_properties = 0; ///< Up to the last that goes anywhere.
};

Plan plan_for(const PlyHeader::Element& element) {
    Plan plan{.targets = std::vector<int>(element.properties.size(), Plan::nowhere)};
    const auto want = [&](std::string_view name, int target) {
        const auto found = std::ranges::find(element.properties, name, &PlyHeader::Property::name);
        if (found == element.properties.end() || found->count_type.has_value() != (target == Plan::to_indices))
            return false;
        const auto property = static_cast<std::size_t>(found - element.properties.begin());
        plan.targets[property] = target;
        plan.wanted_properties = std::max(plan.wanted_properties, property + 1);
        return true;
    };
    const auto require = [&](bool present, std::string_view what) {
        if (!present && element.count > 0)
            throw Error(Place{.line = element.line}, fmt::format("this element has no {}", what));
    };
    if (element.name == "vertex") {
        plan.kind = Kind::vertex;
        require(want("x", 0) && want("y", 1), "x and y");
        want("z", 2);
    } else if (element.name == "face" || element.name == "tristrips") {
        plan.kind = element.name == "face" ? Kind::face : Kind::strips;
        require(want("vertex_indices", Plan::to_indices) || want("vertex_index", Plan::to_indices), "vertex_indices");
    } else if (element.name == "edge" && want("vertex1", 0) && want("vertex2", 1)) {
        plan.kind = Kind::edge;
    }
    return plan;
}

template <class Values>
void read_record(Values& values, const PlyHeader::Element& element, const Plan& plan, Record& record) {
    record.indices.clear();
    const std::size_t count = Values::can_skip_to_next_element ? plan.wanted_properties : plan.targets.size();
    for (std::size_t at = 0; at < count; ++at) {
        const PlyHeader::Property& property = element.properties[at];
        const int target = plan.targets[at];
        const double length = property.count_type ? values.take(*property.count_type) : 1;
        if (!(length >= 0 && length <= UINT32_MAX)) throw Error("the length of a list is not a count");
        for (auto left = static_cast<std::uint32_t>(length); left > 0; --left) {
            const double value = values.take(property.type);
            if (target < Plan::to_indices) record.scalars[target] = value;
            if (target == Plan::to_indices) record.indices.push_back(value);
        }
    }
}

/// Gathers records into a model.
class Builder {
public:
    explicit Builder(const PlyHeader& header) {
        for (const PlyHeader::Element& element : header.elements)
            if (element.name == "vertex") vertex_count_ += static_cast<double>(element.count);
        limits::model_vertices.enforce(vertex_count_);
    }

    void add(Kind kind, const Record& record, std::size_t line) {
        if (kind == Kind::vertex) return add_vertex(record.scalars, line);
        if (kind == Kind::edge) model_.lines.push_back({checked(record.scalars.x), checked(record.scalars.y)});
        if (kind == Kind::strips) add_strips(record.indices);
        if (kind == Kind::face) add_face(record.indices);
    }

    Model finish(const std::string& file) {
        settle_bad_vertices(model_, bad_vertices_, file);
        return std::move(model_);
    }

private:
    void add_vertex(const Vec3& position, std::size_t line) {
        const bool fits = glm::all(glm::lessThanEqual(glm::abs(position), Vec3(FLT_MAX)));
        if (!fits) bad_vertices_.push_back({model_.positions.size(), line, "a coordinate is not a finite number"});
        model_.positions.push_back(fits ? glm::vec3(position) : no_position);
    }

    void add_face(std::span<const double> indices) {
        limits::model_indices.enforce(static_cast<double>(model_.corners.size() + indices.size()));
        for (const double index : indices) model_.corners.push_back(checked(index));
        model_.end_face();
    }

    /// Every three in a row make a triangle; -1 begins a new strip, and a repeated vertex only turns a corner.
    void add_strips(std::span<const double> indices) {
        for (std::size_t at = 0; at + 3 <= indices.size(); ++at) {
            const std::span<const double> three = indices.subspan(at, 3);
            const bool repeats = three[0] == three[1] || three[1] == three[2] || three[0] == three[2];
            if (!repeats && std::ranges::count(three, -1) == 0) add_face(three);
        }
    }

    [[nodiscard]] std::uint32_t checked(double index) const {
        if (index >= 0 && index < vertex_count_ && index == std::floor(index)) return static_cast<std::uint32_t>(index);
        if (!std::isfinite(index)) throw Error("a vertex number cannot be read");
        throw Error("there is no vertex " + number_text(index),
                    fmt::format("the file has {}, counted from 0", vertex_count_));
    }

    Model model_;
    std::vector<BadVertex> bad_vertices_;
    double vertex_count_ = 0;
};

template <class Values>
Model read_elements(Values values, const PlyHeader& header, const std::string& file) {
    Builder builder(header);
    for (const PlyHeader::Element& element : header.elements) {
        const Plan plan = plan_for(element);
        Record record;
        std::size_t number = 0;
        try {
            for (; number < element.count && !element.properties.empty(); ++number) {
                values.begin_element();
                read_record(values, element, plan, record);
                builder.add(plan.kind, record, values.line());
                values.end_element();
            }
        } catch (const Error& error) {
            throw error.at({.line = values.line(), .entry = fmt::format("{} {}", printable(element.name), number)});
        }
    }
    return builder.finish(file);
}

} // namespace

Model read_ply(Document document) {
    const std::string file = document.name;
    return about_file(file, [&] {
        // A byte-order mark may stand before a text file, which is then decoded before its header can be read.
        if (is_keyword(std::string_view(document.bytes).substr(0, 3), "ply")) {
            const PlyHeader header = read_ply_header(document.bytes);
            const std::string_view data = std::string_view(document.bytes).substr(header.data_offset);
            if (header.encoding != PlyHeader::Encoding::text)
                return read_elements(BinaryValues(data, header.encoding == PlyHeader::Encoding::big_endian), header,
                                     file);
        }
        const std::string text = decode_text(std::move(document)).bytes;
        const PlyHeader header = read_ply_header(text);
        return read_elements(TextValues(std::string_view(text).substr(header.data_offset), header.data_line), header,
                             file);
    });
}

} // namespace diorama
