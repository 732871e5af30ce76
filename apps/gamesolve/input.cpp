#include "gamesolve/cli/input.hpp"

#include <algorithm>
#include <filesystem>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

Result<SavedGame> read_file(const Invocation& invocation, const Given& given, Input& input) {
  if (invocation.arguments.has("position"))
    return usage_error("give a FILE or --position, not both");
  input.name = input_name(input.path);
  const Result<std::string> bytes = read_bytes(input.path);
  if (!bytes) return bytes.error();
  input.text = decode_text(*bytes);
  return read_saved_game(invocation.catalog, *bytes, given);
}

Result<SavedGame> read_inline(const Invocation& invocation, const Given& given, Input& input) {
  if (given.game == nullptr) {
    return usage_error(invocation.arguments.has("position") ? "--position needs --game"
                                                            : "give a FILE, or --game");
  }
  const Result<void> known = check_option_flags(invocation, *given.game, given.options);
  if (!known) return known.error();
  const bool stated = invocation.arguments.has("position");
  input.name = stated ? "<position>" : "";
  input.text = decode_text(invocation.arguments.text("position", "start"));
  Result<SavedGame> game = read_position_line(*given.game, {input.text, {1, 1}}, given.options);
  if (!game && !stated) return usage_error(game.error().message);
  return game;
}

}  // namespace

bool is_switch(const OptionInfo& option) {
  return option.example == "yes" || option.example == "true";
}

Flags option_flags(const Catalog& catalog) {
  Flags flags;
  for (const CatalogEntry* entry : catalog.entries()) {
    for (const OptionInfo& option : entry->info().options) {
      const auto earlier = std::ranges::find(flags, option.name, &Flag::name);
      if (earlier != flags.end()) {
        earlier->help.insert(earlier->help.size() - 1, ", " + entry->info().name);
        continue;
      }
      std::string help = option.name == "size" ? "Columns x rows, such as 7x6" : option.help;
      if (!help.empty()) help[0] = to_upper(help[0]);
      flags.push_back({.name = option.name,
                       .value = is_switch(option)  ? ""
                                : option.is_number ? "N"
                                                   : "TEXT",
                       .help = help + " (" + entry->info().name + ')',
                       .group = std::string(game_options_group)});
    }
  }
  return flags;
}

Flags input_flags(const Catalog& catalog, bool with_position) {
  Flags flags = {{.name = "game",
                  .value = "GAME",
                  .help = "The game, where the input does not name it. `games` lists them",
                  .group = "Input"}};
  if (with_position) {
    flags.push_back({.name = "position",
                     .value = "LINE",
                     .help = "A position on one line, in place of a file; the start by default",
                     .group = "Input"});
  }
  const Flags options = option_flags(catalog);
  flags.insert(flags.end(), options.begin(), options.end());
  return flags;
}

Result<Given> given_game(const Invocation& invocation, const std::string& game) {
  Given given;
  if (!game.empty() || invocation.arguments.has("game")) {
    const auto entry =
        invocation.catalog.find(game.empty() ? invocation.arguments.text("game") : game);
    if (!entry) return usage_error(entry.error().message);
    given.game = *entry;
  }
  for (const Flag& flag : option_flags(invocation.catalog)) {
    if (!invocation.arguments.has(flag.name)) continue;
    const bool is_commands_own = invocation.arguments.own_flags.contains(flag.name);
    (is_commands_own ? given.spare_options : given.options)[flag.name] = {
        flag.value.empty() ? "yes" : decode_text(invocation.arguments.text(flag.name)), flag_place};
  }
  if (given.game != nullptr) given.options = given.options_for(*given.game);
  return given;
}

Result<void> check_option_flags(const Invocation& invocation, const CatalogEntry& entry,
                                const Options& options) {
  if (options.empty()) return {};
  const std::vector<std::string> known = known_keys(invocation.catalog, &entry);
  for (const auto& [name, value] : options) {
    if (std::ranges::find(known, name) != known.end()) continue;
    return usage_error(entry.info().name + " has no option --" + name);
  }
  return {};
}

bool names_a_file(const std::string& word) {
  std::error_code problem;
  return word == "-" ||
         (std::filesystem::exists(word, problem) && !std::filesystem::is_directory(word, problem));
}

std::optional<Input> load_input(Invocation& invocation, const std::optional<std::string>& path,
                                bool or_game_name) {
  const bool is_game =
      path && or_game_name && invocation.catalog.find(*path) && !names_a_file(*path);
  return load_game_or_file(invocation, is_game ? *path : "", is_game ? std::nullopt : path);
}

std::optional<Input> load_game_or_file(Invocation& invocation, const std::string& game_name,
                                       const std::optional<std::string>& path) {
  Input input;
  input.path = path.value_or("");
  const Result<Given> given = given_game(invocation, game_name);
  Result<SavedGame> game = !given ? given.error()
                           : path ? read_file(invocation, *given, input)
                                  : read_inline(invocation, *given, input);
  // Ctrl-C may have cut the input short.
  if (platform::interrupted()) return std::nullopt;
  if (game) {
    const Result<void> known = check_option_flags(invocation, *game->entry, given->options);
    if (!known) game = known.error();
  }
  if (!game) {
    invocation.report(game.error(), input.source());
    return std::nullopt;
  }
  static_cast<SavedGame&>(input) = *std::move(game);
  if (given->game != nullptr && given->game != input.entry) {
    invocation.warn({"this file names its own game, " + input.entry->info().name +
                     ", so --game does not apply"},
                    input.source());
  }
  if (input.record) {
    for (const Error& warning : input.record->warnings) invocation.warn(warning, input.source());
  }
  return input;
}

std::optional<Input> load_only_input(Invocation& invocation, bool or_game_name) {
  const std::vector<std::string>& operands = invocation.arguments.operands;
  return load_input(invocation, operands.empty() ? std::nullopt : std::optional(operands.front()),
                    or_game_name);
}

void for_each_input(Invocation& invocation, const std::function<Result<void>(const Input&)>& use) {
  const std::vector<std::string>& operands = invocation.arguments.operands;
  std::vector<std::optional<std::string>> paths(operands.begin(), operands.end());
  if (paths.empty()) paths.emplace_back();
  for (const auto& path : paths) {
    if (invocation.should_stop()) return;
    if (const std::optional<Input> input = load_input(invocation, path)) {
      if (Result<void> used = use(*input); !used) invocation.report(used.error(), input->source());
    }
    invocation.flush();
  }
}

Result<Record> two_player_record(const Input& input) {
  if (input.record) return *input.record;
  return Error{"this command is for games of two players, and " + input.entry->info().name +
               " is for one"};
}

std::string with_file(const std::string& object, const std::string& file) {
  if (file.empty()) return object;
  std::string text;
  JsonWriter(text).begin_object().field("file", file).members_of(object).end_object();
  return text;
}

void print_game(Invocation& invocation, const SavedGame& game, bool as_json) {
  const GameInfo& info = game.entry->info();
  invocation.print_line(as_json ? write_json(game.setup(), info) : write_text(game.setup(), info));
}

}  // namespace gamesolve::cli
