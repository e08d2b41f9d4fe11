#pragma once

#include "cli/command.hpp"
#include "formats/model/write/obj_writer.hpp"

#include <map>

namespace diorama::cli {

/// The model files of one run, with the options that the tools that make models share: `--up`, `--mtl` and `--texture`.
class ModelFiles {
public:
    /// `materials` are the names that `--texture` takes. One also stands for those that go on with a `-`, as `bark`
    /// does for `bark-conifer`.
    void declare_options(Command& command, const std::vector<std::string>& materials);

    /// The axis that points up in an OBJ.
    [[nodiscard]] UpAxis up() const { return up_; }

    /// Whether a file of this format keeps materials. Where it does not, a tool need not make their textures.
    [[nodiscard]] bool keeps_materials(Format format) const;

    /// The user's texture for `material`, if there is one, for a tool that draws its own textures from it.
    /// From then on `write` leaves that material as it is.
    [[nodiscard]] std::optional<Image> take_texture(Job& job, std::string_view material);

    /// Writes OBJ, STL or GLB to `sink`, which leads to `destination`. The user's textures replace the scene's.
    void write(Job& job, const Destination& destination, const Sink& sink, Scene scene,
               const ObjDecimals& decimals = {});

    /// Call it after the last model. Writes the MTL of all the OBJ files, with its textures beside it.
    void finish(Job& job);

private:
    struct TextureChoice {
        std::string material;
        std::string path;
        std::shared_ptr<const std::string> file; ///< Once it is used.
        bool is_taken = false;
    };

    void replace_texture(Job& job, Material& material);

    UpAxis up_ = UpAxis::y;
    std::optional<Destination> mtl_;
    std::vector<TextureChoice> textures_;
    std::optional<std::map<std::string, Material>> obj_materials_; ///< Nothing until an OBJ is written.
};

} // namespace diorama::cli
