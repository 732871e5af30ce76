#include "gamesolve/games/gomoku/network.hpp"

#include <algorithm>

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::gomoku {

GAMESOLVE_EMBEDDED(gomoku_network_bin)

const Network& trained_network() {
  static const Network& network = detail::weights_in<Network>(gomoku_network_bin());
  return network;
}

Bitboard points_in_play(const Board& board) {
  const bool has_begun = !board.stones(attacker).empty();
  return board.empty_points() &
         (surroundings(board.stones(has_begun ? attacker : defender)) |
          board.windows<2>(attacker).points[1] | board.windows<2>(defender).points[1]);
}

void forecast(const Network& network, const Board& board, Turn turn, const Bitboard& in_play,
              const Bitboard& wanted, Forecast& result) {
  constexpr int width = Network::width;
  using Features = std::array<std::int16_t, width>;
  alignas(64) std::array<Features, most_rows * most_rows + 1> features;
  std::array<std::int16_t, most_rows * most_rows + 1> points;
  int count = 0;
  std::array<std::uint16_t, width> sums{};
  Features maxima{};
  in_play.for_each([&](Point point) {
    const Board::Patterns& patterns = board.patterns(point);
    const auto &a = network.rows[patterns[0]], &b = network.rows[patterns[1]],
               &c = network.rows[patterns[2]], &d = network.rows[patterns[3]];
    Features own;
#pragma GCC unroll 1
    for (int i = 0; i < width; ++i) {
      own[i] = std::max<std::int16_t>(static_cast<std::int16_t>(a[i] + b[i] + c[i] + d[i]), 0);
      sums[i] += own[i];
      maxima[i] = std::max(maxima[i], own[i]);
    }
    features[count] = own;
    points[count] = static_cast<std::int16_t>(point);
    count += int{wanted.has(point)};
  });

  const Network::Head& head = network.heads[static_cast<int>(turn)];
  learning::Vector<Network::hidden_width> hidden = head.hidden_bias;
  learning::Vector<Network::hidden_width> of_maxima;
  for (int i = 0; i < width; ++i) {
    hidden.add(head.hidden[i], sums[i]);
    of_maxima.add(head.hidden[width + i], maxima[i]);
  }
  hidden.add(of_maxima);
  hidden = relu(hidden);
  learning::Vector<width + 1> output = head.output_bias;
  for (int i = 0; i < Network::hidden_width; ++i) output.add(head.output[i], hidden[i]);
  result.work = std::clamp(output[width], 0.0F, Network::hopeless);

  constexpr float weight_scale = 1024;
  Features weights;
  for (int i = 0; i < width; ++i)
    weights[i] = static_cast<std::int16_t>(std::clamp(output[i], -30.0F, 30.0F) * weight_scale);
  result.moves.clear();
  for (int move = 0; move < count; ++move) {
    int score = 0;
#pragma GCC unroll 1
    for (int i = 0; i < width; ++i) score += features[move][i] * weights[i];
    result.moves.push_back(
        {static_cast<float>(score) * (1 / (weight_scale * Network::row_scale)), points[move]});
  }
}

}  // namespace gamesolve::gomoku
