#include "formats/model/write/mtl_writer.hpp"

#include "base/text/text_buffer.hpp"
#include "formats/image/jpeg.hpp"
#include "formats/model/write/obj_writer.hpp"

namespace diorama {

std::string texture_file_name(std::string_view stem, const Material& material) {
    std::string name = obj_word(std::string(stem) + '-' + material.name);
    std::ranges::replace(name, '/', '_');
    if (name.starts_with('-')) name.front() = '_'; // it would be read as an option of `map_Kd`
    return name + (is_jpeg(*material.texture) ? ".jpg" : ".png");
}

void write_mtl(const Sink& sink, std::span<const Material> materials, std::string_view stem) {
    TextBuffer text;
    for (const Material& material : materials) {
        text.put("newmtl ").put(obj_word(material.name)).put("\nKd");
        for (const int level : {material.color.red, material.color.green, material.color.blue})
            text.put(' ').trimmed(level / 255.0, 4);
        // Blender turns this exponent back into the same roughness.
        const double smoothness = 1 - material.roughness;
        text.put("\nKs 0 0 0\nNs ").trimmed(1000 * smoothness * smoothness, 1).put("\nillum 1\n");
        if (material.color.alpha != 255) text.put("d ").trimmed(material.color.alpha / 255.0, 4).put('\n');
        if (material.texture) {
            const std::string file = texture_file_name(stem, material);
            text.put("map_Kd ").put(file).put('\n');
            if (material.alpha_cutoff) text.put("map_d ").put(file).put('\n');
        }
        text.put('\n');
    }
    text.flush(sink);
}

} // namespace diorama
