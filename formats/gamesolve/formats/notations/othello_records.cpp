#include "gamesolve/formats/notations/othello_records.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/records/movetext.hpp"
#include "gamesolve/formats/records/properties.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/games/othello/othello.hpp"

namespace gamesolve::othello {
namespace {

using namespace detail;

constexpr std::array<std::pair<std::string_view, std::string_view>, 8> ggf_tags = {
    {{"PC", "Site"},
     {"DT", "Date"},
     {"PB", "Black"},
     {"PW", "White"},
     {"RB", "BlackElo"},
     {"RW", "WhiteElo"},
     {"TI", "TimeControl"},
     {"RE", "Margin"}}};

bool recognises_ggf(std::string_view text, bool named) {
  text = from_first_tree(text);
  const std::string head = lowercase(text.substr(0, 64));
  return !text.empty() && (named || head.find("gm[othello]") != std::string::npos ||
                           head.find("gm[reversi]") != std::string::npos);
}

/// `TY[s8r18]`: `a` is the game that fewer discs win, and `k` has komi.
Result<void> read_type(const Token& type, Setup& setup) {
  const std::string flags = lowercase(type.text);
  if (flags.find_first_of("ak") != std::string::npos) {
    return Error{
        "only plain Othello is supported, not the anti or komi game " + in_quotes(type.text),
        type.place};
  }
  const std::size_t begin = std::min(flags.find_first_of("0123456789"), flags.size());
  const std::string side =
      flags.substr(begin, flags.find_first_not_of("0123456789", begin) - begin);
  if (!side.empty()) setup.options["size"] = {side + 'x' + side, type.place};
  return {};
}

/// Holds each move's colour to the side that plays it. Faults in moves are left for the game.
Result<void> check_colours(const Setup& setup, const std::vector<const Property*>& moves) {
  Setup start = setup;
  start.moves.clear();
  const Result<Record> first = othello().open(start);
  if (!first) return {};
  Result<Position> position = first->position;
  for (std::size_t ply = 0; ply < moves.size() && position && !position->ending(); ++ply) {
    const Player colour = moves[ply]->name.text == "B" ? Player::first : Player::second;
    if (position->turn() != colour) position = position->after("pass");
    if (!position) return Error{"it is not this side's turn", moves[ply]->name.place};
    position = position->after(setup.moves[ply].text);
  }
  return {};
}

Result<void> read_ggf(std::string_view text, Draft& draft) {
  const Result<GameTree> tree = read_game_tree(text, false);
  if (!tree) return tree.error();
  if (!tree->branches.empty()) return Error{"GGF has no variations", place_after("")};
  std::vector<const Property*> moves;
  for (const std::vector<Property>& node : tree->nodes) {
    for (const Property& property : node) {
      const std::string& name = property.name.text;
      const Token& value = property.values.front();
      if (property.values.size() > 1)
        return Error{name + " has one value", property.values[1].place};
      Result<void> read;
      if (name == "B" || name == "W") {
        moves.push_back(&property);
        draft.setup.moves.emplace_back(
            std::string(trim(value.text.substr(0, value.text.find('/')))), value.place);
      } else if (name == "GM") {
        if (!same_letters(value.text, "othello") && !same_letters(value.text, "reversi"))
          return Error{"this is a record of " + in_quotes(value.text) + ", not of Othello",
                       value.place};
      } else if (name == "TY") {
        read = read_type(value, draft.setup);
      } else if (name == "BO") {
        read = read_ggf_board(value, draft.setup);
      } else if (name == "KM" && value.text.find_first_of("123456789") != std::string::npos) {
        return Error{"only plain Othello is supported, not a game with komi", value.place};
      } else if (draft.annotations.tags.size() == max_tags) {
        return too_many("tags", value.place, max_tags);
      } else {
        const auto known = std::ranges::find(ggf_tags, name, [](auto& tag) { return tag.first; });
        draft.annotations.add_tag(known != ggf_tags.end() ? known->second : name, value);
      }
      if (!read) return read;
    }
  }
  return check_colours(draft.setup, moves);
}

Result<std::string> write_ggf(const Record& record, const Annotations& annotations) {
  const Setup first = record.first.setup();
  std::string text = "(;GM[Othello]";
  for (const auto& [name, value] : annotations.tags) {
    const auto known = std::ranges::find(ggf_tags, name, [](auto& tag) { return tag.second; });
    const std::string property = known != ggf_tags.end() ? std::string(known->first) : name;
    const bool has_meaning = property.size() == 1 || property == "GM" || property == "TY" ||
                             property == "BO" || property == "KM";
    if (has_meaning || !std::ranges::all_of(property, is_letter)) continue;
    std::string words = printable(value.text);
    std::ranges::replace(words, ']', ')');
    text += property + '[' + words + ']';
  }
  const std::string side = std::to_string(first.rows.size());
  std::string board = side;
  for (const Cells& row : first.rows) board += ' ' + write_cells(row, "");
  board += ' ' + first.turn->text;
  std::ranges::replace(board, '.', '-');
  std::ranges::replace(board, 'X', '*');
  text += "TY[" + side + "]BO[" + board + ']';
  bool is_black = record.first.turn() == Player::first;
  for (const std::string& move : record.moves) {
    text +=
        (std::exchange(is_black, !is_black) ? "B[" : "W[") + (move == "pass" ? "PA" : move) + ']';
  }
  return text + ";)\n";
}

// A WTHOR file has a header of 16 bytes, and then 68 for each game. Numbers are little-endian.
//
//   header  0 century  1 year  2 month  3 day  4 games(4)  10 year of play(2)  12 board  13 kind
//   game    0 tournament(2)  2 black(2)  4 white(2)  6 black's discs  7 with best play  8 moves(60)
constexpr std::size_t wthor_header = 16;
constexpr std::size_t wthor_game = 68;

int number_at(std::string_view bytes, std::size_t at, int length = 1) {
  const int low = static_cast<unsigned char>(bytes[at]);
  return length == 1 ? low : low + 256 * number_at(bytes, at + 1);
}

bool recognises_wthor(std::string_view bytes, bool /*named*/) {
  if (bytes.size() < wthor_header) return false;
  const auto within = [&](std::size_t at, int least, int most, int length = 1) {
    return number_at(bytes, at, length) >= least && number_at(bytes, at, length) <= most;
  };
  return within(0, 19, 21) && within(1, 0, 99) && within(2, 1, 12) && within(3, 1, 31) &&
         within(7, 0, 0) && within(8, 0, 0, 2) && within(10, 1800, 2200, 2) && within(12, 0, 10);
}

Result<void> read_wthor(std::string_view bytes, Draft& draft) {
  if ((number_at(bytes, 12) != 0 && number_at(bytes, 12) != 8) || number_at(bytes, 13) == 1)
    return Error{"only WTHOR files of games on 8x8 are supported"};
  const std::string_view game = bytes.substr(wthor_header);
  if (game.size() != wthor_game) {
    return Error{"this WTHOR game is cut short: it has " + counted(std::ssize(game), "byte") +
                 " of 68"};
  }
  Annotations& annotations = draft.annotations;
  annotations.add_tag("Event", {'#' + std::to_string(number_at(game, 0, 2))});
  annotations.add_tag("Date", {std::to_string(number_at(bytes, 10, 2))});
  annotations.add_tag("Black", {'#' + std::to_string(number_at(game, 2, 2))});
  annotations.add_tag("White", {'#' + std::to_string(number_at(game, 4, 2))});
  if (const int discs = number_at(game, 6); discs <= 64)
    annotations.add_tag("Result", {std::to_string(discs) + '-' + std::to_string(64 - discs)});
  const std::size_t end = game.find_last_not_of('\0') + 1;
  for (std::size_t at = 8; at < end; ++at) {
    const int row = number_at(game, at) / 10;
    const int column = number_at(game, at) % 10;
    if (row < 1 || row > 8 || column < 1 || column > 8)
      return Error{"move " + std::to_string(at - 7) + " of this WTHOR game is no square"};
    draft.setup.moves.emplace_back(
        std::string{static_cast<char>('a' + column - 1), static_cast<char>('0' + row)});
  }
  return {};
}

void name_wthor_numbers(const std::vector<std::string>& files, Annotations& annotations) {
  constexpr std::size_t player_bytes = 20;
  constexpr std::size_t tournament_bytes = 26;
  for (auto& [name, value] : annotations.tags) {
    if (!value.text.starts_with('#')) continue;
    const std::string_view list = files[name == "Event" ? 1 : 0];
    const std::size_t width = name == "Event" ? tournament_bytes : player_bytes;
    const std::size_t at = wthor_header + width * *parse_integer(value.text.substr(1));
    if (at + width > list.size()) continue;
    const std::string_view entry = list.substr(at, width);
    value.text = trim(decode_line(entry.substr(0, entry.find('\0'))));
  }
}

}  // namespace

Result<void> read_ggf_board(const Token& board, Setup& setup) {
  const std::vector<std::string_view> words = parse_words(board.text);
  const int side = words.empty() ? 0 : parse_integer(words[0]).value_or(0);
  if (side != 4 && side != 6 && side != 8)
    return Error{"a board begins with its size, which is 4, 6 or 8", board.place};
  const std::string_view rest =
      std::string_view(board.text).substr(words[0].end() - board.text.data());
  Result<Cells> cells =
      read_cells(Locator(board.text, board.place).token(rest), othello().info().cells);
  if (!cells) return cells.error();
  if (std::ssize(*cells) != side * side + 1) {
    return Error{"this board needs " + std::to_string(side * side) +
                     " squares and then the side to move, but has " +
                     counted(std::ssize(*cells), "symbol"),
                 board.place};
  }
  setup.rows.clear();
  for (auto row = cells->begin(); row + side < cells->end(); row += side)
    setup.rows.emplace_back(row, row + side);
  setup.turn = cells->back();
  return {};
}

RecordFormat ggf_format() {
  return {.name = "ggf",
          .recognises = recognises_ggf,
          .first_length = [](std::string_view text) { return first_tree_length(text, false); },
          .read = read_ggf,
          .write = write_ggf};
}

RecordFormat wthor_format() {
  return {.name = "wtb",
          .recognises = recognises_wthor,
          .read = read_wthor,
          .header_bytes = wthor_header,
          .record_bytes = wthor_game,
          .companions = {"WTHOR.JOU", "WTHOR.TRN"},
          .complete_tags = name_wthor_numbers};
}

const Game& othello() {
  static const Game rules = game();
  return rules;
}

}  // namespace gamesolve::othello
