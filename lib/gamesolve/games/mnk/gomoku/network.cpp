#include "gamesolve/games/mnk/gomoku/network.hpp"

#include <algorithm>
#include <cstring>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::gomoku {
namespace {

/// The compiler carries out operations on these with whatever vector instructions it may use.
using Shorts = std::int16_t __attribute__((vector_size(32)));
using Words = std::uint16_t __attribute__((vector_size(32)));
constexpr int lanes = 16;
static_assert(lanes == Network::joint_width);
constexpr float weight_scale = 256;
constexpr int most_score = 200 * 256;

Shorts load(const std::int16_t* first) {
  Shorts values;
  std::memcpy(&values, first, sizeof values);
  return values;
}
void store(std::int16_t* first, Shorts values) {
  std::memcpy(first, &values, sizeof values);
}
Shorts relu(Shorts values) {
  return values > 0 ? values : 0;
}

Shorts widened(const std::int8_t* first) {
#ifdef __AVX2__
  return std::bit_cast<Shorts>(
      _mm256_cvtepi8_epi16(_mm_load_si128(reinterpret_cast<const __m128i*>(first))));
#else
  Shorts values;
  for (int i = 0; i < lanes; ++i) values[i] = first[i];
  return values;
#endif
}

/// The products, over 65536.
Shorts high_product(Shorts a, Shorts b) {
#ifdef __AVX2__
  return std::bit_cast<Shorts>(
      _mm256_mulhi_epi16(std::bit_cast<__m256i>(a), std::bit_cast<__m256i>(b)));
#else
  for (int i = 0; i < lanes; ++i) a[i] = static_cast<std::int16_t>(a[i] * b[i] >> 16);
  return a;
#endif
}

}  // namespace

GAMESOLVE_EMBEDDED(gomoku_network_bin)
GAMESOLVE_EMBEDDED(renju_network_bin)

const Network& trained_network(const Board& board) {
  return detail::weights_in<Network>(board.has_fouls(attacker) ? renju_network_bin()
                                                               : gomoku_network_bin());
}

Bitboard points_in_play(const Board& board) {
  const bool has_begun = !board.stones(attacker).empty();
  return board.empty_points() &
         (surroundings(board.stones(has_begun ? attacker : defender)) |
          board.windows<2>(attacker).points[1] | board.windows<2>(defender).points[1]);
}

void Forecaster::find_own_features(const Network& network, const Board& board) {
  for (int at = 0; at < points_.size(); ++at) {
    const Board::Patterns& patterns = board.patterns(points_[at]);
    std::array<Shorts, 2> sums{};
    for (const Pattern pattern : patterns) {
      for (int half = 0; half < 2; ++half)
        sums[half] += widened(&network.rows[pattern][half * lanes]);
    }
    for (int half = 0; half < 2; ++half) store(&features_[at][half * lanes], relu(sums[half]));
    store(offered_[points_[at]].data(), relu(sums[0]));
  }
}

void Forecaster::find_joint_features(const Network& network) {
  const Shorts of_neighbours = load(network.of_neighbours.data());
  const Shorts of_own = load(network.of_own.data());
  const Shorts bias = load(network.joint_bias.data());
  for (int at = 0; at < points_.size(); ++at) {
    const Joint* centre = &offered_[points_[at]];
    Shorts sum{};
#pragma GCC unroll 4
    for (const int step : steps) {
#pragma GCC unroll 3
      for (int distance = 1; distance <= Network::joint_steps; ++distance)
        sum += load(centre[distance * step].data()) + load(centre[-distance * step].data());
    }
    // 65536 is 8 times the mixing scale.
    const Shorts own = load(&features_[at][lanes]);
    store(&features_[at][2 * lanes],
          relu(high_product(sum * 2, of_neighbours) + high_product(own * 8, of_own) + bias));
  }
  for (const Point point : points_) offered_[point] = {};
}

Forecaster::Features Forecaster::run_head(const Network::Head& head) {
  constexpr int width = Network::width;
  std::array<std::uint16_t, width> sums{};
  Features maxima{};
  for (int part = 0; part < width; part += lanes) {
    Words sum{};
    Shorts most{};
    for (int at = 0; at < points_.size(); ++at) {
      const Shorts own = load(&features_[at][part]);
      sum += std::bit_cast<Words>(own);
      most = own > most ? own : most;
    }
    std::memcpy(&sums[part], &sum, sizeof sum);
    store(&maxima[part], most);
  }
  learning::Vector<Network::hidden_width> hidden = head.hidden_bias;
  learning::Vector<Network::hidden_width> of_maxima;
  for (int i = 0; i < width; ++i) {
    hidden.add(head.hidden[i], sums[i]);
    of_maxima.add(head.hidden[width + i], maxima[i]);
  }
  hidden.add(of_maxima);
  hidden = learning::relu(hidden);
  learning::Vector<width + 1> output = head.output_bias;
  for (int i = 0; i < Network::hidden_width; ++i) output.add(head.output[i], hidden[i]);
  work = std::clamp(output[width], 0.0F, Network::hopeless);
  Features weights;
  for (int i = 0; i < width; ++i)
    weights[i] =
        static_cast<std::int16_t>(std::min(std::max(output[i], -16.0F), 16.0F) * weight_scale);
  return weights;
}

void Forecaster::run(const Network& network, const Board& board, Turn turn, const Bitboard& in_play,
                     const Bitboard& wanted) {
  points_.clear();
  (in_play & wanted).for_each([&](Point point) { points_.push_back(point); });
  const int count = points_.size();
  (in_play - wanted).for_each([&](Point point) { points_.push_back(point); });
  find_own_features(network, board);
  find_joint_features(network);
  const Features weights = run_head(network.heads[static_cast<int>(turn)]);
  moves.truncate(count);
  for (int at = 0; at < count; ++at) {
    int score = 0;
#pragma GCC unroll 1
    for (int i = 0; i < Network::width; ++i) score += features_[at][i] * weights[i];
    constexpr int divisor = static_cast<int>(weight_scale * Network::feature_scale) / 256;
    moves[at] = {points_[at], std::clamp(score / divisor, -most_score, most_score)};
  }
}

}  // namespace gamesolve::gomoku
