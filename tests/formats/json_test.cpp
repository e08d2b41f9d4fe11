#include "formats/json/json_list.hpp"
#include "formats/json/json_reader.hpp"
#include "formats/json/json_syntax.hpp"
#include "formats/json/json_writer.hpp"
#include "support/errors.hpp"

using namespace diorama;
using doctest::Contains;
using testing::error_of;

TEST_CASE("a wrong value is named by its entry") {
    const JsonDocument document(
        {"c.json", R"({"points": [[1, 2], [3, "x"]], "count": 2.7, "gone": null, "wdith": 1})"});
    const JsonView root = document.root();
    CHECK(root.at("points").items()[0].vec2() == Vec2{1, 2});
    CHECK_FALSE(root.find("gone"));
    CHECK(error_of([&] { return root.at("points").items()[1].items()[1].number(); }) ==
          "c.json: points[1][1]: the text 'x' where a number should be");
    CHECK(error_of([&] { return root.at("count").whole(0, 9); }) == Contains("count: 2.7 where a whole number"));
    CHECK(error_of([&] { return root.at("count").number(0, 1); }) == Contains("from 0 to 1"));
    CHECK(error_of([&] { return root.at("width"); }) == Contains("did you mean 'width'?"));
    CHECK(error_of([&] { root.allow_keys({"points", "count", "gone", "width"}); }) == Contains("unknown key 'wdith'"));
}

TEST_CASE("a list read in slices is the list, wherever it is cut") {
    const auto read = [](const std::string& text, std::size_t slice_bytes) {
        std::string ids;
        JsonList({"c.json", text}, "list", slice_bytes).for_each([&](const JsonView& entry) {
            ids += std::string(entry.at("id").text()) + entry.place().entry + ' ';
        });
        return ids;
    };
    for (std::size_t bytes = 1; bytes < 90; ++bytes) {
        CHECK(read(R"([{"id": "a"}, {"id": "b"},{"id": "c"} , {"id": "d"},])", bytes) == "a[0] b[1] c[2] d[3] ");
        for (const char* text :
             {R"({"v": [1], "list": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "more": [{"id": "x"}, {"id": "y"}]})",
              R"({"list": [{"id": "a"}, {"id": "b", "in": [{"id": "x"}, {"id": "y"}]}, {"id": "c"}]})",
              R"({"list": [{"id": "a"}, /* {"id": "x"}, {"id": "y"}, */ {"id": "b"}, {"x": 1, "id": "c"}]})",
              R"({"v": "list", "more": [{"id": "x"}, {"id": "y"}], "list": [{"id": "a"}, {"id": "b"}, {"id": "c"}]})"})
            CHECK(read(text, bytes) == "alist[0] blist[1] clist[2] ");
        CHECK(error_of([&] { return read("[{\"id\": \"a\"},\n{\"id\": \"b\"},,\n{\"id\": \"c\"}]", bytes); }) ==
              Contains("c.json:2: not valid JSON"));
    }
}

TEST_CASE("bad JSON is refused with its line") {
    const auto refusal = [](const std::string& text) {
        return error_of([&] { return JsonDocument({"c.json", text}); });
    };
    CHECK(refusal("[[1, 2],\n [3, 4], /* a\nb */ ,]") == Contains("c.json:3: not valid JSON: unexpected ']'"));
    CHECK(refusal("{\"a\": 1 /* never closed\n}") == Contains("c.json:1:"));
    CHECK(refusal("[,]") == Contains("c.json:1:"));
    CHECK(refusal("[1e999]") == Contains("1e999"));
    CHECK(refusal(" \n") == "c.json: it is empty");
    CHECK(refusal(std::string(1'000'000, '[')) == Contains("levels of nesting"));
    CHECK(refusal(std::string(100, '[') + std::string(100, ']')) == Contains("levels of nesting"));
    CHECK(error_of([] { JsonDocument({"c", R"({"a": 1, "a": 2})"}).root().allow_keys({"a"}); }) == Contains("twice"));
}

TEST_CASE("typed JSON may have comments and last commas, but text stays as it is") {
    const JsonDocument document({"c.json", R"(// a "title
        {"url": "a//b /*c*/ \",]", /* one,
            two */ "points": [[1, 2,], [3, 4], // the end
        ],})"});
    CHECK(document.root().at("url").text() == "a//b /*c*/ \",]");
    REQUIRE(document.root().at("points").items().size() == 2);
    CHECK(document.root().at("points").items()[0].vec2() == Vec2{1, 2});
}

TEST_CASE("JSON is written in the order given, a row to a line, with text kept as text") {
    Json report = Json::object();
    report.set("z", 0.1 + 0.2).set("name", "a\"\n\xff").set("rows", std::vector<Vec2>{{1, -0.0}, {2.5, 3}});
    report.set("none", std::optional<int>()).set("empty", Json::array());
    CHECK(report.pretty() == R"({
  "z": 0.3,
  "name": "a\"\n�",
  "rows": [
    [1, 0],
    [2.5, 3]
  ],
  "none": null,
  "empty": []
}
)");
    CHECK(Json::object().set("a", Vec2{1, 2}).compact() == R"({"a":[1,2]})");
}
