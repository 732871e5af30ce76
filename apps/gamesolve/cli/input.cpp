#include "gamesolve/cli/input.hpp"

#include <filesystem>
#include <limits>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/omissions.hpp"
#include "gamesolve/formats/records/record_reader.hpp"
#include "gamesolve/formats/text/escape.hpp"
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

/// Reads what the flags and one path give, and hands on each game that is valid.
class Loader {
 public:
  Loader(Invocation& invocation, const InputUser& use, bool takes_many)
      : invocation_(invocation), use_(use), takes_many_(takes_many) {}

  void load(const std::string& game_name, const std::optional<std::string>& path) {
    input_.path = path.value_or("");
    const Result<void> done = read_flags(game_name);
    const Result<void> read = !done ? done : path ? read_file() : read_position();
    // Ctrl-C may have cut the input short.
    if (!read && !platform::interrupted()) invocation_.report(read.error(), input_.source());
  }

 private:
  Result<void> read_flags(const std::string& game_name) {
    constexpr long long most = std::numeric_limits<int>::max();
    const Result<Given> given = given_game(invocation_, game_name);
    if (!given) return given.error();
    const Result<long long> record = invocation_.arguments.number("record", 1, 1, most);
    if (!record) return record.error();
    const Result<long long> ply = invocation_.arguments.number("ply", 0, 0, most);
    if (!ply) return ply.error();
    given_ = *given;
    if (invocation_.arguments.has("record")) record_ = static_cast<int>(*record);
    if (invocation_.arguments.has("ply")) ply_ = *ply;
    return {};
  }

  Result<void> read_position() {
    if (record_) return usage_error("--record needs a FILE");
    return hand_on(read_inline(invocation_, given_, input_));
  }

  Result<void> read_file() {
    if (invocation_.arguments.has("position"))
      return usage_error("give a FILE or --position, not both");
    input_.name = input_name(input_.path);
    if (Result<void> safe = invocation_.will_read(input_.path); !safe) return safe;
    const Result<std::string> encoding = read_encoding(invocation_.arguments);
    if (!encoding) return encoding.error();
    given_.encoding = *encoding;
    Result<LineReader> lines = LineReader::open(input_.path, max_file_bytes, given_.encoding);
    if (!lines) {
      return Error{
          lines.error().message + hint_for(invocation_, input_.path), {}, lines.error().fault};
    }
    RecordReader records(*lines, invocation_.catalog, given_, input_.path);
    while (!invocation_.should_stop() && records.next()) {
      if (records.number() < record_ && !records.has_failed()) continue;
      input_.number = records.number();
      input_.in_collection = records.is_collection();
      input_.is_one_of_many = input_.in_collection && !record_;
      if (input_.is_one_of_many && !takes_many_) {
        return usage_error(
            "this file holds several games, and the command is for one: pick it "
            "with --record N");
      }
      Result<SavedGame> game = records.open();
      input_.text = records.take_text();
      input_.first_line = records.first_line();
      Result<void> used = hand_on(std::move(game));
      if (!input_.in_collection || (!used && used.error().fault != Fault::input)) return used;
      if (!used && !platform::interrupted()) report_in_place(used.error());
      if (record_) return {};
      invocation_.flush();
    }
    if (!record_ || invocation_.should_stop()) return {};
    return Error{"there is no record " + std::to_string(*record_) + ": this file has " +
                 std::to_string(records.number())};
  }

  Result<void> hand_on(Result<SavedGame> game) {
    static_cast<SavedGame&>(input_) = {};
    if (platform::interrupted()) return {};
    if (game && ply_) game = up_to_ply(*game, *ply_);
    if (!game) return game.error();
    if (Result<void> known = check_option_flags(invocation_.catalog, *game->entry, given_.options);
        !known)
      return known;
    static_cast<SavedGame&>(input_) = *std::move(game);
    input_.is_cut_short = ply_.has_value();
    if (given_.game != nullptr && given_.game != input_.entry && !std::exchange(warned_, true)) {
      invocation_.warn({"this file names its own game, " + input_.entry->info().name +
                        ", so --game does not apply"},
                       input_.source());
    }
    if (input_.record) {
      for (const Error& warning : input_.record->warnings)
        invocation_.warn(warning, input_.source());
    }
    return use_(input_);
  }

  void report_in_place(Error error) {
    error.message = "record " + std::to_string(input_.number) + ": " + error.message;
    const std::string members = invocation_.error_members;
    invocation_.error_members = input_.with_record(members);
    invocation_.report(error, input_.source());
    invocation_.error_members = members;
  }

  Invocation& invocation_;
  const InputUser& use_;
  bool takes_many_;
  Given given_;
  std::optional<int> record_;
  std::optional<std::size_t> ply_;
  Input input_;
  bool warned_ = false;
};

std::optional<Input> load(Invocation& invocation, const std::string& game_name,
                          const std::optional<std::string>& path) {
  std::optional<Input> loaded;
  const InputUser keep = [&](const Input& input) {
    loaded = input;
    return Result<void>();
  };
  Loader(invocation, keep, false).load(game_name, path);
  return loaded;
}

}  // namespace

std::string Input::with_record(std::string_view object) const {
  if (!in_collection && annotations.tags.empty()) return std::string(object);
  std::string result;
  JsonWriter json(result);
  json.begin_object().field("record", number);
  if (entry != nullptr) json.key("tags").raw(write_tags_json(annotations));
  json.members_of(object).end_object();
  return result;
}

std::string Input::heading() const {
  if (!in_collection) return printable(name);
  std::vector<std::string> players;
  for (const auto& [tag, value] : annotations.tags) {
    if ((tag == "White" || tag == "Black") && !value.text.empty() && value.text != "?")
      players.push_back(value.text);
  }
  return printable(name + ", record " + std::to_string(number) +
                   (players.size() == 2 ? " (" + joined(players, " - ") + ')' : ""));
}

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
  flags.push_back({.name = "record",
                   .value = "N",
                   .help = "Take only the Nth game of a file that holds several",
                   .group = "Input"});
  flags.push_back({.name = "ply",
                   .value = "N",
                   .help = "Take the position after N plies of the game, in place of its last",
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

void for_each_record(Invocation& invocation, const std::optional<std::string>& path,
                     const InputUser& use) {
  Loader(invocation, use, true).load("", path);
}

Result<void> refuse_for_many(const Arguments& arguments, const Input& input,
                             const std::vector<std::string>& flags) {
  for (const std::string& flag : flags) {
    if (!input.is_one_of_many || !arguments.has(flag)) continue;
    return usage_error("--" + flag + " is for one game, so pick one with --record N");
  }
  return {};
}

void for_each_input(Invocation& invocation, const InputUser& use) {
  const std::vector<std::string>& operands = invocation.arguments.operands;
  std::vector<std::optional<std::string>> paths(operands.begin(), operands.end());
  if (paths.empty()) paths.emplace_back();
  invocation.names_files = paths.size() > 1;
  for (const auto& path : paths) {
    if (invocation.should_stop()) return;
    for_each_record(invocation, path, use);
    invocation.flush();
  }
}

bool would_replace(const std::string& written, const Input& input) {
  return !input.path.empty() && platform::would_replace(written, input.path);
}

Result<void> check_rewrite(const std::string& written, const Input& input, bool keeps_annotations) {
  if (!would_replace(written, input)) return {};
  const bool is_read_whole = input.format != nullptr && input.format->reads_all
                                 ? keeps_annotations && input.earlier.empty()
                                 : rewriting_keeps_all(input, input.text);
  if (is_read_whole && !input.in_collection && !input.is_cut_short &&
      (keeps_annotations || input.annotations == Annotations{})) {
    return {};
  }
  return usage_error(input.name + " holds more than would be written, such as other games, " +
                     "labels or annotations, so it is not replaced; name another file");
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
