#include "gamesolve/core/any_state.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"

namespace gamesolve::detail {

Variant::Variant(std::shared_ptr<const GameInfo> game, Options chosen, Scoring scale)
    : info(std::move(game)), options(std::move(chosen)), scoring(scale), name(info->name) {
  for (const auto& [option, value] : options) name += ' ' + option + '=' + value.text;
}

bool differs_only_in_case(std::string_view name, std::string_view text) {
  return same_letters(name, text);
}

Error move_after_the_end(std::string_view move) {
  return {"the game is already over, so " + in_quotes(move) + " cannot be played"};
}

Error no_such_move(std::string_view move, const std::vector<std::string>& legal) {
  constexpr std::size_t most_listed = 12;
  std::string message = in_quotes(move) + " is not a legal move here; ";
  message += legal.size() == 1 ? "the only one is" : "the legal ones are";
  for (std::size_t i = 0; i < std::min(legal.size(), most_listed); ++i) message += ' ' + legal[i];
  if (legal.size() > most_listed) {
    message += " and " + std::to_string(legal.size() - most_listed) + " more";
  }
  return {message};
}

Result<void> check_option_names(const GameInfo& info, const Setup& setup, bool has_counter,
                                bool has_draw_rules) {
  for (const auto& [name, value] : setup.options) {
    const bool known =
        std::ranges::find(info.options, name, &OptionInfo::name) != info.options.end();
    if (known || (has_counter && name == "plies-left")) continue;
    if (has_draw_rules && std::ranges::count(draw_options, name) > 0) continue;
    return Error{info.name + " has no option " + in_quotes(name), value.place};
  }
  return {};
}

Result<void> check_turn(const GameInfo& info, const Setup& setup, Player turn) {
  const auto stated = stated_turn(setup, info.players);
  // With a board, the game has read `turn` itself, and may know other names for the sides.
  if (!stated) return setup.rows.empty() ? stated.error() : Result<void>();
  if (!*stated || **stated == turn) return {};
  return Error{"it is " + info.player_name(turn) + "'s turn " +
                   (setup.rows.empty() ? "at the start" : "on this board") + ", not " +
                   info.player_name(**stated) + "'s",
               setup.turn->place};
}

}  // namespace gamesolve::detail
