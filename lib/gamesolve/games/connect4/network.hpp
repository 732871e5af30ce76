#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "gamesolve/games/connect4/inputs.hpp"
#include "gamesolve/learning/forecast.hpp"
#include "gamesolve/learning/quantized_layer.hpp"

// A small neural network that predicts the result and the size of a search, on any board. It
// only orders moves. apps/train/connect4 makes its weights.
namespace gamesolve::connect4 {

using learning::Forecast;

/// A bonus for a move, in bits of work. A side that keeps to the centre and to the even rows meets
/// more transpositions, which a forecast of one position cannot see.
template <class Shape>
float habit(const Board<Shape>& board, const Stones<typename Shape::Bits>& state, int column) {
  const bool even =
      (board.playable(state.filled) & board.column(column) & board.layout.top_parity) != 0;
  return (even ? 0.2F : 0) - 0.15F * static_cast<float>(std::abs(2 * column + 1 - board.columns()));
}

/// The highest score in `range` that `forecast(target)` finds likelier than not to be reached.
Score likely_score(Bounds range, auto forecast) {
  while (!range.exact()) {
    const Score middle = range.lower + (range.upper - range.lower + 1) / 2;
    if (forecast(middle).log_odds > 0) {
      range.lower = middle;
    } else {
      range.upper = middle - 1;
    }
  }
  return range.lower;
}

/// Two hidden layers of ReLUs. As in NNUE, the first is quantized, so that its accumulator can be
/// updated from one position to the next without drift. This is the layout of
/// data/connect4_order.bin.
struct alignas(64) Network {
  static constexpr std::string_view format = "connect4 order 2";
  static constexpr int width = 256;
  static constexpr int depth = 32;
  static constexpr float first_scale = 256;
  using Second = learning::QuantizedLayer<width, depth>;
  using Layer = Second::Input;

  struct alignas(64) Head {
    Second second;
    std::array<float, depth> biases;
    std::array<std::array<float, depth>, 3> outputs;
    std::array<float, 3> output_biases;
  };

  std::array<Layer, InputRows::total> rows;
  std::array<Head, InputRows::buckets> heads;
};

/// Evaluates positions one after another. It updates its accumulator by the cells that differ from
/// the last, so keep one for each thread and network.
template <class Bits>
class Forecaster {
 public:
  template <class Shape>
  Forecast operator()(const Network& net, const Board<Shape>& board, const Stones<Bits>& state,
                      Score target) {
    const Inputs<Bits> inputs(board, state, target);
    if (board.layout.size != size_) begin(net, board.layout.size, inputs);
    alignas(32) Network::Layer active;
    update_accumulator(net, inputs, active);
    const auto& head = net.heads[inputs.bucket];
    const auto sums = head.second(active, Network::first_scale);
    using learning::Floats;
    Floats totals[3] = {};
    for (int at = 0; at < Network::depth; at += 8) {
      const Floats hidden = learning::relu(sums[at / 8] + load<Floats>(&head.biases[at]));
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

  [[gnu::noinline]] void begin(const Network& net, Size size, const Inputs<Bits>& inputs) {
    size_ = size;
    frame_ = Frame(size);
    last_ = inputs;
    accumulator_ = {};
    inputs.each_row(frame_, [&](int row) {
      for (int i = 0; i < Network::width; ++i) accumulator_[i] += net.rows[row][i];
    });
  }

  void update_accumulator(const Network& net, const Inputs<Bits>& inputs, Network::Layer& active) {
    // Listed without a branch for each; what is written past the count is overwritten or unread.
    // An entry is twice the row, and one more if the row is to be added.
    std::array<unsigned, InputRows::plane_count * 8 * sizeof(Bits) + 2 * InputRows::tally_count>
        changes;
    int total = 0;
    for (int plane = 0; plane < InputRows::plane_count; ++plane) {
      Bits changed = inputs.planes[plane] ^ last_.planes[plane];
      int at = total;
      total += count(changed);
      do {
        for (int i = 0; i < 4; ++i, changed &= changed - 1) {
          const int row = plane * Frame::places + frame_.place_of(lowest_index(changed));
          changes[at++] = 2 * row + int{(inputs.planes[plane] & lowest(changed)) != 0};
        }
      } while (changed != 0);
    }
    for (int i = 0; i < InputRows::tally_count; ++i) {
      changes[total] = 2 * last_.tally_rows[i];
      changes[total + 1] = 2 * inputs.tally_rows[i] + 1;
      total += 2 * int{last_.tally_rows[i] != inputs.tally_rows[i]};
    }
    last_ = inputs;

    using Shorts = std::uint16_t __attribute__((vector_size(32)));
    using SignedShorts = std::int16_t __attribute__((vector_size(32)));
    constexpr int parts = 8;
    for (int first = 0; first < Network::width; first += 16 * parts) {
      Shorts sums[parts];
      for (int part = 0; part < parts; ++part)
        sums[part] = load<Shorts>(&accumulator_[first + 16 * part]);
      for (int i = 0; i < total; ++i) {
        const auto sign = static_cast<std::uint16_t>(changes[i] % 2 * 2 - 1);
        for (int part = 0; part < parts; ++part) {
          sums[part] += load<Shorts>(&net.rows[changes[i] / 2][first + 16 * part]) * sign;
        }
      }
      for (int part = 0; part < parts; ++part) {
        const auto sum = std::bit_cast<SignedShorts>(sums[part]);
        const SignedShorts positive = sum > 0 ? sum : 0;
        std::memcpy(&accumulator_[first + 16 * part], &sum, sizeof sum);
        std::memcpy(&active[first + 16 * part], &positive, sizeof positive);
      }
    }
  }

  alignas(32) std::array<std::uint16_t, Network::width> accumulator_{};
  Inputs<Bits> last_;
  Size size_{};
  Frame frame_;
};

}  // namespace gamesolve::connect4
