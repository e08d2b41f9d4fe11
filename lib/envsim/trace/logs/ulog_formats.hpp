#pragma once

#include "envsim/trace/logs/field.hpp"

#include <map>

namespace diorama::envsim {

/// The formats that a ULog defines, which may nest.
class UlogFormats {
public:
    struct Layout {
        std::vector<Field> fields; ///< The first three items of an array are `name[0]` to `name[2]`.
        std::size_t size = 0;
        std::size_t logged_size = 0; ///< Padding at the end may be left out.
    };

    /// `name:type field;type[3] field;...`
    void define(std::string_view text);

    /// Null if it, or a format within it, is unknown or makes no sense.
    [[nodiscard]] const Layout* layout_of(std::string_view name, int depth = 0);

private:
    [[nodiscard]] std::optional<Layout> lay_out(std::string_view fields, int depth);

    std::map<std::string, std::string, std::less<>> texts_;
    std::map<std::string, std::optional<Layout>, std::less<>> layouts_;
};

} // namespace diorama::envsim
