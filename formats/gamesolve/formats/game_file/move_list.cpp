#include "gamesolve/formats/game_file/move_list.hpp"

#include <algorithm>
#include <iterator>

#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {

Result<std::vector<Token>> located_moves(const Token& text,
                                         const std::vector<std::string_view>& words) {
  if (words.size() > max_items) return too_many("moves", text.place);
  std::vector<Token> moves;
  moves.reserve(words.size());
  Locator locator(text.text, text.place);
  for (const std::string_view word : words) moves.push_back(locator.token(word));
  return moves;
}

Result<void> append_moves(Result<std::vector<Token>> moves, Setup& setup) {
  if (!moves) return moves.error();
  if (setup.moves.size() + moves->size() > max_items) return too_many("moves", moves->back().place);
  if (setup.moves.empty()) {
    setup.moves = *std::move(moves);
  } else {
    // Left to double, the list could take nearly twice what its limit allows.
    if (const std::size_t needed = setup.moves.size() + moves->size();
        needed > setup.moves.capacity()) {
      setup.moves.reserve(needed < max_items / 8 ? 2 * needed : max_items);
    }
    std::ranges::move(*moves, std::back_inserter(setup.moves));
  }
  return {};
}

}  // namespace gamesolve::detail
