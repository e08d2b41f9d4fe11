#pragma once

#include "formats/geo/geodata.hpp"

#include <pugixml.hpp>

/// What the readers of GPX, TCX and KML share. Elements are known by their names without a namespace prefix.
namespace diorama {

[[nodiscard]] std::string_view local_name(const pugi::xml_node& node);

/// The first child of that name, or a null node.
[[nodiscard]] pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name);

/// The text of that child; empty if there is none.
[[nodiscard]] std::string_view child_text(const pugi::xml_node& parent, std::string_view name);

template <class Visit>
void for_children(const pugi::xml_node& parent, std::string_view name, const Visit& visit) {
    for (const pugi::xml_node& child : parent.children())
        if (local_name(child) == name) visit(child);
}

/// Calls `visit` for the elements below `root` in the file's order, and goes into those for which it returns true.
template <class Visit>
void walk_below(const pugi::xml_node& root, const Visit& visit) {
    for (pugi::xml_node node = root.first_child(); !node.empty();) {
        if (node.type() == pugi::node_element && visit(node) && !node.first_child().empty()) {
            node = node.first_child();
            continue;
        }
        while (node.next_sibling().empty() && node.parent() != root) node = node.parent();
        node = node.next_sibling();
    }
}

/// The texts of one point. The height and the time may be empty.
struct PointTexts {
    std::string_view lon;
    std::string_view lat;
    std::string_view height;
    std::string_view time;
};

/// A parsed file, and the features found in it so far.
class GeoXml {
public:
    /// Throws Error, with the line, for broken XML.
    explicit GeoXml(Document text);

    [[nodiscard]] pugi::xml_node root() const { return tree_.document_element(); }
    [[nodiscard]] std::size_t line_of(const pugi::xml_node& node) const { return line_at(node.offset_debug()); }
    /// `text` lies in an element's text.
    [[nodiscard]] std::size_t line_of(std::string_view text) const { return line_at(text.data() - text_.bytes.data()); }

    /// Throws Error unless the numbers are numbers, and a place on the globe.
    [[nodiscard]] GeoPoint point(const PointTexts& texts, std::size_t line);

    /// An empty feature with the place and the name of `node`.
    [[nodiscard]] GeoFeature feature(GeoKind kind, const pugi::xml_node& node) const;
    /// Keeps a feature, without its empty lines, if any point is left.
    void add(GeoFeature feature);
    /// Only the first of equal problems is kept.
    void warn(std::size_t line, const std::string& problem, std::string_view remedy = {});

    [[nodiscard]] Geodata take_result() { return std::move(result_); }

private:
    [[nodiscard]] std::size_t line_at(std::ptrdiff_t offset) const;

    Document text_; ///< The tree points into it.
    std::vector<std::ptrdiff_t> line_ends_;
    pugi::xml_document tree_;
    std::size_t point_count_ = 0;
    std::vector<std::string> problems_;
    Geodata result_;
};

[[nodiscard]] Geodata read_gpx(GeoXml& xml);
[[nodiscard]] Geodata read_tcx(GeoXml& xml);
[[nodiscard]] Geodata read_kml(GeoXml& xml);

} // namespace diorama
