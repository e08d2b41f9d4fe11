#include "formats/image/svg_module.hpp"

#include <librsvg/rsvg.h>
#include <pugixml.hpp>

#include <cstring>
#include <memory>

namespace diorama {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

constexpr double css_pixels_per_inch = 96;

/// The page in user units: the view box, else the stated size, else from the origin to the far corner of the drawing.
Box2 page_of(RsvgHandle* svg) {
    gboolean has_view_box = FALSE;
    RsvgRectangle box{};
    rsvg_handle_get_intrinsic_dimensions(svg, nullptr, nullptr, nullptr, nullptr, &has_view_box, &box);
    if (has_view_box != FALSE) return {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
    Vec2 size{0};
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &size.x, &size.y) != FALSE) return {{0, 0}, size};
    const RsvgRectangle any_window{0, 0, 1, 1};
    rsvg_handle_get_geometry_for_layer(svg, nullptr, &any_window, &box, nullptr, nullptr);
    return {{0, 0}, glm::ceil(Vec2{box.x + box.width, box.y + box.height})};
}

double shown_scale(RsvgHandle* svg, const Box2& page) {
    Vec2 size{0};
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &size.x, &size.y) == FALSE) return 1;
    return std::min(size.x / page.size().x, size.y / page.size().y);
}

/// Cairo holds a pixel as one word, with its colour multiplied by its alpha.
void to_plain_rgba(std::vector<std::uint8_t>& bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes[at], 4);
        const unsigned alpha = word >> 24;
        if (alpha == 0) continue;
        for (int part = 0; part < 3; ++part) {
            const unsigned level = word >> (16 - 8 * part) & 0xff;
            bytes[at + part] = static_cast<std::uint8_t>(alpha == 255 ? level : (level * 255 + alpha / 2) / alpha);
        }
    }
}

bool draw(RsvgHandle* svg, const Box2& page, double scale, Image& image, GError** fault) {
    const glm::ivec2 size = glm::max(glm::ceil(page.size() * scale - 1e-3), 1.0);
    image = {size.x, size.y, Layout::rgba, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
    const Owned<cairo_surface_t> surface(
        cairo_image_surface_create_for_data(image.bytes.data(), CAIRO_FORMAT_ARGB32, size.x, size.y, 4 * size.x),
        cairo_surface_destroy);
    const Owned<cairo_t> pen(cairo_create(surface.get()), cairo_destroy);
    cairo_scale(pen.get(), scale, scale);
    const RsvgRectangle window{0, 0, page.size().x, page.size().y};
    if (rsvg_handle_render_document(svg, pen.get(), &window, fault) == FALSE) return false;
    cairo_surface_flush(surface.get());
    to_plain_rgba(image.bytes);
    return true;
}

std::vector<std::string> links_in(std::string_view text) {
    pugi::xml_document document;
    document.load_buffer(text.data(), text.size());
    std::vector<std::string> links;
    for (const pugi::xpath_node& link :
         document.select_nodes("//*[local-name()='image' or local-name()='use']/@*[local-name()='href']")) {
        const std::string_view target = link.attribute().value();
        if (!target.empty() && !target.starts_with('#') && !target.starts_with("data:")) links.emplace_back(target);
    }
    return links;
}

} // namespace

void diorama_draw_svg(const SvgRequest& request, SvgResult& result) {
    GError* fault = nullptr;
    // With no address of its own, the document can load no other file.
    const Owned<RsvgHandle> svg(
        rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(request.text.data()), request.text.size(), &fault),
        [](RsvgHandle* handle) { g_object_unref(handle); });
    if (svg) {
        rsvg_handle_set_dpi(svg.get(), css_pixels_per_inch);
        const Box2 page = page_of(svg.get());
        if (!(page.size().x > 0 && page.size().y > 0)) {
            result.fault = "its page has no size";
            return;
        }
        if (draw(svg.get(), page, request.choose_scale(page, shown_scale(svg.get(), page)), result.image, &fault))
            result.links = links_in(request.text);
    }
    if (fault == nullptr) return;
    result.fault = fault->message;
    g_error_free(fault);
}

} // namespace diorama
