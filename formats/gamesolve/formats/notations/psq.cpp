#include "gamesolve/formats/notations/psq.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/formats/text/grammar_parts.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::mnk {
namespace {

using namespace detail::grammar_parts;

constexpr std::string_view psq_mark = "piskvorky";
/// A spreadsheet puts quotes round a line that it took for one cell.
const auto padding = blank | '"';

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
  if (!x3::phrase_parse(at, at + line.size(), make(first, second), padding)) return {};
  return pair;
}

bool is_header(std::string_view line) {
  return detail::same_letters(line.substr(0, psq_mark.size()), psq_mark);
}

/// `Piskvorky 15x15, 11:11, 0`: the size, and then where the cursor stood.
std::optional<Pair> read_header(std::string_view line) {
  return read_pair(line.substr(psq_mark.size()), [](auto columns, auto rows) {
    return columns >> (lit('x') | 'X') >> rows >> (lit(',') | ';' | x3::eoi);
  });
}

/// `8,8,1250`: the column and the row from 1 at the top left, and the milliseconds taken.
std::optional<Pair> read_move(std::string_view line) {
  return read_pair(line, [](auto column, auto row) {
    const auto comma = lit(',') | ';';
    return column >> comma >> row >> -(comma >> x3::long_long) >> *comma >> x3::eoi;
  });
}

/// Whether a line could be a damaged move. Names and results (`-1`, `1,Freestyle`) could not.
bool is_numbers(std::string_view line) {
  const auto digits = x3::lexeme[+digit];
  const auto mark = lit(',') | ';' | '.';
  const auto start = -lit('-') >> digits >> (digits | (+mark >> -lit('-') >> (digits | x3::eoi)));
  const auto end = *(any - ',') >> ',' >> digits >> ',' >> digits >> x3::eoi;
  const char* at = line.data();
  return x3::phrase_parse(at, at + line.size(), start | end, padding);
}

}  // namespace

bool recognises_psq(std::string_view text, bool /*named*/) {
  // A title may stand above the header.
  for (int titles = 0; titles < 4 && !text.empty();) {
    const std::string_view line = detail::trim(detail::take_line(text));
    if (is_header(line)) return titles == 0 || read_header(line);
    if (!detail::is_remark(line)) ++titles;
  }
  return false;
}

Result<void> read_psq(std::string_view text, Setup& setup) {
  detail::Locator locator(text);
  std::optional<Pair> size;
  std::optional<Token> ending;  // the first line after the moves
  while (!text.empty()) {
    const std::string_view line = detail::trim(detail::take_line(text));
    if (detail::is_remark(line) || (!size && !is_header(line))) continue;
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

}  // namespace gamesolve::mnk
