#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/result.hpp"
#include "gamesolve/core/score.hpp"

namespace gamesolve {

/// Solved positions of one variant. They are named by the moves that reach them from the start, so
/// a book outlives any change to a game's keys.
class Book {
 public:
  struct Line {
    std::string moves;  ///< divided by spaces
    Score value = 0;    ///< see Solution::value
    std::string best_move;
    int work = 0;  ///< log2 of the nodes that solving it took, rounded up

    std::vector<std::string_view> move_list() const;
  };

  std::string variant;  ///< see Position::variant
  std::vector<Line> lines;

  /// Refuses a text that is damaged or of a later format.
  static Result<Book> parse(std::string_view text);
  std::string text() const;
};

}  // namespace gamesolve
