#include "formats/model/read/model_options.hpp"

#include "base/error.hpp"
#include "base/text/text.hpp"

#include <algorithm>

namespace diorama {

Document ModelLinks::read(const std::filesystem::path& link) const {
    namespace fs = std::filesystem;
    const std::string name = link.string();
    const auto refusal = [&](std::string_view problem, const char* remedy) {
        return Error("the linked file " + in_quotes(name) + ' ' + std::string(problem), remedy);
    };
    constexpr const char* move_it = "put it beside the model, and link it by its name";
    if (name.find("://") != std::string::npos) throw refusal("is a URL, and none is followed", move_it);
    if (!folder) throw refusal("cannot be found from a pipe", "give the model by its name");
    if (name.find('\0') != std::string::npos) throw refusal("has no valid name", move_it);

    // Symbolic links are resolved first, since one inside the folder may lead out of it.
    std::error_code failure;
    const fs::path home = fs::canonical(folder->empty() ? "." : *folder, failure);
    const fs::path path = (*folder / link).lexically_normal();
    const fs::path target = failure ? fs::path() : fs::weakly_canonical(home / link.lexically_normal(), failure);
    if (failure) throw refusal("cannot be reached", move_it);
    if (std::ranges::mismatch(home, target).in1 != home.end())
        throw refusal("lies outside the model's folder", move_it);
    const bool is_there = fs::is_regular_file(target, failure);
    // Behind a symbolic link, `..` does not undo the step before it.
    if (on_looking) on_looking(!is_there || fs::equivalent(path, target, failure) ? path : target);
    if (!is_there) throw refusal("is not there", "put it beside the model");
    return {path, Input(target).read_all().bytes};
}

} // namespace diorama
