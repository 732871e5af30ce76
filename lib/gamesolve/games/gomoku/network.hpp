#pragma once

#include <string_view>

#include "gamesolve/games/gomoku/board.hpp"
#include "gamesolve/learning/vector.hpp"

namespace gamesolve::gomoku {

/// Who is to move in a position where neither side has a four.
enum class Turn : std::uint8_t {
  attack,
  parry,    ///< the defender, who would lose to a chain of fours by passing
  defence,  ///< the defender, after a quiet move
};

/// Foresees the work of proving a win, and which moves will take it or bring it about.
///
/// A point's features are the rectified sum of a row for each of its patterns. Their sums and
/// maxima over the points near the stones feed a hidden layer, which gives the work, and the
/// weights that turn a point's features into its score.
struct Network {
  static constexpr std::string_view format = "gomoku network 1";
  static constexpr int width = 32;
  static constexpr int hidden_width = 32;
  static constexpr int turns = 3;
  static constexpr float row_scale = 32;
  static constexpr float sum_scale = 1.0F / 16;
  /// log2 of the work that stands for no win at all.
  static constexpr float hopeless = 24;

  struct Head {
    learning::Vector<hidden_width> hidden_bias;
    std::array<learning::Vector<hidden_width>, 2 * width> hidden;  ///< by input
    learning::Vector<width + 1> output_bias;
    std::array<learning::Vector<width + 1>, hidden_width> output;
  };

  alignas(width) std::array<std::array<std::int8_t, width>, pattern_count> rows;
  std::array<Head, turns> heads;
};

const Network& trained_network();

/// The points that the network looks at.
Bitboard points_in_play(const Board& board);

struct Forecast {
  struct Move {
    float score;  ///< log2 of its share, but for a constant
    Point point;
  };

  float work;  ///< log2 of the nodes
  FixedList<Move, most_rows * most_rows> moves;
};

/// Scores those of the `wanted` points that are `in_play`.
void forecast(const Network& network, const Board& board, Turn turn, const Bitboard& in_play,
              const Bitboard& wanted, Forecast& result);

}  // namespace gamesolve::gomoku
