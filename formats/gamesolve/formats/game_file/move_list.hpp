#pragma once

#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"

// Lists of moves, which are held to max_items.
namespace gamesolve::detail {

/// Moves with their places. `words` are views into the text.
Result<std::vector<Token>> located_moves(const Token& text,
                                         const std::vector<std::string_view>& words);

/// Adds moves to a setup's, or passes on the failure to read them.
Result<void> append_moves(Result<std::vector<Token>> moves, Setup& setup);

}  // namespace gamesolve::detail
