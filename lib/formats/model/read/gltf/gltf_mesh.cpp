#include "formats/model/read/gltf/gltf_mesh.hpp"

#include "formats/model/read/gltf/gltf_materials.hpp"
#include "formats/model/read/mesh_building.hpp"

#include <fmt/format.h>
#include <glm/mat3x3.hpp>

#include <numeric>

namespace diorama::gltf {
namespace {

enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Vec3 vector_of(const double* values) {
    return {values[0], values[1], values[2]};
}

/// The data of one primitive, compressed or not.
class Primitive {
public:
    Primitive(File& file, const JsonView& json)
        : file_(file), json_(json), packed_(extension(json, "KHR_draco_mesh_compression")) {
        if (packed_) draco_ = file.draco_mesh(*packed_);
    }

    [[nodiscard]] const JsonView& json() const { return json_; }
    [[nodiscard]] bool is_packed() const { return packed_.has_value(); }

    /// Nothing if the primitive lacks it. It must have `count` rows, if that is given.
    [[nodiscard]] std::optional<Table> attribute(const std::string& name, std::size_t width,
                                                 std::optional<std::size_t> count) const {
        const auto index = json_.at("attributes").find(name);
        if (!index) return std::nullopt;
        const Table* decoded = nullptr;
        if (const auto id = packed_ ? packed_->at("attributes").find(name) : std::nullopt) {
            const auto found = draco_.attributes.find(static_cast<std::uint32_t>(id->whole(0, UINT32_MAX)));
            if (found == draco_.attributes.end()) id->fail("the compressed data has no such attribute");
            decoded = &found->second;
        }
        Table table = file_.accessor(*index, width, decoded);
        if (count && table.size() < *count) index->fail("it has fewer rows than there are positions");
        return table;
    }

    /// Counted from `first`, the number of the first of its `count` vertices.
    [[nodiscard]] std::vector<std::uint32_t> indices(std::size_t first, std::size_t count) const {
        const auto accessor = json_.find("indices");
        const Table table = packed_ ? draco_.indices : accessor ? file_.accessor(*accessor, 1) : Table();
        std::vector<std::uint32_t> indices(packed_ || accessor ? table.values.size() : count);
        std::iota(indices.begin(), indices.end(), static_cast<std::uint32_t>(first));
        for (std::size_t at = 0; at < table.values.size(); ++at) {
            const double index = table.values[at];
            if (!(index >= 0 && index < static_cast<double>(count)))
                json_.fail(fmt::format("there is no vertex {}", index),
                           fmt::format("the primitive has {}, counted from 0", count));
            indices[at] = static_cast<std::uint32_t>(first + static_cast<std::size_t>(index));
        }
        return indices;
    }

private:
    File& file_;
    JsonView json_;
    std::optional<JsonView> packed_;
    DracoMesh draco_;
};

void add_elements(Mesh& mesh, Mode mode, std::span<const std::uint32_t> indices) {
    const std::size_t count = indices.size();
    // In a strip or a fan, a repeated vertex only turns a corner.
    const auto add_distinct = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (a != b && b != c && c != a) mesh.triangles.push_back({a, b, c});
    };
    if (mode == Mode::points) mesh.points.insert(mesh.points.end(), indices.begin(), indices.end());
    if (mode == Mode::lines || mode == Mode::line_loop || mode == Mode::line_strip)
        for (std::size_t at = 1; at < count; at += mode == Mode::lines ? 2 : 1)
            mesh.lines.push_back({indices[at - 1], indices[at]});
    if (mode == Mode::line_loop && count > 2) mesh.lines.push_back({indices.back(), indices.front()});
    if (mode == Mode::triangles)
        for (std::size_t at = 2; at < count; at += 3)
            mesh.triangles.push_back({indices[at - 2], indices[at - 1], indices[at]});
    if (mode == Mode::triangle_strip)
        for (std::size_t at = 2; at < count; ++at)
            add_distinct(indices[at - 2], indices[at - 1 + at % 2], indices[at - at % 2]);
    if (mode == Mode::triangle_fan)
        for (std::size_t at = 2; at < count; ++at) add_distinct(indices[0], indices[at - 1], indices[at]);
}

class MeshReader {
public:
    MeshReader(File& file, const Pose& pose, bool with_appearance)
        : file_(file), pose_(pose), with_appearance_(with_appearance) {}

    void add(const JsonView& json, std::span<const Material> materials) {
        if (!json.at("attributes").find("POSITION")) return;
        const Primitive primitive(file_, json);
        const auto material = json.find("material");
        const std::optional<UvMapping> mapping =
            material && with_appearance_ ? uv_mapping(file_.item("materials", *material)) : std::nullopt;
        // Primitives often share one long list of vertices, and each uses a few.
        const auto [entry, is_new] = runs_.try_emplace(vertex_source(primitive, mapping));
        if (is_new) entry->second = add_vertices(primitive, mapping);

        const auto mode = json.find("mode");
        const auto given = mode ? static_cast<Mode>(mode->whole(0, 6)) : Mode::triangles;
        const std::vector<std::uint32_t> indices = primitive.indices(entry->second.first, entry->second.count);
        for (const std::uint32_t index : indices)
            if (!is_usable(mesh_.positions[index])) json.fail("a coordinate is not a finite number");
        begin_part(mesh_, {}, material ? materials[file_.index_in("materials", *material)].name : "");
        add_elements(mesh_, primitive.is_packed() && given > Mode::triangles ? Mode::triangles : given, indices);
        enforce_limits(mesh_);
    }

    Mesh finish() {
        if (!mesh_.normals.empty()) mesh_.normals.resize(mesh_.positions.size(), Vec3(0));
        if (!mesh_.uvs.empty()) mesh_.uvs.resize(mesh_.positions.size(), Vec2(0));
        if (!mesh_.colors.empty()) mesh_.colors.resize(mesh_.positions.size(), colors::white);
        return std::move(mesh_);
    }

private:
    struct Run {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// Equal for primitives whose vertices are.
    [[nodiscard]] std::string vertex_source(const Primitive& primitive, const std::optional<UvMapping>& mapping) const {
        if (primitive.is_packed() || primitive.json().find("targets")) return std::to_string(mesh_.parts.size());
        std::string source;
        for (const auto& [name, index] : primitive.json().at("attributes").members())
            source += fmt::format("{}={};", name, index.number());
        for (int column = 0; mapping && column < 3; ++column)
            source +=
                fmt::format("{},{},{};", mapping->set, mapping->transform[column].x, mapping->transform[column].y);
        return source;
    }

    Run add_vertices(const Primitive& primitive, const std::optional<UvMapping>& mapping) {
        const Table positions = primitive.attribute("POSITION", 3, std::nullopt).value_or(Table());
        const Run run{mesh_.positions.size(), positions.size()};
        const auto append = [&](auto& list, const std::optional<Table>& table, auto filler, const auto& convert) {
            if (!table) return;
            list.resize(run.first, filler);
            for (std::size_t row = 0; row < run.count; ++row) list.push_back(convert((*table)[row], table->width));
        };
        for (std::size_t row = 0; row < run.count; ++row) mesh_.positions.push_back(vector_of(positions[row]));
        if (with_appearance_) {
            append(mesh_.normals, primitive.attribute("NORMAL", 3, run.count), Vec3(0),
                   [](const double* row, std::size_t) { return vector_of(row); });
            append(mesh_.colors, primitive.attribute("COLOR_0", 3, run.count), colors::white,
                   [](const double* row, std::size_t width) { return srgb_from_linear(row, width > 3); });
        }
        if (mapping)
            append(mesh_.uvs, primitive.attribute(fmt::format("TEXCOORD_{}", mapping->set), 2, run.count), Vec2(0),
                   [&](const double* row, std::size_t) { return mapping->transform * Vec3(row[0], row[1], 1); });
        morph(primitive, run);
        if (!pose_.joints.empty()) skin(primitive, run);
        return run;
    }

    void morph(const Primitive& primitive, Run run) {
        const std::vector<JsonView> targets = items_at(primitive.json(), "targets");
        for (std::size_t target = 0; target < std::min(targets.size(), pose_.weights.size()); ++target) {
            const auto accessor = targets[target].find("POSITION");
            if (!accessor || pose_.weights[target] == 0) continue;
            const Table shifts = file_.accessor(*accessor, 3);
            for (std::size_t row = 0; row < std::min(run.count, shifts.size()); ++row)
                mesh_.positions[run.first + row] += vector_of(shifts[row]) * pose_.weights[target];
        }
    }

    void skin(const Primitive& primitive, Run run) {
        std::vector<std::pair<Table, Table>> sets;
        while (auto joints = primitive.attribute(fmt::format("JOINTS_{}", sets.size()), 4, run.count)) {
            auto weights = primitive.attribute(fmt::format("WEIGHTS_{}", sets.size()), 4, run.count);
            if (!weights) break;
            sets.emplace_back(std::move(*joints), std::move(*weights));
        }
        for (std::size_t row = 0; row < run.count; ++row) {
            Transform blend(0);
            for (std::size_t at = 0; at < 4 * sets.size(); ++at) {
                const double joint = sets[at / 4].first[row][at % 4];
                if (joint >= 0 && joint < static_cast<double>(pose_.joints.size()))
                    blend += pose_.joints[static_cast<std::size_t>(joint)] * sets[at / 4].second[row][at % 4];
            }
            const double weight = blend[3][3];
            if (!(weight > 0)) continue;
            const std::size_t vertex = run.first + row;
            mesh_.positions[vertex] = transformed(blend, mesh_.positions[vertex]) / weight;
            if (vertex < mesh_.normals.size()) mesh_.normals[vertex] = glm::dmat3(blend) * mesh_.normals[vertex];
        }
    }

    File& file_;
    const Pose& pose_;
    bool with_appearance_;
    Mesh mesh_;
    std::map<std::string, Run> runs_;
};

} // namespace

Mesh read_mesh(File& file, const JsonView& mesh, const Pose& pose, std::span<const Material> materials,
               bool with_appearance) {
    MeshReader reader(file, pose, with_appearance);
    for (const JsonView& primitive : items_at(mesh, "primitives")) reader.add(primitive, materials);
    return reader.finish();
}

double promised_corners(File& file, const JsonView& mesh) {
    double corners = 0;
    for (const JsonView& primitive : items_at(mesh, "primitives")) {
        std::optional<JsonView> accessor = primitive.find("indices");
        if (!accessor) accessor = primitive.at("attributes").find("POSITION");
        if (accessor) corners += static_cast<double>(count_at(file.item("accessors", *accessor), "count"));
    }
    return corners;
}

} // namespace diorama::gltf
