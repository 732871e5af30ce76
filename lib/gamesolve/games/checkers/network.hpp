#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "gamesolve/games/checkers/board.hpp"
#include "gamesolve/learning/forecast.hpp"

namespace gamesolve::checkers {

/// The rows of the network's first layer. Each side's are counted from its own end of the board.
struct Rows {
  enum : int {
    /// By side, man or king, whether it has a safe step, how near the enemy is, and square.
    piece = 0,
    material = piece + 2 * 2 * 2 * 3 * (last_bit + 1),  ///< by the number of pieces and the lead
    mobility = material + 13 * 7,   ///< by side, its steps, and how many of them are safe
    tempo = mobility + 2 * 10 * 8,  ///< by the opposition, and whether a capture threatens
    total = tempo + 4,
  };
};

using ActiveRows = FixedList<std::int16_t, 2 * most_pieces + 4>;

ActiveRows rows_of(const Board& board);

/// Foresees, where no capture is due, whether the side to move gets what it wants, and how large a
/// proof of either answer is if it ends in the five-piece tables. It is trained by
/// apps/train/checkers. All in integers, so that every build sees alike.
struct Network {
  static constexpr std::string_view format = "checkers proof sizes 1";
  static constexpr int width = 192;
  static constexpr int depth = 32;
  static constexpr int unit = 256;  ///< a weight of 1; none is above 4
  static constexpr float output_scale = 4;

  template <int Size>
  using Row = std::array<std::int16_t, Size>;

  std::array<Row<width>, Rows::total> first;
  std::array<Row<width>, depth> second;
  Row<depth> second_biases;
  /// The members of a Forecast, for not losing and then for winning.
  std::array<Row<depth>, 6> outputs;
  Row<6> output_biases;

  /// For not losing, and for winning.
  std::array<learning::Forecast, 2> operator()(const Board& board) const;
};

const Network& trained_network();

}  // namespace gamesolve::checkers
