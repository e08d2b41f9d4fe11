#pragma once

#include "geometry/vector.hpp"

#include <nlohmann/json_fwd.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// A JSON value to be written. Objects keep their keys in the order given.
///
///     report.set("closed", true).set("start", Vec2{3, 4}).set("ledger", Json::object().set("n", 0.5));
class Json {
public:
    Json(); ///< null
    Json(bool value);
    /// Rounded to `decimals`; a whole number is written without a point, and one that is not finite as null.
    Json(double value, int decimals = 6);
    Json(std::integral auto value) : Json(whole(static_cast<std::int64_t>(value))) {}
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}

    template <int Size, class Number>
    Json(const glm::vec<Size, Number>& point) : Json(array()) {
        for (int axis = 0; axis < Size; ++axis) push(point[axis]);
    }
    template <class Item>
    Json(const std::vector<Item>& items) : Json(array()) {
        for (const Item& item : items) push(item);
    }
    template <class Item>
    Json(const std::optional<Item>& item) : Json(item ? Json(*item) : Json()) {}

    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(Json other) noexcept;
    ~Json();

    [[nodiscard]] static Json array();
    [[nodiscard]] static Json object();

    Json& push(Json item);
    Json& set(std::string_view key, Json value);

    /// Indented for people, with each array of plain values on one line, and a final line end.
    [[nodiscard]] std::string pretty() const;

    /// On one line. `Json(name).compact()` is a name as a JSON string.
    [[nodiscard]] std::string compact() const;

private:
    [[nodiscard]] static Json whole(std::int64_t value);

    std::unique_ptr<nlohmann::ordered_json> value_;
};

} // namespace diorama
