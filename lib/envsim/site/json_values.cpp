#include "envsim/site/json_values.hpp"

#include <fmt/format.h>

namespace diorama::envsim {

Vec3 read_vector(const JsonView& value, double most) {
    Vec3 vector;
    if (value.is_object()) {
        for (int axis = 0; axis < 3; ++axis) vector[axis] = value.at({&"xyz"[axis], 1}).number();
    } else {
        vector = value.vec3();
    }
    if (!Box3{Vec3(-most), Vec3(most)}.contains(vector))
        value.fail(fmt::format("it has a number beyond {:g}", most), "check its unit");
    return vector;
}

std::string_view read_name(const JsonView& value) {
    const std::string_view name = value.text();
    if (name.empty()) value.fail("it is empty", "give it a name");
    if (name.size() > longest_name) value.fail(fmt::format("it is longer than {} bytes", longest_name), "shorten it");
    return name;
}

} // namespace diorama::envsim
