#include "gamesolve/formats/records/properties.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/grammar_parts.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

using namespace grammar_parts;
using x3::char_;

// tree = "(" {";" {name value {value}}} {tree} ")". TreeReader counts the depth of the last part.
const auto blanks = *char_(" \t\n\x1A");
const auto tree_start = rule("tree", '(' >> blanks >> ';');
const auto name = rule("property name", letter >> *(letter | digit));
const auto property_value = rule("value", '[' >> *(('\\' >> any) | ~char_(']')) >> ']');
const auto bare_property_value = rule("value without escapes", '[' >> *~char_(']') >> ']');
const auto preamble = rule("title", *(~char_("[{") - tree_start) >> &tree_start);

std::string unescaped_value(std::string_view value) {
  std::string text;
  for (std::size_t at = 0; at < value.size(); ++at) {
    if (value[at] == '\\' && value[++at] == '\n') continue;
    text += value[at];
  }
  return text;
}

class TreeReader {
 public:
  TreeReader(std::string_view text, bool has_escapes)
      : rest_(text), locator_(text), has_escapes_(has_escapes) {}

  Result<GameTree> read() {
    GameTree tree;
    if (!take(preamble)) return error("a game begins with '(;'");
    if (Result<void> done = read_tree(tree, 0); !done) return done.error();
    // A server's archive has a count before each line of games.
    if (!take(*digit >> blanks >> x3::eoi)) return error("nothing may follow the game's last ')'");
    return tree;
  }

 private:
  Error error(std::string message) { return {std::move(message), locator_.place(rest_.data())}; }

  template <class Parser>
  bool take(const Parser& parser) {
    rest_.remove_prefix(*length_taken(rest_, blanks));
    const std::optional<std::size_t> length = length_taken(rest_, parser);
    if (!length) return false;
    taken_ = rest_.substr(0, *length);
    rest_.remove_prefix(*length);
    return true;
  }

  Result<void> read_tree(GameTree& tree, int depth) {
    if (depth == max_tree_depth) return error("variations may nest at most 500 deep");
    take(lit('('));
    const Place start = locator_.place(taken_.data());
    while (take(lit(';'))) {
      if (Result<void> done = read_node(tree.nodes.emplace_back()); !done) return done;
    }
    if (tree.nodes.empty()) return error("expected ';' and a property, as in ;B[hh]");
    while (take(&lit('('))) {
      if (Result<void> done = read_tree(tree.branches.emplace_back(), depth + 1); !done)
        return done;
    }
    if (take(lit(')'))) return {};
    if (rest_.empty()) return Error{"this '(' is never closed", start};
    return error("expected a property, as in B[hh], not " +
                 in_quotes(rest_.substr(0, rest_.find('\n'))));
  }

  Result<void> read_node(std::vector<Property>& node) {
    const auto too_long = [&] {
      return too_many("nodes and values", locator_.place(rest_.data()), max_tree_values);
    };
    if (++count_ > max_tree_values) return too_long();
    while (take(name)) {
      Property& property = node.emplace_back(Property{locator_.token(taken_)});
      while (has_escapes_ ? take(property_value) : take(bare_property_value)) {
        if (++count_ > max_tree_values) return too_long();
        Token& value =
            property.values.emplace_back(locator_.token(taken_.substr(1, taken_.size() - 2)));
        if (has_escapes_) value.text = unescaped_value(value.text);
      }
      if (rest_.starts_with('[')) return error("this '[' is never closed");
      if (property.values.empty()) return error("expected a value in [brackets]");
    }
    return {};
  }

  std::string_view rest_;
  std::string_view taken_;
  Locator locator_;
  bool has_escapes_;
  std::size_t count_ = 0;
};

}  // namespace

std::string_view from_first_tree(std::string_view text) {
  return text.substr(length_taken(text, preamble).value_or(text.size()));
}

std::size_t first_tree_length(std::string_view text, bool has_escapes) {
  const std::string_view first = from_first_tree(text);
  int depth = 0;
  for (std::string_view rest = first; !rest.empty();) {
    const std::size_t at = rest.data() - text.data();
    std::size_t length = 1;
    if (rest[0] == '[') {
      length = (has_escapes ? length_taken(rest, property_value)
                            : length_taken(rest, bare_property_value))
                   .value_or(rest.size());
    } else if (rest[0] == '(') {
      // A game that lacks its last bracket must not swallow the next.
      const bool is_first = rest.data() == first.data();
      if (!is_first && (depth <= 0 || rest.starts_with("(;GM[") || rest.starts_with("(;FF[")))
        return at;
      ++depth;
    } else if (rest[0] == ')') {
      --depth;
    }
    rest.remove_prefix(length);
  }
  return text.size();
}

Result<GameTree> read_game_tree(std::string_view text, bool has_escapes) {
  return TreeReader(text, has_escapes).read();
}

const Token* root_value(const GameTree& tree, std::string_view wanted) {
  for (const Property& property : tree.nodes.front()) {
    if (property.name.text == wanted) return &property.values.front();
  }
  return nullptr;
}

}  // namespace gamesolve::detail
