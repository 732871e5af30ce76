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

Result<SavedGame> read_file(const Session& session, const Given& given, Input& input) {
  if (session.arguments.has("position")) return usage_error("give a FILE or --position, not both");
  input.name = input_name(input.path);
  const Result<std::string> bytes = read_bytes(input.path);
  if (!bytes) return bytes.error();
  input.text = decode_text(*bytes);
  return read_saved_game(session.catalog, *bytes, given);
}

Result<SavedGame> read_inline(const Session& session, const Given& given, Input& input) {
  if (given.game == nullptr) {
    return usage_error(session.arguments.has("position") ? "--position needs --game"
                                                         : "give a FILE, or --game");
  }
  const Result<void> known = check_option_flags(session, *given.game, given.options);
  if (!known) return known.error();
  const bool stated = session.arguments.has("position");
  input.name = stated ? "<position>" : "";
  input.text = decode_text(session.arguments.text("position", "start"));
  Result<SavedGame> game = read_position_line(*given.game, {input.text, {1, 1}}, given.options);
  if (!game && !stated) return usage_error(game.error().message);
  return game;
}

}  // namespace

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
      const bool is_switch = option.example == "yes" || option.example == "true";
      flags.push_back({.name = option.name,
                       .value = is_switch          ? ""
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
                  .help = "The game, where the input does not name it; see `gamesolve games`",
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

Result<Given> given_game(const Session& session, const std::string& game) {
  Given given;
  if (!game.empty() || session.arguments.has("game")) {
    const auto entry = session.catalog.find(game.empty() ? session.arguments.text("game") : game);
    if (!entry) return usage_error(entry.error().message);
    given.game = *entry;
  }
  for (const Flag& flag : option_flags(session.catalog)) {
    if (!session.arguments.has(flag.name)) continue;
    const bool is_commands_own = session.arguments.own_flags.contains(flag.name);
    (is_commands_own ? given.spare_options : given.options)[flag.name] = {
        flag.value.empty() ? "yes" : decode_text(session.arguments.text(flag.name)), flag_place};
  }
  if (given.game != nullptr) given.options = given.options_for(*given.game);
  return given;
}

Result<void> check_option_flags(const Session& session, const CatalogEntry& entry,
                                const Options& options) {
  if (options.empty()) return {};
  const std::vector<std::string> known = known_keys(session.catalog, &entry);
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

std::optional<Input> load_input(Session& session, const std::optional<std::string>& path,
                                bool or_game_name) {
  const bool is_game = path && or_game_name && session.catalog.find(*path) && !names_a_file(*path);
  return load_game_or_file(session, is_game ? *path : "", is_game ? std::nullopt : path);
}

std::optional<Input> load_game_or_file(Session& session, const std::string& game_name,
                                       const std::optional<std::string>& path) {
  Input input;
  input.path = path.value_or("");
  const Result<Given> given = given_game(session, game_name);
  Result<SavedGame> game = !given ? given.error()
                           : path ? read_file(session, *given, input)
                                  : read_inline(session, *given, input);
  // Ctrl-C may have cut the input short.
  if (platform::interrupted()) return std::nullopt;
  if (game) {
    const Result<void> known = check_option_flags(session, *game->entry, given->options);
    if (!known) game = known.error();
  }
  if (!game) {
    session.report(game.error(), input.source());
    return std::nullopt;
  }
  static_cast<SavedGame&>(input) = *std::move(game);
  if (given->game != nullptr && given->game != input.entry) {
    session.warn({"this file names its own game, " + input.entry->info().name +
                  ", so --game does not apply"},
                 input.source());
  }
  if (input.record) {
    for (const Error& warning : input.record->warnings) session.warn(warning, input.source());
  }
  return input;
}

std::optional<Input> load_only_input(Session& session, bool or_game_name) {
  const std::vector<std::string>& operands = session.arguments.operands;
  return load_input(session, operands.empty() ? std::nullopt : std::optional(operands.front()),
                    or_game_name);
}

void for_each_input(Session& session, const std::function<Result<void>(const Input&)>& use) {
  const std::vector<std::string>& operands = session.arguments.operands;
  std::vector<std::optional<std::string>> paths(operands.begin(), operands.end());
  if (paths.empty()) paths.emplace_back();
  for (const auto& path : paths) {
    if (session.should_stop()) return;
    if (const std::optional<Input> input = load_input(session, path)) {
      if (Result<void> used = use(*input); !used) session.report(used.error(), input->source());
    }
    session.flush();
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

void print_game(Session& session, const SavedGame& game, bool as_json) {
  const GameInfo& info = game.entry->info();
  session.print_line(as_json ? write_json(game.setup(), info) : write_text(game.setup(), info));
}

}  // namespace gamesolve::cli
