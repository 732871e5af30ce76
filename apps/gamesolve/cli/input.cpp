#include "gamesolve/cli/input.hpp"

#include <filesystem>

#include "gamesolve/formats/game_file/omissions.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

/// What may have been meant by the name of a file that is missing.
std::string hint_for(const Invocation& invocation, const std::string& path) {
  if (names_a_file(path)) return "";
  if (invocation.catalog.find(path)) return "; for the start of that game, give --game " + path;
  if (invocation.program.subcommand(path) != nullptr) return "; a command goes before its options";
  return "";
}

bool is_program(const std::string& path) {
  using std::filesystem::perms;
  std::error_code problem;
  return (std::filesystem::status(path, problem).permissions() & perms::owner_exec) != perms::none;
}

Result<SavedGame> read_file(Invocation& invocation, Given given, Input& input) {
  if (invocation.arguments.has("position")) {
    return usage_error("give a FILE or --position, not both");
  }
  input.name = input_name(input.path);
  if (const Result<void> safe = invocation.will_read(input.path); !safe) return safe.error();
  const Result<std::string> encoding = read_encoding(invocation.arguments);
  if (!encoding) return encoding.error();
  given.encoding = *encoding;
  const Result<std::string> bytes = read_bytes(input.path);
  if (!bytes) {
    return Error{bytes.error().message + hint_for(invocation, input.path), {}, bytes.error().fault};
  }
  Result<SavedGame> game = read_saved_game(invocation.catalog, *bytes, given);
  // Only now, so that a large file is not held twice as text.
  input.text = decode_text(*bytes, given.encoding);
  return game;
}

Result<SavedGame> read_inline(const Invocation& invocation, const Given& given, Input& input) {
  const bool stated = invocation.arguments.has("position");
  if (given.game == nullptr) {
    return usage_error(stated ? "--position needs --game" : "give a FILE, or --game");
  }
  const Result<void> known = check_option_flags(invocation.catalog, *given.game, given.options);
  if (!known) return known.error();
  input.name = stated ? "<position>" : "";
  input.text = decode_text(invocation.arguments.text("position", "start"));
  Result<SavedGame> game = read_position_line(*given.game, {input.text, {1, 1}}, given.options);
  if (!game && !stated) return usage_error(game.error().message);
  return game;
}

std::optional<Input> load(Invocation& invocation, const std::string& game_name,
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
    const Result<void> known = check_option_flags(invocation.catalog, *game->entry, given->options);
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

}  // namespace

Flag encoding_flag() {
  return {.name = "encoding",
          .value = "NAME",
          .help = "How to read a file's bytes. UTF-8, UTF-16 and Windows-1252 are recognised",
          .group = "Input",
          .suggestions = {"utf-8", "utf-16le", "utf-16be", "windows-1250", "windows-1251",
                          "windows-1252", "shift_jis", "gb18030"}};
}

Result<std::string> read_encoding(const Arguments& arguments) {
  const std::string name = arguments.text("encoding");
  const Result<void> known = arguments.has("encoding") ? check_encoding(name) : Result<void>();
  if (!known) return known.error();
  return name;
}

Flags input_flags(const Catalog& catalog, Games games) {
  Flags flags = game_flags(catalog, games);
  flags.push_back({.name = "position",
                   .value = "LINE",
                   .help = "A position on one line, in place of a file. The start by default",
                   .group = "Input"});
  flags.push_back(encoding_flag());
  return flags;
}

std::optional<Input> load_input(Invocation& invocation, const std::optional<std::string>& path) {
  return load(invocation, "", path);
}

std::optional<Input> load_only_input(Invocation& invocation) {
  const std::vector<std::string>& operands = invocation.arguments.operands;
  return load_input(invocation, operands.empty() ? std::nullopt : std::optional(operands.front()));
}

std::optional<Input> load_game(Invocation& invocation, const std::string& name) {
  return load(invocation, name, std::nullopt);
}

std::optional<Input> load_game_or_file(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands.empty() && !arguments.has("game")) {
    invocation.report_aside(usage_error("give a GAME or a FILE; `games` lists the games"));
    return std::nullopt;
  }
  if (arguments.operands.empty()) return load_game(invocation, "");
  const std::string& word = arguments.operands.front();
  // A user's program often has the name of its game, and lies in the current folder.
  const bool is_game = invocation.catalog.find(word) && (!names_a_file(word) || is_program(word));
  return is_game ? load_game(invocation, word) : load_input(invocation, word);
}

void for_each_input(Invocation& invocation, const std::function<Result<void>(const Input&)>& use) {
  const std::vector<std::string>& operands = invocation.arguments.operands;
  std::vector<std::optional<std::string>> paths(operands.begin(), operands.end());
  if (paths.empty()) paths.emplace_back();
  invocation.names_files = paths.size() > 1;
  for (const auto& path : paths) {
    if (invocation.should_stop()) return;
    if (const std::optional<Input> input = load_input(invocation, path)) {
      if (Result<void> used = use(*input); !used) invocation.report(used.error(), input->source());
    }
    invocation.flush();
  }
}

bool would_replace(const std::string& written, const Input& input) {
  return !input.path.empty() && platform::would_replace(written, input.path);
}

Result<void> check_rewrite(const std::string& written, const Input& input) {
  if (!would_replace(written, input) || rewriting_keeps_all(input, input.text)) return {};
  return usage_error(input.name + " holds more than a game file keeps, such as tags, labels or " +
                     "annotations, so it is not replaced; name another file");
}

bool names_a_file(const std::string& word) {
  std::error_code problem;
  return word == "-" ||
         (std::filesystem::exists(word, problem) && !std::filesystem::is_directory(word, problem));
}

Result<Record> two_player_record(const Input& input) {
  if (input.record) return *input.record;
  return Error{"this command is for games of two players, and " + input.entry->info().name +
               " is for one"};
}

}  // namespace gamesolve::cli
