#include "gamesolve/formats/game_file/titles.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/board.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::size_t longest_title = 1000;

std::optional<std::string> side_or_colour(std::string_view word, const GameInfo& info) {
  if (auto side = side_named(word, info); side && !is_digit(word[0])) return side;
  const std::string name = lowercase(word);
  const bool is_colour = name == "black" || name == "white" || name == "red" || name == "yellow";
  return is_colour ? side_named(word.substr(0, 1), info) : std::nullopt;
}

bool could_be_value(const std::string& key, std::string_view text, const CatalogEntry& entry) {
  if (text.empty() || key == "game" || key == "format" || key == "record") return false;
  if (key == "turn") return side_or_colour(text, entry.info()).has_value();
  if (key == "position") return static_cast<bool>(read_position_line(entry, {std::string(text)}));
  if (key == "moves") return !is_prose(text, entry.info().cells);
  const std::string value = lowercase(text);
  if (is_digit(value[0])) return true;
  if (value.find(' ') != std::string::npos) return false;
  const auto option = std::ranges::find(entry.info().options, key, &OptionInfo::name);
  return option == entry.info().options.end() || std::ranges::count(option->choices, value) > 0 ||
         (option->choices.empty() && !option->is_number && key != "size");
}

}  // namespace

bool is_prose(std::string_view line, const CellInfo& cells) {
  const auto is_word = [](std::string_view word) {
    return word.size() >= 3 && !same_letters(word, "pass") && !same_letters(word, "start") &&
           std::ranges::all_of(word.substr(0, word.size() - 1),
                               [](char c) { return is_letter(c) || (c & 0x80) != 0; }) &&
           !is_digit(word.back());
  };
  const std::vector<std::string_view> words = parse_row(line);
  int balance = 0;
  for (std::string_view word : words) {
    while (!word.empty()) balance += is_in_cells(take_character(word), cells) ? -1 : 1;
  }
  return balance > 0 && could_be_title(line) && std::ranges::any_of(words, is_word) &&
         !column_header_width(line);
}

Result<void> check_title(const Token& title, const CatalogEntry& entry,
                         const std::vector<std::string>& keys) {
  const std::string_view text = std::string_view(title.text).substr(0, longest_title);
  for (const Setting& setting : parse_settings(text)) {
    const std::string name = key_name(setting.name);
    for (const std::string& key : keys) {
      // `Mine count: 10` is a key, but `Move 12` is a title.
      const bool is_named =
          key == name || (key == name + 's' && setting.has_colon && key != "moves");
      if (!is_named || !could_be_value(key, setting.value, entry)) continue;
      return Error{in_quotes(trim(title.text)) + " could be a key or a title: write `" + key +
                       ": " + std::string(setting.value) + "`, or start the line with #",
                   title.place};
    }
  }
  return {};
}

std::optional<Token> side_in_title(const Token& title, const GameInfo& info) {
  const std::vector<std::string_view> words = parse_row(title.text);
  for (std::size_t at = 1; at + 1 < words.size(); ++at) {
    const std::string verb = lowercase(words[at + 1].substr(0, words[at + 1].find_first_of(".!)")));
    if (!same_letters(words[at], "to") || (verb != "move" && verb != "play")) continue;
    std::optional<std::string> side = side_or_colour(words[at - 1], info);
    if (!side && at + 3 == words.size()) side = side_or_colour(words[at + 2], info);
    if (side) return Token{*side, title.place};
  }
  return std::nullopt;
}

Result<void> check_size_in_title(const Token& title, const Setup& opened) {
  if (opened.rows.empty()) return {};
  // The option need not count cells.
  const Token* option = opened.option("size");
  const Result<Size> stated = option != nullptr ? parse_size(*option) : Error{};
  const Size size =
      stated ? *stated
             : Size{static_cast<int>(opened.rows[0].size()), static_cast<int>(opened.rows.size())};
  for (std::string_view word : parse_row(title.text)) {
    if (word.starts_with('(')) word.remove_prefix(1);
    const Result<Size> named = parse_size({std::string(word.substr(0, word.find_first_of(").")))});
    if (word.find_first_of("xX") == std::string_view::npos || !named || *named == size ||
        *named == Size{size.rows, size.columns}) {
      continue;
    }
    return Error{"this title says " + to_string(*named) + ", but the game is " + to_string(size) +
                     ": add the key `size`, or start the line with #",
                 title.place};
  }
  return {};
}

}  // namespace gamesolve::detail
