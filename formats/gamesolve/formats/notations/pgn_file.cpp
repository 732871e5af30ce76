#include "gamesolve/formats/notations/pgn_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

/// Tags of our own for the options that no FEN has.
constexpr std::array<std::pair<const char*, const char*>, 2> option_tags = {
    {{"DrawRules", "draws"}, {"PliesLeft", "plies-left"}}};

bool recognises(const PgnDialect& dialect, std::string_view text, bool named) {
  text = text.substr(0, 1 << 17);
  MovetextScanner scanner(text, dialect.style);
  const std::string_view body = trim(text.substr(scanner.take_title().size()));
  if (body.empty()) return false;
  if (named && starts_tag(body)) return true;
  // A game without moves or a FEN does not tell what it is, but the next one may.
  Movetext record;
  for (bool first = true; !text.empty() && record.moves.empty() && !record.fen; first = false) {
    const std::size_t length = first_game_length(text, dialect.style);
    const std::size_t tags = record.annotations.tags.size();
    (void)read_movetext(text.substr(0, length), dialect.style, record, dialect.split);
    text.remove_prefix(length);
    if (!first || record.annotations.tags.size() > tags + (starts_tag(body) ? 0 : 1) || record.fen)
      continue;
    // Braces alone are mistyped JSON, which must not pass for a comment on the starting position.
    const bool begins_game = body.starts_with("1.") || body.starts_with('{') ||
                             (body.starts_with('/') && !record.setups.empty());
    if (!begins_game || record.moves.empty())
      return named && body.starts_with('[') && could_be_title(body.substr(1, 2));
  }
  return named || dialect.owns_record(record);
}

/// Ends a part of the record at a null move or a setup command, and gives the position there.
Result<Setup> end_part(const PgnDialect& dialect, Draft& draft, bool is_null, Place place) {
  if (draft.earlier.size() == max_tags) return too_many("null moves", place, max_tags);
  const Result<Record> part = dialect.open(draft.setup);
  if (!part) return part.error();
  Setup reached = part->position.setup();
  reached.comments = std::exchange(draft.setup.comments, {});
  draft.earlier.push_back({std::move(draft.setup), is_null});
  return reached;
}

Result<void> run_setup_command(const PgnDialect& dialect, const Token& text, Draft& draft) {
  if (!draft.setup.moves.empty()) {
    Result<Setup> reached = end_part(dialect, draft, false, text.place);
    if (!reached) return reached.error();
    draft.setup = *std::move(reached);
  }
  draft.setup.turn.reset();
  std::string_view fen = trim(text.text);
  if (same_letters(fen.substr(0, 3), "FEN")) fen.remove_prefix(3);
  return dialect.read_fen(Locator(text.text, text.place).token(fen), draft.setup);
}

Result<void> play_null_move(const PgnDialect& dialect, const Token& move, Draft& draft) {
  Result<Setup> reached = end_part(dialect, draft, true, move.place);
  if (!reached) return reached.error();
  draft.setup = *std::move(reached);
  dialect.pass_turn(draft.setup);
  if (const Result<Record> passed = dialect.open(draft.setup); !passed)
    return Error{"no null move can be made here: " + passed.error().message, move.place};
  return {};
}

/// The moves before the last part become a comment on its first position.
void keep_earlier_moves(Movetext& record, std::size_t count, Annotations& annotations) {
  record.moves.resize(count);
  std::string earlier = write_annotated_moves(record.moves, annotations);
  std::ranges::replace(earlier, '{', '(');
  const auto notes = std::exchange(annotations.notes, {});
  annotations.add_comment(0, "After " + earlier);
  for (const auto& [ply, note] : notes) {
    if (std::cmp_greater(ply, count)) annotations.add_note(ply - static_cast<int>(count), note);
  }
}

Result<void> read_record(const PgnDialect& dialect, std::string_view text, Draft& draft) {
  Movetext record;
  if (auto done = read_movetext(text, dialect.style, record, dialect.split); !done) return done;
  if (auto standard = dialect.check_tags(record.annotations); !standard) return standard;
  for (const auto& [name, option] : option_tags) {
    if (const Token* value = record.annotations.tag(name)) {
      draft.setup.options.emplace(option, *value);
      std::erase_if(record.annotations.tags,
                    [name = name](const Tag& tag) { return same_letters(tag.name, name); });
    }
  }
  draft.annotations = std::move(record.annotations);
  draft.setup.comments = std::move(record.titles);
  if (auto read = record.fen ? dialect.read_fen(*record.fen, draft.setup) : Result<void>(); !read)
    return read;

  const auto is_null = [&](const Token& move) {
    const std::string_view word = move.text;
    return (word == "--" || word == "Z0" || word == "0000" || word == "@@@@") && dialect.pass_turn;
  };
  if (record.setups.empty() && std::ranges::none_of(record.moves, is_null)) {
    draft.setup.moves = std::move(record.moves);
    return {};
  }
  auto command = record.setups.begin();
  for (std::size_t ply = 0; ply <= record.moves.size(); ++ply) {
    for (; command != record.setups.end() && command->ply == ply; ++command) {
      if (auto done = run_setup_command(dialect, command->command, draft); !done) return done;
    }
    if (ply == record.moves.size()) break;
    if (!is_null(record.moves[ply])) {
      draft.setup.moves.push_back(record.moves[ply]);
    } else if (auto done = play_null_move(dialect, record.moves[ply], draft); !done) {
      return done;
    }
  }
  if (!draft.earlier.empty())
    keep_earlier_moves(record, record.moves.size() - draft.setup.moves.size(), draft.annotations);
  return {};
}

std::string result_of(const PgnDialect& dialect, const Record& record, const Annotations& notes) {
  if (const Token* stated = notes.tag("Result"); stated != nullptr && stated->text != "*") {
    const MovetextItem item = MovetextScanner(stated->text, dialect.style).next();
    if (item.kind == MovetextItem::Kind::result && item.text == stated->text) return stated->text;
  }
  const std::optional<Ending> ending = record.position.ending();
  if (!ending) return "*";
  return !ending->winner ? "1/2-1/2" : ending->winner == Player::first ? "1-0" : "0-1";
}

std::string write_record(const PgnDialect& dialect, const Record& record, Annotations annotations) {
  const std::string result = result_of(dialect, record, annotations);
  if (annotations.tags.size() <= (annotations.tag("Result") != nullptr ? 1 : 0))
    annotations.tags.insert(annotations.tags.begin(), dialect.roster.begin(), dialect.roster.end());
  if (annotations.tag("Result") == nullptr) annotations.add_tag("Result", {result});
  std::string text;
  for (Tag& tag : annotations.tags) {
    if (same_letters(tag.name, "Result") && tag.value.text == "*") tag.value.text = result;
    text += write_tag(tag);
  }
  const Setup first = record.first.setup();
  const Result<Record> usual = dialect.open({.game = first.game});
  if (const std::string fen = dialect.write_fen(record.first);
      fen != dialect.write_fen(usual->first))
    text += write_tag({"SetUp", "1"}) + write_tag({"FEN", fen});
  for (const auto& [name, option] : option_tags) {
    if (const Token* value = first.option(option)) text += write_tag({name, *value});
  }
  Annotations opening;
  for (const std::string& comment : record.comments) opening.add_comment(0, comment);
  if (!opening.notes.empty()) {
    if (annotations.notes.contains(0)) opening.add_note(0, annotations.notes[0]);
    annotations.notes[0] = opening.notes[0];
  }
  const Token* number = first.option("move-number");
  const int first_ply = 2 * (number != nullptr ? parse_integer(number->text).value_or(1) - 1 : 0) +
                        (record.first.turn() == Player::first ? 0 : 1);
  return text + '\n' + write_movetext(record.moves, annotations, first_ply, result) + '\n';
}

/// Removes lines up to the next that is neither blank nor a comment, and gives that one.
std::string_view take_content(std::string_view& text, std::vector<std::string>* comments = {}) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (!is_remark(line)) return line;
    if (!line.empty() && comments != nullptr) comments->emplace_back(trim(line.substr(1)));
  }
  return {};
}

}  // namespace

RecordFormat pgn_format(const PgnDialect& dialect) {
  return {.name = dialect.name,
          .recognises = [dialect](std::string_view text,
                                  bool named) { return recognises(dialect, text, named); },
          .first_length = [style = dialect.style](
                              std::string_view text) { return first_game_length(text, style); },
          .read = [dialect](std::string_view text,
                            Draft& draft) { return read_record(dialect, text, draft); },
          .write =
              [dialect](const Record& record, const Annotations& annotations) {
                return Result<std::string>(write_record(dialect, record, annotations));
              },
          .writes_notes = true,
          .reads_all = true};
}

RecordFormat position_list_format(
    const std::function<bool(std::string_view line, bool named)>& is_position,
    const std::function<Result<void>(const Token& line, Draft&)>& read) {
  // The position that a text begins with, perhaps under a title. It loses all up to that line's
  // end.
  const auto take_position = [is_position](std::string_view& text, bool named,
                                           std::vector<std::string>* comments) {
    while (true) {
      const std::string_view line = take_content(text, comments);
      if (is_position(line, named)) return line;
      if (!could_be_title(line)) return std::string_view();
      if (comments != nullptr) comments->emplace_back(line);
    }
  };
  const auto recognises_list = [=](std::string_view text, bool named) {
    return !take_position(text, named, nullptr).empty();
  };
  const auto first_length = [=](std::string_view text) {
    std::string_view rest = text;
    if (take_position(rest, true, nullptr).empty()) return text.size();
    // A comment belongs to the position below it, and any other line to the one above.
    for (const char* end = rest.data(); !rest.empty(); end = rest.data()) {
      if (is_position(take_content(rest), true)) return static_cast<std::size_t>(end - text.data());
    }
    return text.size();
  };
  const auto read_one = [=](std::string_view text, Draft& draft) -> Result<void> {
    Locator locator(text);
    const std::string_view line = take_position(text, true, &draft.setup.comments);
    if (line.empty()) return Error{"there is no position here", {1, 1}};
    if (auto done = read(locator.token(line), draft); !done) return done;
    const std::string_view more = take_content(text, &draft.setup.comments);
    if (more.empty()) return {};
    return Error{"nothing may follow the FEN; for keys or moves, write `position:` before it",
                 locator.place(more.data())};
  };
  return {.recognises = recognises_list, .first_length = first_length, .read = read_one};
}

Notation with_pgn(Notation notation, const PgnDialect& dialect) {
  notation.read_annotated_moves = [style = dialect.style](
                                      const Token& text,
                                      Annotations& annotations) -> Result<std::vector<Token>> {
    Result<Movetext> read = read_annotated_moves(text, style);
    if (!read) return read.error();
    annotations = std::move(read->annotations);
    return std::move(read->moves);
  };
  notation.check_tags = dialect.check_tags;
  notation.formats.push_back(pgn_format(dialect));
  return notation;
}

Result<void> allow_only(const Annotations& annotations, std::string_view tag,
                        const std::vector<std::string_view>& values, std::string_view supported) {
  const Token* value = annotations.tag(tag);
  if (value == nullptr) return {};
  const std::string name = lowercase(trim(value->text));
  if (name.empty() || name == "?" || std::ranges::count(values, name) > 0) return {};
  return Error{"only " + std::string(supported) + " is supported, not " + in_quotes(value->text),
               value->place};
}

bool counter_can_matter(const Position& position) {
  constexpr int longest_provable_win = 253;  // the most that a tablebase can hold
  const int plies = *position.plies_left();
  return plies <= longest_provable_win || plies > default_plies_left;
}

Result<void> read_pgn_line(const Token& line, MovetextStyle style, Setup& setup) {
  Result<Movetext> read = read_annotated_moves(line, style);
  if (!read) return read.error();
  if (read->moves.empty() && !trim(line.text).empty()) {
    return Error{"there are no moves here; the starting position is 'start'", line.place};
  }
  return append_moves(std::move(read->moves), setup);
}

LabelledLine split_pgn_line(std::string_view line) {
  std::size_t end = line.find(';');
  if (end == std::string_view::npos) {
    const std::size_t last = line.find_last_of(" \t", line.find_last_not_of(" \t"));
    if (last == std::string_view::npos || !parse_integer(trim(line.substr(last)))) {
      return LabelledLine{line, {}};
    }
    end = last;
  }
  return LabelledLine{line.substr(0, end), trim(line.substr(end + 1))};
}

}  // namespace gamesolve::detail
