#include "gamesolve/formats/game_file/grammar.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/records/movetext_grammar.hpp"
#include "gamesolve/formats/text/grammar_parts.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

using namespace grammar_parts;
using x3::char_;

// line = tag | [key ":" value | row] [comment]
// `Ra8#` and `bm #3` are chess, not comments.
const auto late_comment = rule("late comment", blank >> '#' >> !(-lit('-') >> digit));
const auto content = rule("content", &(*blank >> '#') | *(any - late_comment));
const auto key_word = rule("word of a key", +(letter | '-' | '_'));
const auto key = rule("key", &letter >> key_word >> -(' ' >> key_word));
const auto colon = rule("colon", *blank >> (lit(':') | '=') >> *blank);

// board = {frame line | header | row}, row = [label] cells [label]
const auto box_drawing = rule("box drawing", lit('\xE2') >> (lit('\x94') | '\x95') >> any);
const auto cell_mark = rule("mark between cells", list_mark | '|' | '\\' | '"' | ':' | box_drawing);
const auto bar = rule("bar", lit('|') | "\u2502" | "\u2503" | "\u2551");
const auto filler = lit('-') | '|' | blank;
const auto horizontal = lit("\u2500") | "\u2550";
const auto caption = rule("caption", lit("- ") >> letter >> " -");
const auto frame_line =
    rule("frame line", *(filler | (box_drawing - horizontal)) >> (lit('+') | '=' | horizontal) >>
                           *(caption | filler | '+' | '=' | box_drawing) >> x3::eoi);

// Moves may be numbers too, and one with a full stop after it must not be lost.
const auto number = +digit >> +lit('.') >> !digit;
const auto move_number = rule("move number", number >> &(*list_mark >> !number >> any));
const auto square = rule("square", char_("a-tA-T") >> char_('1', '9') >> -digit >> !digit);

template <class Gap, class Word>
std::vector<std::string_view> words_of(std::string_view text, const Gap& gap, const Word& word) {
  std::vector<std::string_view> words;
  const auto add = [&](const auto& context) {
    words.push_back(matched(context));
    x3::_pass(context) = words.size() <= max_items;
  };
  length_taken(text, *(*gap >> x3::raw[word][add]));
  return words;
}

}  // namespace

FileLine parse_file_line(std::string_view line) {
  FileLine parts;
  if (trim(line).empty()) return parts;
  if (starts_tag(line)) {
    MovetextScanner scanner(line, MovetextStyle::plain, true);
    const MovetextItem tag = scanner.next();
    // A FEN in its tag is a position.
    if (tag.kind == MovetextItem::Kind::tag && !same_letters(tag.text, "FEN") &&
        scanner.next().kind == MovetextItem::Kind::end) {
      return {.content = trim(line), .value = tag.value, .tag = tag.text};
    }
  }
  length_taken(line, into(parts.content, content) >> *blank >> into(parts.comment, *any));
  parts.content = parts.content.substr(0, parts.content.find_last_not_of(" \t") + 1);
  if (!length_taken(parts.content,
                    *list_mark >> into(parts.key, key) >> colon >> into(parts.value, *any))) {
    parts.key = {};
  }
  return parts;
}

std::vector<Setting> parse_settings(std::string_view title) {
  std::vector<Setting> settings;
  for (const std::string_view word : words_of(title, any - letter, key_word)) {
    const std::string_view rest = title.substr(word.data() - title.data());
    const auto add = [&](const auto& name) {
      Setting setting;
      const auto named = into(setting.name, name);
      const auto value = into(setting.value, *any);
      setting.has_colon =
          length_taken(rest, named >> -(' ' >> key_word) >> colon >> value).has_value();
      if (!setting.has_colon && !length_taken(rest, named >> *list_mark >> value)) return;
      setting.value = setting.value.substr(0, setting.value.find_last_not_of(" \t,;") + 1);
      settings.push_back(setting);
    };
    add(key_word);
    add(key);
  }
  return settings;
}

std::vector<std::string_view> parse_words(std::string_view text) {
  return words_of(text, blank, +(any - blank));
}

bool starts_with_move_number(std::string_view text) {
  return length_taken(text, *list_mark >> move_number).has_value();
}

std::vector<std::string_view> parse_move_list(std::string_view text) {
  const auto move = +(any - list_mark);
  if (!starts_with_move_number(text)) return words_of(text, list_mark, move);
  return words_of(text, list_mark | move_number, move);
}

std::vector<std::string_view> parse_squares(std::string_view text) {
  const auto bare_number = +digit >> -lit(')') >> +blank >> &square;
  const auto gap = list_mark | move_number;
  const auto word = square | +(any - list_mark);
  if (!length_taken(text, *list_mark >> bare_number)) return words_of(text, gap, word);
  return words_of(text, gap | bare_number, word);
}

bool is_squares(std::string_view text) {
  return length_taken(text, +(*list_mark >> square) >> *list_mark >> x3::eoi).has_value();
}

std::vector<std::string_view> parse_row(std::string_view row) {
  return words_of(row, cell_mark, +(any - cell_mark));
}

std::vector<std::string_view> parse_row(std::string_view row, const CellInfo& info) {
  const auto unless_own = [&](const auto& context) {
    x3::_pass(context) = !is_own(matched(context), info);
  };
  const auto gap = x3::omit[blank | x3::raw[cell_mark][unless_own]];
  return words_of(row, gap, +(any - gap));
}

bool is_own(std::string_view character, const CellInfo& info) {
  const auto holds_it = [&](const std::string& text) {
    return text.find(character) != std::string::npos;
  };
  return holds_it(info.symbols) || std::ranges::any_of(info.words, holds_it);
}

std::vector<std::string_view> parse_compartments(std::string_view row) {
  std::vector<std::string_view> parts;
  const auto add = [&](const auto& context) { parts.push_back(matched(context)); };
  length_taken(row, x3::raw[*(any - bar)][add] % bar);
  return parts;
}

bool is_frame_line(std::string_view line) {
  return length_taken(line, frame_line).has_value();
}

}  // namespace gamesolve::detail
