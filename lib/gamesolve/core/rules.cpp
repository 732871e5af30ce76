#include "gamesolve/core/rules.hpp"

#include "gamesolve/core/ascii.hpp"

namespace gamesolve {

Result<std::optional<Player>> stated_turn(const Setup& setup,
                                          const std::array<std::string, 2>& players) {
  if (!setup.turn) return std::optional<Player>();
  const std::string& text = setup.turn->text;
  if (detail::same_letters(text, players[0])) return std::optional(Player::first);
  if (detail::same_letters(text, players[1])) return std::optional(Player::second);
  return Error{"the side to move must be " + players[0] + " or " + players[1] + ", not " +
                   detail::in_quotes(text),
               setup.turn->place};
}

}  // namespace gamesolve
