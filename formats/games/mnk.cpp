#include "gamesolve/formats/games/mnk.hpp"

#include <boost/spirit/home/x3.hpp>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::mnk {
namespace {

namespace x3 = boost::spirit::x3;

constexpr std::string_view psq_mark = "piskvorky";
const auto blank = x3::lit(' ') | '\t';

/// Two numbers that a grammar found.
struct Pair {
  int first = 0;
  int second = 0;
};

/// Reads `first` and `second` by the grammar that `make` builds round them.
template <class Make>
std::optional<Pair> read_pair(std::string_view line, Make make) {
  Pair pair;
  const auto first = x3::int_[([&](auto& context) { pair.first = x3::_attr(context); })];
  const auto second = x3::int_[([&](auto& context) { pair.second = x3::_attr(context); })];
  const char* at = line.data();
  if (!x3::phrase_parse(at, at + line.size(), make(first, second), blank)) return {};
  return pair;
}

bool is_header(std::string_view line) {
  return detail::same_letters(line.substr(0, psq_mark.size()), psq_mark);
}

/// `Piskvorky 15x15, 11:11, 0`: the size, and then where the cursor stood.
std::optional<Pair> read_header(std::string_view line) {
  return read_pair(line.substr(psq_mark.size()), [](auto columns, auto rows) {
    return columns >> (x3::lit('x') | 'X') >> rows >> (x3::lit(',') | ';' | x3::eoi);
  });
}

/// `8,8,1250`: the column and the row from 1 at the top left, and the milliseconds taken.
std::optional<Pair> read_move(std::string_view line) {
  return read_pair(line, [](auto column, auto row) {
    const auto comma = x3::lit(',') | ';';
    return column >> comma >> row >> -(comma >> x3::long_long) >> *comma >> x3::eoi;
  });
}

/// Whether a line could be a damaged move. Names and results (`-1`, `1,Freestyle`) could not.
bool is_numbers(std::string_view line) {
  const auto digits = x3::lexeme[+x3::char_('0', '9')];
  const auto mark = x3::lit(',') | ';' | '.';
  const auto start =
      -x3::lit('-') >> digits >> (digits | (+mark >> -x3::lit('-') >> (digits | x3::eoi)));
  const char* at = line.data();
  return x3::phrase_parse(at, at + line.size(), start, blank);
}

bool recognises_psq(std::string_view text, bool /*named*/) {
  // A title may stand above the header, but the keys of a game file may not.
  for (int titles = 0; titles < 4 && !text.empty();) {
    const std::string_view line = detail::trim(detail::take_line(text));
    if (is_header(line)) return titles == 0 || read_header(line);
    if (detail::same_letters(line.substr(0, 5), "game:")) return false;
    if (!line.empty() && line.front() != '#') ++titles;
  }
  return false;
}

Result<void> read_psq(std::string_view text, Setup& setup) {
  detail::Locator locator(text);
  std::optional<Pair> size;
  std::optional<Token> ending;  // the first line after the moves
  while (!text.empty()) {
    const std::string_view line = detail::trim(detail::take_line(text));
    if (line.empty() || line.front() == '#' || (!size && !is_header(line))) continue;
    const Place place = locator.place(line.data());
    if (is_header(line)) {
      if (size) return Error{"a second record begins here, but a file holds one game", place};
      size = read_header(line);
      if (!size) return Error{"the header must give the size, as in 'Piskvorky 15x15'", place};
      setup.options["size"] = {to_string(Size{size->first, size->second}), place};
    } else if (const std::optional<Pair> move = read_move(line)) {
      if (ending) {
        return Error{detail::in_quotes(ending->text) + " is not a move, but moves follow it",
                     ending->place};
      }
      const auto [column, row] = *move;
      if (column < 1 || column > size->first || row < 1 || row > size->second) {
        return Error{detail::in_quotes(line) + " is off the board: columns and rows count from 1",
                     place};
      }
      if (setup.moves.size() == detail::max_items) return Error{"there are too many moves", place};
      setup.moves.push_back(
          {column_letters(Column{column - 1}) + std::to_string(size->second - row + 1), place});
    } else if (!ending) {
      if (is_numbers(line)) {
        return Error{detail::in_quotes(line) + " is not a move: write column,row,milliseconds",
                     place};
      }
      ending = Token{std::string(line), place};
    }
  }
  return {};
}

std::string write_moves(const std::vector<std::string>& moves, const Position& /*reached*/) {
  return detail::joined(moves, " ");
}

}  // namespace

Notation notation() {
  return {.line_example = "b2 a1", .move_example = "c3", .write_moves = write_moves};
}

Notation gomoku_notation() {
  return {.line_example = "h8 h9 i9",
          .move_example = "g7",
          .write_moves = write_moves,
          .recognises_file = recognises_psq,
          .read_file = read_psq};
}

}  // namespace gamesolve::mnk
