#include "gamesolve/formats/notations/fen.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/notations/pgn_file.hpp"
#include "gamesolve/formats/text/grammar_parts.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::chess {
namespace {

using namespace detail::grammar_parts;
using detail::in_quotes;
using x3::char_;

constexpr std::string_view piece_letters = "PNBRQKpnbrqk";

const auto word = rule("word", +(any - blank - ';' - '"'));
// The address of a position on the web has underscores for blanks.
const auto gap = rule("gap between fields", +blank | '_');
const auto field_text = rule("field", +(any - blank - ';' - '"' - '_'));
/// EPD allows 255 bytes. Without a bound, each quote of a long line could be read to its end.
constexpr int longest_escaped_string = 4096;
const auto escaped_string =
    rule("string", x3::repeat(0, longest_escaped_string)[('\\' >> char_("\\\"")) | ~char_('"')] >>
                       &('"' >> *blank >> (lit(';') | '"' | x3::eoi)));
// EPD itself has no escapes, so a string may end with a backslash.
const auto bare_string = rule("string without escapes", *~char_('"'));

/// Views into a line; those left off are empty.
struct Fields {
  std::string_view board, side, castling, en_passant, clock, number, moves, label;
};

Fields fields_of(std::string_view line) {
  Fields fields;
  const auto field = [](std::string_view& text) { return gap >> into(text, field_text); };
  const auto counter = [](std::string_view& text) {
    return gap >> &(+digit >> !field_text) >> into(text, +digit);
  };
  const auto moves = +blank >> "moves" >> +blank >> into(fields.moves, *~char_(';'));
  const auto grammar =
      *blank >> into(fields.board, *(any - blank - ';' - '_')) >>
      -(field(fields.side) >>
        -(field(fields.castling) >>
          -(field(fields.en_passant) >> -(counter(fields.clock) >> -counter(fields.number))))) >>
      -moves >> into(fields.label, *char_);
  length_taken(line, grammar);
  return fields;
}

Result<void> read_board(std::string_view board, detail::Locator& locator, Setup& setup) {
  const auto rank_error = [&](const char* at, const std::string& fault) {
    return Error{
        "rank " + std::to_string(9 - setup.rows.size()) + " has " + fault + " than 8 squares",
        locator.place(at)};
  };
  if (board.ends_with('/')) board.remove_suffix(1);
  setup.rows.assign(1, {});
  for (const char& symbol : board) {
    const Place place = locator.place(&symbol);
    std::vector<Token>& row = setup.rows.back();
    if (symbol == '/') {
      if (row.size() < 8) return rank_error(&symbol, "fewer");
      if (setup.rows.size() == 8) return Error{"the board has more than 8 ranks", place};
      setup.rows.emplace_back();
    } else if (symbol >= '1' && symbol <= '8') {
      row.insert(row.end(), symbol - '0', Token{".", place});
    } else if (symbol == '.' || piece_letters.find(symbol) != std::string_view::npos) {
      row.push_back({{symbol}, place});
    } else if (symbol == '[' || symbol == '~') {
      return Error{"only standard chess is supported, and this board is crazyhouse's", place};
    } else {
      std::string_view rest = board.substr(&symbol - board.data());
      std::string character;
      detail::append_utf8(character, detail::take_character(rest));
      return Error{in_quotes(character) + " is not a piece (KQRBNP, kqrbnp) or a gap of 1 to 8",
                   place};
    }
    if (setup.rows.back().size() > 8) return rank_error(&symbol, "more");
  }
  const char* end = board.data() + board.size();
  if (setup.rows.back().size() < 8) return rank_error(end, "fewer");
  if (setup.rows.size() < 8) return Error{"the board has fewer than 8 ranks", locator.place(end)};
  return {};
}

/// Moves would pass for an operation and be dropped. Those named like a square have quoted text.
bool looks_like_moves(std::string_view label) {
  const auto square = char_('a', 'h') >> char_('1', '8');
  const auto move = (*(!square >> letter) >> square) | "O-O";
  return label.find_first_of(";\"") == std::string_view::npos &&
         length_taken(label, *blank >> -(+digit >> +lit('.') >> *blank) >> move);
}

/// Three-check counts its checks as `+2+0` or `3+3`, and some programs name a variant outright.
bool states_variant(std::string_view label, const std::vector<Operation>& operations) {
  return length_taken(label, *blank >> -lit('+') >> digit >> '+' >> digit) ||
         std::ranges::any_of(operations, [](const Operation& each) {
           const std::string name = detail::lowercase(detail::joined(each.operands, " "));
           return detail::same_letters(each.name, "variant") && name != "standard" &&
                  name != "chess";
         });
}

std::string side_named(std::string_view text) {
  const std::string name = detail::lowercase(text);
  return name == "w" ? "white" : name == "b" ? "black" : name;
}

Result<void> read_side(const Token& side, Setup& setup) {
  const std::string name = side_named(side.text);
  if (name != "white" && name != "black") {
    return Error{"the side to move is w or b, not " + in_quotes(side.text), side.place};
  }
  if (setup.turn && side_named(setup.turn->text) != name) {
    return Error{"the FEN has " + name + " to move, but the turn is " + in_quotes(setup.turn->text),
                 side.place};
  }
  setup.turn = Token{name, side.place};
  return {};
}

}  // namespace

std::optional<std::string_view> option_set_by(std::string_view operation) {
  if (operation == "hmvc") return "halfmove-clock";
  if (operation == "fmvn") return "move-number";
  if (operation == "plies_left") return "plies-left";
  if (operation == "draws") return "draws";
  return std::nullopt;
}

bool starts_with_board(std::string_view line) {
  const std::string_view board = fields_of(line).board;
  return board.find('/') != std::string_view::npos && !board.starts_with("1/2-");
}

Result<void> read_fen(const Token& line, Setup& setup) {
  const Fields fields = fields_of(line.text);
  detail::Locator locator(line.text, line.place);
  if (auto board = read_board(fields.board, locator, setup); !board) return board;
  if (!fields.side.empty()) {
    if (auto side = read_side(locator.token(fields.side), setup); !side) return side;
  }
  for (const auto& [name, field] : {std::pair{"castling", fields.castling},
                                    {"en-passant", fields.en_passant},
                                    {"halfmove-clock", fields.clock},
                                    {"move-number", fields.number}}) {
    if (field.empty()) continue;
    Token value = locator.token(field);
    if (field == "\xE2\x80\x93" || field == "\xE2\x80\x94") value.text = "-";
    setup.options.emplace(name, std::move(value));
  }
  if (!fields.moves.empty()) {
    const Token moves = locator.token(fields.moves);
    if (auto added = detail::read_pgn_line(moves, detail::MovetextStyle::chess, setup); !added)
      return added;
  }
  if (looks_like_moves(fields.label)) {
    return Error{"write `moves` between a FEN and the moves that follow it",
                 locator.place(detail::trim(fields.label).data())};
  }
  const auto operations = read_operations(fields.label, locator.place(fields.label.data()));
  if (!operations) return operations.error();
  if (states_variant(fields.label, *operations)) {
    return Error{"only standard chess is supported, not the variant in " +
                     in_quotes(detail::trim(fields.label)),
                 locator.place(detail::trim(fields.label).data())};
  }
  for (const auto& [name, operands] : *operations) {
    const auto option = option_set_by(name);
    if (!option) continue;
    const Token value{detail::joined(operands, " "), locator.place(fields.label.data())};
    const Token* field =
        *option == "halfmove-clock" && !fields.clock.empty() ? setup.option(*option) : nullptr;
    // Some writers put `0 1` before the operations whatever the counters are.
    if (field != nullptr && field->text == "0") setup.options.erase(std::string(*option));
    if (field != nullptr && fields.clock != "0" && fields.clock != value.text) {
      return Error{"the FEN's halfmove clock is " + std::string(fields.clock) + ", but hmvc is " +
                       in_quotes(value.text),
                   value.place};
    }
    setup.options.emplace(*option, value);
  }
  return {};
}

LabelledLine split_fen(std::string_view line) {
  const std::string_view label = fields_of(line).label;
  const auto operations = read_operations(label);
  const auto sets_option = [](const Operation& each) {
    return option_set_by(each.name).has_value();
  };
  // Such operations are part of the position too.
  const bool is_whole = operations && (std::ranges::any_of(*operations, sets_option) ||
                                       states_variant(label, *operations));
  return {is_whole ? line : line.substr(0, line.size() - label.size()), detail::trim(label)};
}

Result<std::vector<Operation>> read_operations(std::string_view text, Place start) {
  std::vector<Operation> operations;
  std::string_view found;
  constexpr int most_words = 10'000;
  int words = 0;
  const auto begin = [&](auto& context) {
    x3::_pass(context) = ++words <= most_words;
    if (words <= most_words) operations.push_back({std::string(found)});
  };
  const auto add = [&](auto& context) {
    x3::_pass(context) = ++words <= most_words;
    if (words <= most_words) operations.back().operands.push_back(detail::unescaped(found));
  };
  const auto quoted = '"' >> into(found, escaped_string | bare_string) >> '"';
  const auto operation = into(found, word)[begin] >> *(*blank >> (quoted | into(found, word))[add]);
  const char* at = text.data();
  const char* end = at + text.size();
  x3::parse(at, end, *(blank | ';' | operation));
  if (words > most_words) return detail::too_many("words of operations", start, most_words);
  if (at == end) return operations;
  const bool is_closed = std::find(at + 1, end, '"') != end;
  return Error{is_closed ? "an operation starts with its name, as in c0 \"text\";"
                         : "this quote is never closed",
               detail::Locator(text, start).place(at)};
}

std::string write_fen(const Position& position) {
  const Record record = Record::leading_to(position);
  const Setup setup = record.first.setup();
  std::string fen;
  for (const auto& row : setup.rows) {
    if (!fen.empty()) fen += '/';
    for (const Token& cell : row) {
      if (cell.text == "." && !fen.empty() && detail::is_digit(fen.back())) {
        ++fen.back();
      } else {
        fen += cell.text == "." ? "1" : cell.text;
      }
    }
  }
  fen += record.first.turn() == Player::first ? " w" : " b";
  for (const auto& [name, absent] : {std::pair{"castling", "-"},
                                     {"en-passant", "-"},
                                     {"halfmove-clock", "0"},
                                     {"move-number", "1"}}) {
    const Token* value = setup.option(name);
    fen += ' ' + (value != nullptr ? value->text : absent);
  }
  std::string operations = position.has_draw_rules() ? "" : " draws none;";
  if (detail::counter_can_matter(position))
    operations += " plies_left " + setup.option("plies-left")->text + ';';
  if (record.moves.empty()) return fen + operations;
  return fen + " moves " + detail::joined(record.moves, " ") + (operations.empty() ? "" : ";") +
         operations;
}

}  // namespace gamesolve::chess
