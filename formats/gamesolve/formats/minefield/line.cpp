#include "gamesolve/formats/minefield/line.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::minefield {
namespace {

using detail::in_quotes;

bool is_setting(std::string_view word) {
  return word.find('=') != std::string_view::npos;
}

bool is_square(std::string_view word) {
  return parse_square(word, {}).has_value();
}

Error bare_square(std::string_view word, Place place) {
  return {"write at=" + std::string(word) + " or goal=" + std::string(word), place};
}

Result<void> read_setting(std::string_view word, detail::Locator& locator, Options& settings) {
  const Place place = locator.place(word.data());
  if (is_square(word)) return bare_square(word, place);
  const std::string key = detail::lowercase(word.substr(0, word.find('=')));
  if (!is_setting(word) || (key != "at" && key != "goal" && key != "lives")) {
    return Error{"expected at=, goal= or lives=, not " + in_quotes(word), place};
  }
  if (settings.try_emplace(key, locator.token(word.substr(key.size() + 1))).second) return {};
  return Error{key + "= is given twice", place};
}

Result<void> read_line(const Token& line, const GameInfo& info, Setup& setup) {
  const std::string_view text = line.text;
  const std::vector<std::string_view> words = detail::parse_words(text);
  if (words.size() > detail::max_items) return detail::too_many("words", line.place);
  const auto settings =
      std::ranges::find_if(words, [](auto word) { return is_setting(word) || is_square(word); });
  const std::string_view board =
      detail::trim(settings == words.end() ? text : text.substr(0, settings->data() - text.data()));
  detail::Locator locator(text, line.place);
  if (!board.empty() && !detail::same_letters(board, "start")) {
    Token rows = locator.token(board);
    // A board of one row has no `/` to tell it from a move.
    if (board.find_first_not_of(info.cells.symbols) == std::string_view::npos) rows.text += '/';
    if (auto read = read_common_line(rows, info, setup); !read) return read;
  }
  Options stated;
  for (auto word = settings; word != words.end(); ++word) {
    if (auto read = read_setting(*word, locator, stated); !read) return read;
  }
  // A flag wins over the line, as it does over a file.
  setup.options.merge(stated);
  return {};
}

Result<LabelledLine> split_label(std::string_view line) {
  const std::vector<std::string_view> words = detail::parse_words(line);
  // From the end, so that a mistyped move is not taken for a label with the moves after it.
  std::size_t at = line.size();
  for (std::size_t i = words.size(); i-- > 1;) {
    if (is_setting(words[i]) || is_square(words[i]) || parse_direction(words[i])) break;
    at = words[i].data() - line.data();
  }
  return LabelledLine{detail::trim(line.substr(0, at)), detail::trim(line.substr(at))};
}

}  // namespace

Notation notation() {
  return {.line_example = "*../.*./... at=A1 lives=1",
          .move_example = "up",
          .read_line = read_line,
          .split_label = split_label};
}

std::string write_line(const Walk& walk) {
  const Size size = walk.size();
  std::string line;
  for (int i = 0; i < size.cells(); ++i) {
    if (i > 0 && i % size.columns == 0) line += '/';
    line += walk.has_live_mine(size.cell_at(i)) ? '*' : '.';
  }
  line += " at=" + square_name(walk.at(), size);
  if (walk.field().goal) line += " goal=" + square_name(*walk.field().goal, size);
  return line + " lives=" + std::to_string(walk.lives());
}

}  // namespace gamesolve::minefield
