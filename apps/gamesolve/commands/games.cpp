#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/session.hpp"

namespace gamesolve::cli {
namespace {

std::string game_json(const CatalogEntry& entry) {
  const GameInfo& info = entry.info();
  std::string text;
  detail::JsonWriter json(text);
  json.begin_object().field("game", info.name).field("summary", info.summary);
  json.field("players", entry.game ? 2 : 1).key("options").begin_array();
  for (const OptionInfo& option : info.options) {
    json.begin_object().field("name", option.name).field("help", option.help);
    json.field("example", option.example).end_object();
  }
  json.end_array().field("line", entry.notation.line_example);
  json.field("move", entry.notation.move_example).end_object();
  return text;
}

std::string game_text(const CatalogEntry& entry) {
  std::string text = entry.info().name + ": " + entry.info().summary + '\n';
  const auto add = [&](std::string term, const std::string& meaning) {
    term.resize(std::max<std::size_t>(term.size() + 2, 22), ' ');
    if (!meaning.empty()) text += "  " + term + meaning + '\n';
  };
  add("a position", entry.notation.line_example);
  add("a move", entry.notation.move_example);
  for (const OptionInfo& option : entry.info().options) {
    add("--" + option.name + ' ' + option.example, option.help);
  }
  return text;
}

Result<void> list_games(Session& session) {
  const std::vector<const CatalogEntry*> entries = session.catalog.entries();
  for (const CatalogEntry* entry : entries) {
    if (session.form() == Form::json) {
      session.print_line(game_json(*entry));
    } else {
      session.print((entry == entries.front() ? "" : "\n") + game_text(*entry));
    }
  }
  return {};
}

}  // namespace

Command games_command(const Catalog& /*catalog*/) {
  return {.name = "games",
          .summary = "List the games, their options and an example of each notation",
          .flags = {output_flags({Form::json})},
          .examples = {"games"},
          .run = list_games};
}

}  // namespace gamesolve::cli
