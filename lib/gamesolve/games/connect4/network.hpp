#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "gamesolve/games/connect4/rules.hpp"
#include "gamesolve/learning/floats.hpp"
#include "gamesolve/learning/forecast.hpp"

// A small neural network that predicts the result and the size of a search of a 7x6 position. It
// only orders moves. apps/train/connect4 makes its weights.
namespace gamesolve::connect4 {

/// The network's inputs: a position as sets of cells, and the target.
struct Inputs {
  static constexpr int plane_count = 8;
  static constexpr int plane_rows = 64 * plane_count;
  static constexpr int rows = plane_rows + 4 * 48;
  static constexpr int buckets = 4;
  using Planes = std::array<std::uint64_t, plane_count>;

  /// For the first player and the second: stones, threats, cells that would make a threat, and the
  /// empty cells of the lines that following up would give him.
  Planes planes;
  int target_row;
  int horizon_row;  ///< for the plies within which the attacker must win
  int bucket;       ///< who moves, and whether he attacks

  Inputs() = default;
  Inputs(const Stones<std::uint64_t>& state, Score target) {
    const Board<StandardShape> board(StandardShape::layout.size);
    const int side = state.count % 2;
    const std::uint64_t empty = board.layout.cells ^ state.filled;
    const auto describe = [&](int player, std::uint64_t stones, std::uint64_t threats) {
      const std::uint64_t own_rows =
          player == 0 ? ~board.layout.top_parity : board.layout.top_parity;
      planes[player] = stones;
      planes[2 + player] = threats;
      planes[4 + player] = board.threat_makers(stones, empty);
      planes[6 + player] = empty & board.cells_of(board.fours(stones | (empty & own_rows)));
    };
    describe(side, state.mover, state.threats);
    describe(1 - side, state.other(), state.perils);
    const int winning_score = target > 0 ? target : 1 - target;
    const int attacker = target > 0 ? side : 1 - side;
    target_row = plane_rows + 48 * attacker + std::min(winning_score, 47);
    horizon_row =
        plane_rows + 48 * (2 + attacker) + std::max(44 - 2 * winning_score - state.count, 0);
    bucket = 2 * side + attacker;
  }
};

using learning::Forecast;

/// A bonus for a move, in bits of work. A side that keeps to the centre and to the even rows meets
/// more transpositions, which a forecast of one position cannot see.
inline float habit(const Stones<std::uint64_t>& state, int column) {
  const Board<StandardShape> board(StandardShape::layout.size);
  const bool even =
      (board.playable(state.filled) & board.column(column) & board.layout.top_parity) != 0;
  return (even ? 0.2F : 0) - 0.3F * static_cast<float>(std::abs(column - 3));
}

/// Two hidden layers of ReLUs. As in NNUE, the first is quantized, so that its accumulator can be
/// updated from one position to the next without drift. This is the layout of
/// data/connect4_order.bin.
struct alignas(64) Network {
  static constexpr std::string_view format = "connect4 order 1";
  static constexpr int width = 256;
  static constexpr int depth = 32;
  static constexpr float first_scale = 256;
  static constexpr float second_scale = 1024;
  using Layer = std::array<std::int16_t, width>;
  using Sums = std::array<std::int32_t, depth>;

  struct alignas(64) Head {
    std::int16_t weights[width / 2][depth][2];
    std::array<float, depth> biases;
    std::array<std::array<float, depth>, 3> outputs;
    std::array<float, 3> output_biases;

    Sums portable_sums(const Layer& active) const {
      Sums sums{};
      for (int pair = 0; pair < width / 2; ++pair) {
        for (int i = 0; i < depth; ++i) {
          sums[i] +=
              active[2 * pair] * weights[pair][i][0] + active[2 * pair + 1] * weights[pair][i][1];
        }
      }
      return sums;
    }

    Sums sums(const Layer& active) const {
#if defined(__AVX2__)
      __m256i totals[depth / 8] = {};
#pragma GCC unroll 8
      for (int pair = 0; pair < width / 2; ++pair) {
        std::int32_t both = 0;
        std::memcpy(&both, &active[2 * pair], sizeof both);
        const auto* row = reinterpret_cast<const __m256i*>(weights[pair]);
        for (int i = 0; i < depth / 8; ++i) {
          totals[i] =
              _mm256_add_epi32(totals[i], _mm256_madd_epi16(_mm256_set1_epi32(both), row[i]));
        }
      }
      return std::bit_cast<Sums>(totals);
#else
      return portable_sums(active);
#endif
    }
  };

  std::array<Layer, Inputs::rows> rows;
  std::array<Head, Inputs::buckets> heads;
};

/// Evaluates positions one after another. It updates its accumulator by the cells that differ from
/// the last, so keep one for each thread and network.
class Forecaster {
 public:
  Forecast operator()(const Network& net, const Inputs& inputs) {
    update_accumulator(net, inputs.planes);
    alignas(32) Network::Layer active;
    for (int i = 0; i < Network::width; ++i) {
      const auto sum = static_cast<std::int16_t>(accumulator_[i] + net.rows[inputs.target_row][i] +
                                                 net.rows[inputs.horizon_row][i]);
      active[i] = std::max<std::int16_t>(sum, 0);
    }
    const auto& head = net.heads[inputs.bucket];
    const auto sums = head.sums(active);
    using learning::Floats;
    using Integers = std::int32_t __attribute__((vector_size(32)));
    Floats totals[3] = {};
    for (int at = 0; at < Network::depth; at += 8) {
      constexpr float unit = 1 / (Network::first_scale * Network::second_scale);
      Floats hidden = __builtin_convertvector(load<Integers>(&sums[at]), Floats) * unit +
                      load<Floats>(&head.biases[at]);
      hidden = learning::relu(hidden);
      for (int k = 0; k < 3; ++k) totals[k] += hidden * load<Floats>(&head.outputs[k][at]);
    }
    const auto output = [&](int k) { return head.output_biases[k] + learning::sum_of(totals[k]); };
    return {output(0), output(1), output(2)};
  }

 private:
  template <class Vector>
  static Vector load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
  }

  void update_accumulator(const Network& net, const Inputs::Planes& planes) {
    // Four at a time without a branch; what is written past the count is overwritten or unread.
    std::array<int, Inputs::plane_rows + 4> changes;
    int total = 0;
    for (int plane = 0; plane < Inputs::plane_count; ++plane) {
      std::uint64_t changed = planes[plane] ^ planes_[plane];
      int at = total;
      total += count(changed);
      do {
        for (int i = 0; i < 4; ++i, changed &= changed - 1) {
          changes[at++] = 64 * plane + lowest_index(changed);
        }
      } while (changed != 0);
    }
    planes_ = planes;

    using Shorts = std::uint16_t __attribute__((vector_size(32)));
    constexpr int parts = 8;
    for (int first = 0; first < Network::width; first += 16 * parts) {
      Shorts sums[parts];
      for (int part = 0; part < parts; ++part)
        sums[part] = load<Shorts>(&accumulator_[first + 16 * part]);
      for (int i = 0; i < total; ++i) {
        const auto row = static_cast<unsigned>(changes[i]);
        const auto sign = static_cast<std::uint16_t>((planes[row / 64] >> row % 64 & 1) * 2 - 1);
        for (int part = 0; part < parts; ++part) {
          sums[part] += load<Shorts>(&net.rows[row][first + 16 * part]) * sign;
        }
      }
      for (int part = 0; part < parts; ++part) {
        std::memcpy(&accumulator_[first + 16 * part], &sums[part], sizeof(Shorts));
      }
    }
  }

  alignas(32) Network::Layer accumulator_{};
  Inputs::Planes planes_{};
};

}  // namespace gamesolve::connect4
