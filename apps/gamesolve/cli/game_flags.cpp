#include "gamesolve/cli/game_flags.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

Flags option_flags(const Catalog& catalog, Games games) {
  Flags flags;
  for (const CatalogEntry* entry : catalog.entries()) {
    if (entry->solo && games == Games::for_two) continue;
    for (const OptionInfo& option : entry->info().options) {
      const auto earlier = std::ranges::find(flags, option.name, &Flag::name);
      if (earlier != flags.end()) {
        earlier->help.insert(earlier->help.size() - 1, ", " + entry->info().name);
        continue;
      }
      Flag& flag = flags.emplace_back(flag_for(option));
      // Each game's own words would give its own limits.
      if (flag.name == "size") flag.help = "Columns x rows";
      flag.help += " (" + entry->info().name + ')';
      flag.group = game_options_group;
    }
  }
  return flags;
}

}  // namespace

Flag flag_for(const OptionInfo& option) {
  const char* value = option.is_switch ? "" : option.is_number ? "N" : "TEXT";
  // The game itself judges a value, and may forgive other spellings.
  return {.name = option.name, .value = value, .help = option.help, .suggestions = option.choices};
}

std::string option_value(const Arguments& arguments, const Flag& flag) {
  return flag.value.empty() ? "yes" : decode_text(arguments.text(flag.name));
}

Flags game_flags(const Catalog& catalog, Games games) {
  Flags flags = option_flags(catalog, games);
  flags.insert(flags.begin(), {.name = "game",
                               .value = "GAME",
                               .help = "The game, where the input does not name it",
                               .group = "Input"});
  return flags;
}

Result<Given> given_game(const Invocation& invocation, const std::string& game) {
  const Arguments& arguments = invocation.arguments;
  std::vector<std::string> names;
  if (!game.empty()) names.push_back(game);
  if (arguments.has("game")) names.push_back(arguments.text("game"));
  Given given;
  for (const std::string& name : names) {
    const auto entry = invocation.catalog.find(name);
    if (!entry) return usage_error(entry.error().message);
    if (given.game != nullptr && given.game != *entry) {
      return usage_error("name one game, not both " + joined(names, " and "));
    }
    given.game = *entry;
  }
  for (const Flag& flag : option_flags(invocation.catalog, Games::all)) {
    if (!arguments.has(flag.name)) continue;
    Options& options =
        arguments.own_flags.contains(flag.name) ? given.spare_options : given.options;
    options[flag.name] = {option_value(arguments, flag), flag_place};
  }
  if (given.game != nullptr) given.options = given.options_for(*given.game);
  return given;
}

Result<void> check_option_flags(const Catalog& catalog, const CatalogEntry& entry,
                                const Options& options) {
  if (options.empty()) return {};
  const std::vector<std::string> known = known_keys(catalog, &entry);
  for (const auto& [name, value] : options) {
    if (std::ranges::find(known, name) != known.end()) continue;
    return usage_error(entry.info().name + " has no option --" + name);
  }
  return {};
}

}  // namespace gamesolve::cli
