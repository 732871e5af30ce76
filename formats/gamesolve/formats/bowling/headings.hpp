#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"

namespace gamesolve::bowling {

/// The headings of a league sheet, each of which can be claimed for one purpose. Case, spaces,
/// punctuation and a remark in brackets, as in `Total (pins)`, are no part of a heading.
class Headings {
 public:
  using Words = std::initializer_list<std::string_view>;

  explicit Headings(const std::vector<Token>& cells);

  /// The column of the earliest of `words` that heads one.
  std::optional<int> claim(Words words);
  /// At least `least` columns that are one of `stems` with or without a number: `Game 1`, `Game 2`.
  /// One column is enough only with a number.
  std::vector<int> claim_repeated(Words stems, std::size_t least, std::size_t most);
  /// The next game's ten frames, and any columns for its fill balls.
  std::vector<int> claim_frames();
  /// The next game's two columns for each frame, and the fill ball's: `f1_t1`, `1a`, or `1` twice.
  std::vector<int> claim_balls();
  std::vector<int> unclaimed() const;

 private:
  template <class Test>
  std::optional<int> claim_if(const Test& test, int end);
  std::vector<int> claim_scattered_balls();
  int count() const { return static_cast<int>(words_.size()); }

  std::vector<std::string> words_;
  std::vector<bool> claimed_;
};

}  // namespace gamesolve::bowling
