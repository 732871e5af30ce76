#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"

// The Smart Game Format, and GGF, which borrows its syntax: `(;GM[4];B[hh](;W[ih])(;W[ii]))`.
namespace gamesolve::detail {

inline constexpr int max_tree_depth = 500;
inline constexpr std::size_t max_tree_values = 100'000;

struct Property {
  Token name;
  std::vector<Token> values;  ///< without their escapes; at least one
};

struct GameTree {
  std::vector<std::vector<Property>> nodes;
  std::vector<GameTree> branches;  ///< the first is the main line
};

/// The text from its first `(;`, if nothing but a title or a server's number stands before that.
std::string_view from_first_tree(std::string_view text);
/// Where the second tree begins, or the length of the text.
std::size_t first_tree_length(std::string_view text, bool has_escapes);
Result<GameTree> read_game_tree(std::string_view text, bool has_escapes);

/// The first value of a property of the first node. Null if it has none.
const Token* root_value(const GameTree& tree, std::string_view name);

}  // namespace gamesolve::detail
