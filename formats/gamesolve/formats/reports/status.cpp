#include "gamesolve/formats/reports/status.hpp"

#include "gamesolve/formats/reports/results.hpp"

namespace gamesolve::detail {

std::string status_json(const Position& position) {
  const GameInfo& info = position.info();
  const std::optional<Ending> ending = position.ending();
  const bool won = ending && ending->winner;
  std::string text;
  JsonWriter json(text);
  json.begin_object().field("game", info.name).field("valid", true);
  json.field("over", ending.has_value()).field("turn", info.player_name(position.turn()));
  json.field("outcome", ending ? std::optional(outcome_name(ending->outcome)) : std::nullopt);
  json.field("winner", won ? std::optional(info.player_name(*ending->winner)) : std::nullopt);
  json.field("score", ending ? std::optional(ending->score) : std::nullopt);
  if (ending && ending->by_counter) json.field("reason", "plies-left");
  if (ending && ending->draw_rule) json.field("reason", name_of(*ending->draw_rule));
  json.end_object();
  return text;
}

}  // namespace gamesolve::detail
