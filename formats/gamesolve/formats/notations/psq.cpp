#include "gamesolve/formats/notations/psq.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/formats/text/escape.hpp"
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
    const auto mark = lit(',') | ';';
    return column >> mark >> row >> -(mark >> x3::long_long) >> *mark >> x3::eoi;
  });
}

const auto comma = rule("comma", *padding >> (lit(',') | ';') >> *padding);
/// Gomocup ends a record with the winner and the league: `1,Freestyle15`.
const auto verdict =
    rule("verdict", *padding >> -lit('-') >> digit >> comma >> &x3::repeat(3)[letter]);
const auto damaged_move =
    rule("damaged move",
         (*padding >> -lit('-') >> +digit >> (comma | (+(padding | '.') >> (digit | x3::eoi)))) |
             (*(any - ',' - ';') >> comma >> +digit >> (comma | x3::eoi)));

/// What follows the moves: two names, Piskvork's error code, and perhaps the verdict.
void read_ending(std::string_view line, Place place, Draft& draft) {
  Annotations& tags = draft.annotations;
  if (const std::optional<std::size_t> length = length_taken(line, verdict)) {
    const std::string_view league =
        line.substr(*length, line.find_first_of(",;\"", *length) - *length);
    tags.add_tag("Event", {std::string(league), place});
    if (const char winner = line[line.find_first_not_of(" \t\"")]; winner == '1' || winner == '2')
      tags.add_tag("Result", {winner == '1' ? "1-0" : "0-1", place});
    for (const char* rule : {"standard", "renju", "caro"}) {
      if (detail::lowercase(league).starts_with(rule)) draft.setup.options["rule"] = {rule, place};
    }
  } else if (!detail::parse_integer(line) && tags.tag("White") == nullptr) {
    tags.add_tag(tags.tag("Black") == nullptr ? "Black" : "White", {std::string(line), place});
  }
}

bool recognises_psq(std::string_view text, bool /*named*/) {
  // A title may stand above the header.
  for (int titles = 0; titles < 4 && !text.empty();) {
    const std::string_view line = detail::trim(detail::take_line(text));
    if (is_header(line)) return titles == 0 || read_header(line);
    if (!detail::is_remark(line)) ++titles;
  }
  return false;
}

std::size_t first_length(std::string_view text) {
  int headers = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = detail::take_line(rest);
    if (is_header(detail::trim(line)) && ++headers == 2) return line.data() - text.data();
  }
  return text.size();
}

Result<void> read_psq(std::string_view text, Draft& draft) {
  Setup& setup = draft.setup;
  detail::Locator locator(text);
  std::optional<Pair> size;
  std::optional<Token> ending;  // the first line after the moves
  while (!text.empty()) {
    const std::string_view line = detail::trim(detail::take_line(text));
    if (detail::is_remark(line) || (!size && !is_header(line))) continue;
    const Place place = locator.place(line.data());
    if (is_header(line)) {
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
    } else {
      if (!ending && !length_taken(line, verdict) && length_taken(line, damaged_move)) {
        return Error{detail::in_quotes(line) + " is not a move: write column,row,milliseconds",
                     place};
      }
      if (!ending) ending = Token{std::string(line), place};
      read_ending(line, place, draft);
    }
  }
  return {};
}

Result<std::string> write_psq(const Record& record, const Annotations& tags) {
  const Setup first = record.first.setup();
  if (const Token* k = first.option("k"); k != nullptr && k->text != "5")
    return Error{"a .psq record has only five in a row, and k is " + k->text};
  if (record.first != record.first.start())
    return Error{"a .psq record begins on the empty board; SGF can hold this game"};
  const int rows = static_cast<int>(first.rows.size());
  std::string text = "Piskvorky " + first.option("size")->text + ", 11:11, 0\n";
  for (const std::string& move : record.moves) {
    text += std::to_string(move[0] - 'a' + 1) + ',' +
            std::to_string(rows + 1 - *detail::parse_integer(move.substr(1))) + ",0\n";
  }
  if (tags.tag("Black") != nullptr || tags.tag("White") != nullptr) {
    for (const char* side : {"Black", "White"}) {
      const Token* tag = tags.tag(side);
      std::string name = tag != nullptr ? detail::printable(detail::trim(tag->text)) : "";
      // A name must not read back as anything else.
      if (name.empty() || !detail::could_be_title(name) || name[0] == '#' || is_header(name) ||
          length_taken(name, damaged_move)) {
        name = "?";
      }
      text += name + '\n';
    }
  }
  const Token* result = tags.tag("Result");
  const char winner = result == nullptr       ? '0'
                      : result->text == "1-0" ? '1'
                      : result->text == "0-1" ? '2'
                                              : '0';
  const Token* stated = first.option("rule");
  const char* league = stated == nullptr         ? ",Freestyle\n"
                       : stated->text == "renju" ? ",Renju\n"
                                                 : ",Standard\n";
  text += "-1\n";
  if (stated != nullptr || winner != '0') text += winner + std::string(league);
  return text;
}

}  // namespace

RecordFormat psq_format() {
  return {.name = "psq",
          .recognises = recognises_psq,
          .first_length = first_length,
          .read = read_psq,
          .write = write_psq};
}

}  // namespace gamesolve::mnk
