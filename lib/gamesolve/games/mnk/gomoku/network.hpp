#pragma once

#include <string_view>

#include "gamesolve/games/mnk/gomoku/board.hpp"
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
/// A point's own features are the rectified sum of a row for each of its patterns. Its joint ones
/// mix half of those with the other half of the points up to three steps along its lines. The sums
/// and maxima of all features feed a hidden layer, which gives the work, and the weights that turn
/// a point's features into its score.
struct Network {
  static constexpr std::string_view format = "gomoku network 1";
  static constexpr int joint_width = 16;
  static constexpr int own_width = 2 * joint_width;
  static constexpr int width = own_width + joint_width;
  static constexpr int joint_steps = 3;
  static constexpr int hidden_width = 32;
  static constexpr int turns = 3;
  static constexpr float feature_scale = 32;
  static constexpr float mixing_scale = 8192;
  /// log2 of the work that stands for no win at all.
  static constexpr float hopeless = 24;

  using Joint = std::array<std::int16_t, joint_width>;
  struct Head {
    learning::Vector<hidden_width> hidden_bias;
    std::array<learning::Vector<hidden_width>, 2 * width> hidden;  ///< by input
    learning::Vector<width + 1> output_bias;
    std::array<learning::Vector<width + 1>, hidden_width> output;
  };

  alignas(own_width) std::array<std::array<std::int8_t, own_width>, pattern_count> rows;
  Joint of_neighbours;  ///< for a quarter of their sum
  Joint of_own;
  Joint joint_bias;
  std::array<Head, turns> heads;
};

/// An attacker that has forbidden points has one of its own.
const Network& trained_network(const Board& board);

/// The points that the network looks at.
Bitboard points_in_play(const Board& board);

/// A move and its score, in one number that ranks by the score.
class ScoredMove {
 public:
  ScoredMove() = default;
  /// `score` is in 256ths.
  ScoredMove(Point point, int score) : bits_(score * points + point) {}

  Point point() const { return bits_ & (points - 1); }
  /// log2 of the move's share, but for a constant.
  float score() const { return static_cast<float>(bits_ >> 10) / 256; }
  int rank() const { return bits_; }

 private:
  static constexpr int points = 1 << 10;
  int bits_;
};

/// Runs a Network, on one thread.
class Forecaster {
 public:
  /// Sets `work`, and scores those of the `wanted` points that are `in_play`.
  void run(const Network& network, const Board& board, Turn turn, const Bitboard& in_play,
           const Bitboard& wanted);

  float work = 0;  ///< log2 of the nodes
  FixedList<ScoredMove, most_rows * most_rows> moves;

 private:
  using Joint = Network::Joint;
  using Features = std::array<std::int16_t, Network::width>;

  void find_own_features(const Network& network, const Board& board);
  void find_joint_features(const Network& network);
  Features run_head(const Network::Head& head);

  FixedList<Point, most_rows * most_rows> points_;
  alignas(32) std::array<Features, most_rows * most_rows> features_;
  alignas(32) PointMap<Joint> offered_;  ///< to a point's neighbours; zero between runs
};

}  // namespace gamesolve::gomoku
