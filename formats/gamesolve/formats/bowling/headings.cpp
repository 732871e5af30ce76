#include "gamesolve/formats/bowling/headings.hpp"

#include <algorithm>

#include "gamesolve/bowling/game.hpp"
#include "gamesolve/core/ascii.hpp"

namespace gamesolve::bowling {
namespace {

void drop_one_of(std::string_view& word, Headings::Words prefixes) {
  const auto* prefix = std::ranges::find_if(prefixes, [&](auto p) { return word.starts_with(p); });
  if (prefix != prefixes.end()) word.remove_prefix(prefix->size());
}

/// What follows the frame in `3`, `F3`, `Frame 03`, `3rd` or `3rd frame`.
std::optional<std::string_view> after_frame(std::string_view word, int number) {
  drop_one_of(word, {"frame", "frm", "fr", "f"});
  drop_one_of(word, {"0"});
  const std::string digits = std::to_string(number);
  if (!word.starts_with(digits)) return std::nullopt;
  word.remove_prefix(digits.size());
  drop_one_of(word, {"st", "nd", "rd", "th"});
  drop_one_of(word, {"frame"});
  return word;
}

/// The tenth may be `10a` or `10-2` too.
bool is_frame(std::string_view word, int number) {
  const auto rest = after_frame(word, number);
  return rest && (rest->empty() || (number == frames_in_game && rest->size() == 1));
}

/// `ball` counts from 1. A heading that spans a frame's columns leaves the later ones blank.
bool is_ball(std::string_view word, int frame, int ball) {
  if (word.empty()) return ball > 1;
  auto rest = after_frame(word, frame);
  if (!rest) return false;
  if (rest->empty() || *rest == std::string(1, static_cast<char>('a' + ball - 1))) return true;
  // `row` is what is left of `throw`, whose first letters pass for an ordinal's.
  drop_one_of(*rest, {"ball", "roll", "row", "shot", "b", "r", "t"});
  return *rest == std::to_string(ball);
}

bool is_fill(std::string_view word) {
  return word.starts_with("fill") || word.starts_with("bonusball") || word.starts_with("extraball");
}

std::string without_number(std::string_view word) {
  std::string stem;
  while (!word.empty()) {
    const bool is_number = detail::is_digit(word[0]);
    if (!is_number) stem += word[0];
    word.remove_prefix(1);
    if (is_number) drop_one_of(word, {"st", "nd", "rd", "th"});
  }
  return stem;
}

}  // namespace

Headings::Headings(const std::vector<Token>& cells) : claimed_(cells.size()) {
  for (const Token& cell : cells) {
    std::string& word = words_.emplace_back();
    for (const char c : cell.text.substr(0, cell.text.find('('))) {
      if (detail::is_letter(c) || detail::is_digit(c) || (c & 0x80) != 0) {
        word += detail::to_lower(c);
      }
    }
  }
}

template <class Test>
std::optional<int> Headings::claim_if(const Test& test, int end) {
  for (int column = 0; column < end; ++column) {
    if (claimed_[column] || !test(words_[column])) continue;
    claimed_[column] = true;
    return column;
  }
  return std::nullopt;
}

std::optional<int> Headings::claim(Words words) {
  for (const std::string_view word : words) {
    const auto is_word = [&](std::string_view own) { return own == word; };
    if (const auto column = claim_if(is_word, count())) return column;
  }
  return std::nullopt;
}

std::vector<int> Headings::claim_repeated(Words stems, std::size_t least, std::size_t most) {
  std::vector<std::string> bare(words_.size());
  std::ranges::transform(words_, bare.begin(), without_number);
  for (const std::string_view stem : stems) {
    std::vector<int> numbered;
    std::vector<int> plain;
    for (int column = 0; column < count(); ++column) {
      if (claimed_[column] || words_[column].empty() || bare[column] != stem) continue;
      (words_[column] == stem ? plain : numbered).push_back(column);
    }
    // A data frame renames the later of several `Game` columns to `Game.1` and `Game.2`.
    if (plain.size() == 1 && !numbered.empty() && numbered[0] == plain[0] + 1) {
      numbered.insert(numbered.begin(), plain[0]);
    }
    const std::vector<int>& found = numbered.empty() && plain.size() > 1 ? plain : numbered;
    if (found.size() < least || found.size() > most) continue;
    // Bare numbers are headings only where they count from 1.
    const auto is_in_turn = [&, number = 0](int column) mutable {
      return words_[column] == std::to_string(++number);
    };
    if (stem.empty() && !std::all_of(found.begin(), found.end(), is_in_turn)) continue;
    for (const int column : found) claimed_[column] = true;
    return found;
  }
  return {};
}

std::vector<int> Headings::claim_frames() {
  const std::vector<bool> before = claimed_;
  std::vector<int> columns;
  int end = count();
  const auto claim_frame = [&](int number) {
    return claim_if([&](std::string_view word) { return is_frame(word, number); }, end);
  };
  for (int number = 1; number <= frames_in_game + 2; ++number) {
    const std::optional<int> column = claim_frame(number);
    if (!column) break;
    columns.push_back(*column);
    // The next game begins at another first frame.
    for (int next = *column + 1; number == 1 && next < end; ++next) {
      if (is_frame(words_[next], 1)) end = next;
    }
  }
  if (columns.size() < frames_in_game) {
    claimed_ = before;
    return {};
  }
  for (int ball = 0; ball < 2; ++ball) {
    if (const auto column = claim_frame(frames_in_game)) columns.push_back(*column);
    if (const auto column = claim_if(is_fill, end)) columns.push_back(*column);
  }
  std::sort(columns.begin() + frames_in_game - 1, columns.end());
  return columns;
}

std::vector<int> Headings::claim_balls() {
  constexpr int paired = 2 * frames_in_game;
  for (int first = 0; first + paired <= count(); ++first) {
    std::vector<int> columns;
    for (int index = 0; index < paired; ++index) {
      const int column = first + index;
      if (claimed_[column] || !is_ball(words_[column], index / 2 + 1, index % 2 + 1)) break;
      columns.push_back(column);
    }
    if (columns.size() < paired) continue;
    const int fill = first + paired;
    if (fill < count() && (is_ball(words_[fill], frames_in_game, 3) || is_fill(words_[fill]))) {
      columns.push_back(fill);
    }
    for (const int column : columns) claimed_[column] = true;
    return columns;
  }
  return claim_scattered_balls();
}

/// Headings that name both the frame and the ball may stand in any order.
std::vector<int> Headings::claim_scattered_balls() {
  const std::vector<bool> before = claimed_;
  std::vector<int> columns;
  for (int index = 0; index < most_balls; ++index) {
    const int frame = std::min(index / 2 + 1, frames_in_game);
    const auto is_named = [&](std::string_view word) {
      return !word.empty() && !is_frame(word, std::min(frame, frames_in_game - 1)) &&
             is_ball(word, frame, index - 2 * frame + 3);
    };
    const std::optional<int> column = claim_if(is_named, count());
    if (!column) break;
    columns.push_back(*column);
  }
  if (columns.size() >= most_balls - 1) return columns;
  claimed_ = before;
  return {};
}

std::vector<int> Headings::unclaimed() const {
  std::vector<int> columns;
  for (int column = 0; column < count(); ++column) {
    if (!claimed_[column] && (column == 0 || !words_[column].empty())) columns.push_back(column);
  }
  return columns;
}

}  // namespace gamesolve::bowling
