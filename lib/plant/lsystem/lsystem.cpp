#include "plant/lsystem/lsystem.hpp"

#include "base/random.hpp"
#include "base/text/text.hpp"
#include "plant/json_keys.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

constexpr int most_iterations = 200;
constexpr Limit choice_limit{"choices for one symbol", 100};
constexpr double least_length_m = 1e-4;
constexpr double most_length_m = 100;

bool is_symbol(char letter) {
    return letter > ' ' && letter <= '~';
}

/// Takes the first symbol from `text`. Rules copied from print have signs that stand for ASCII ones.
char take_symbol(std::string_view& text) {
    constexpr std::array<std::pair<std::string_view, char>, 6> printed{
        {{"−", '-'}, {"–", '-'}, {"∧", '^'}, {"’", '\''}, {"′", '\''}, {"\u00A0", ' '}}};
    const auto sign = std::ranges::find_if(printed, [&](const auto& entry) { return text.starts_with(entry.first); });
    const char symbol = sign != printed.end() ? sign->second : text.front();
    text.remove_prefix(sign != printed.end() ? sign->first.size() : 1);
    return symbol;
}

/// Without blanks.
std::string read_word(const JsonView& json) {
    std::string word;
    int depth = 0;
    for (std::string_view rest = json.text(); !rest.empty();) {
        const char symbol = take_symbol(rest);
        if (is_blank(symbol) || symbol == '\n') continue;
        if (!is_symbol(symbol)) json.fail("a symbol is not a printable ASCII character");
        if (symbol == '(')
            json.fail("symbols cannot take parameters", "scale with \" and !, and repeat a turn for a wider one");
        depth += static_cast<int>(symbol == '[') - static_cast<int>(symbol == ']');
        if (depth < 0) json.fail("a ']' has no '[' before it");
        word += symbol;
    }
    if (depth > 0) json.fail("a '[' is never closed");
    return word;
}

Production read_production(const JsonView& json) {
    if (!json.is_object()) return {read_word(json)};
    check_keys(json, {"to", "weight"});
    const std::optional<JsonView> weight = json.find("weight");
    return {read_word(json.at("to")), weight ? weight->number(1e-9, 1e9) : 1};
}

void read_rules(const JsonView& json, LSystem& system) {
    if (!json.is_object()) json.fail("the rules are not an object", R"(write them as {"X": "F[+X]-X", "F": "FF"})");
    for (const auto& [key, value] : json.members()) {
        if (key.size() != 1 || !is_symbol(key[0]) || key == "[" || key == "]")
            value.fail("a rule rewrites one ASCII symbol, other than a bracket");
        std::vector<Production>& choices = system.rules[static_cast<unsigned char>(key[0])];
        if (!choices.empty()) value.fail("a second rule for this symbol", "give the choices as one array");
        for (const JsonView& item : value.is_array() ? value.items() : std::vector{value})
            choices.push_back(read_production(item));
        if (choices.empty()) value.fail("the rule has no choices");
        choice_limit.enforce(static_cast<double>(choices.size()));
    }
}

/// F and G; but a curve that is written without them, as Gosper's is with A and B, draws with all that it rewrites.
std::string usual_drawing_symbols(const LSystem& system) {
    constexpr std::string_view usual = "FG";
    std::string words = system.axiom;
    std::string rewritten;
    for (std::size_t symbol = 0; symbol < system.rules.size(); ++symbol) {
        if (!system.rules[symbol].empty()) rewritten += static_cast<char>(symbol);
        for (const Production& choice : system.rules[symbol]) words += choice.word;
    }
    return words.find_first_of(usual) != std::string::npos ? std::string(usual) : rewritten;
}

const std::string& choose(const std::vector<Production>& choices, Random& random) {
    if (choices.size() == 1) return choices[0].word;
    double total = 0;
    for (const Production& choice : choices) total += choice.weight;
    double draw = random.uniform(0, total);
    for (const Production& choice : choices) {
        draw -= choice.weight;
        if (draw < 0) return choice.word;
    }
    return choices.back().word;
}

/// The symbols of all iterations together, were every choice the shortest. It takes no time to work out.
double least_work(const LSystem& system) {
    std::array<double, std::tuple_size_v<decltype(system.rules)>> lengths{};
    lengths.fill(1);
    const auto length_of = [&](const std::string& word) {
        double length = 0;
        for (const char symbol : word) length += lengths[static_cast<unsigned char>(symbol)];
        return length;
    };
    double work = 0;
    for (int iteration = 0; iteration < system.iterations && work <= static_cast<double>(symbol_limit.most);
         ++iteration) {
        auto next = lengths;
        for (std::size_t symbol = 0; symbol < next.size(); ++symbol) {
            if (!system.rules[symbol].empty()) next[symbol] = length_of(system.rules[symbol][0].word);
            for (const Production& choice : system.rules[symbol])
                next[symbol] = std::min(next[symbol], length_of(choice.word));
        }
        lengths = next;
        work += length_of(system.axiom);
    }
    return work;
}

} // namespace

LSystem read_lsystem(Document document) {
    const JsonDocument parsed(std::move(document));
    const JsonView json = parsed.root();
    check_keys(json, {"description", "axiom", "rules", "angle", "iterations", "step_m", "radius_m", "leaf_length_m",
                      "shortening", "thinning", "draw", "leaf"});
    LSystem system{.axiom = read_word(json.at("axiom")),
                   .iterations = static_cast<int>(json.at("iterations").whole(0, most_iterations)),
                   .angle_deg = json.at("angle").number(-360, 360)};
    read_rules(json.at("rules"), system);
    if (const auto value = json.find("step_m")) system.step_m = value->number(least_length_m, most_length_m);
    if (const auto value = json.find("radius_m")) system.radius_m = value->number(least_length_m, most_length_m);
    if (const auto value = json.find("leaf_length_m"))
        system.leaf_length_m = value->number(least_length_m, most_length_m);
    if (const auto value = json.find("shortening")) system.shortening = value->number(0.01, 1);
    if (const auto value = json.find("thinning")) system.thinning = value->number(0.01, 1);
    const std::optional<JsonView> draw = json.find("draw");
    system.drawing_symbols = draw ? read_word(*draw) : usual_drawing_symbols(system);
    if (const auto value = json.find("leaf")) system.leaf_symbols = read_word(*value);
    return system;
}

std::string rewrite(const LSystem& system, std::uint64_t seed) {
    constexpr std::string_view remedy = "use fewer iterations";
    symbol_limit.enforce(least_work(system), remedy);
    Random random(seed);
    std::string word = system.axiom;
    std::size_t work = 0;
    for (int iteration = 0; iteration < system.iterations; ++iteration) {
        std::string next;
        for (const char symbol : word) {
            const std::vector<Production>& choices = system.rules[static_cast<unsigned char>(symbol)];
            if (choices.empty())
                next += symbol;
            else
                next += choose(choices, random);
            symbol_limit.enforce(static_cast<double>(work + next.size()), remedy);
        }
        work += next.size();
        word = std::move(next);
    }
    return word;
}

} // namespace diorama::plant
