#include "gamesolve/games/checkers/network.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/games/checkers/geometry.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::checkers {
namespace {

GAMESOLVE_EMBEDDED(checkers_proof_sizes_bin)

void add_row(ActiveRows& rows, int row) {
  rows.push_back(static_cast<std::int16_t>(row));
}

void add_side(const Board& board, int side, ActiveRows& rows) {
  const SafeSteps safe = safe_steps_of(board);
  const Squares touching = neighbours(board.theirs);
  const Squares near = touching | neighbours(touching);
  for (Squares rest = board.ours; rest != 0; rest &= rest - 1) {
    const int bit = std::countr_zero(rest);
    const auto in = [bit](Squares set) { return static_cast<int>(set >> bit & 1); };
    const int kind =
        ((side * 2 + in(board.kings)) * 2 + in(safe.movers)) * 3 + in(touching) + in(near);
    add_row(rows, Rows::piece + kind * (last_bit + 1) + bit);
  }
  add_row(rows, Rows::mobility + (side * 10 + std::min(step_count(board), 9)) * 8 +
                    std::min(safe.count, 7));
}

template <std::size_t Size>
int dot(const std::array<std::int16_t, Size>& a, const std::array<std::int16_t, Size>& b) {
  int sum = 0;
  for (std::size_t i = 0; i < Size; ++i) sum += a[i] * b[i];
  return sum;
}

/// The ceiling keeps the next layer's sums from overflowing.
Network::Row<Network::width> first_layer(const Network& network, const ActiveRows& rows) {
  // The compiler fits these to whatever vectors the processor has.
  using Part [[gnu::vector_size(32)]] = std::int16_t;
  constexpr std::size_t lanes = sizeof(Part) / sizeof(std::int16_t);
  constexpr std::int16_t ceiling = 8191;
  Part sums[Network::width / lanes] = {};
  for (const int row : rows) {
#pragma GCC unroll 12
    for (std::size_t i = 0; i < std::size(sums); ++i) {
      Part part;
      std::memcpy(&part, &network.first[row][i * lanes], sizeof part);
      sums[i] += part;
    }
  }
  for (Part& sum : sums) sum = sum < 0 ? 0 : sum > ceiling ? ceiling : sum;
  return std::bit_cast<Network::Row<Network::width>>(sums);
}

}  // namespace

ActiveRows rows_of(const Board& board) {
  constexpr Squares even_rows = top_row | top_row << 9 | top_row << 18 | top_row << 27;
  const Board own = seen_by(board, board.turn);
  const Board other = seen_by(board, opponent(board.turn));
  ActiveRows rows;
  add_side(own, 0, rows);
  add_side(other, 1, rows);
  const int ours = std::popcount(board.ours);
  const int theirs = std::popcount(board.theirs);
  add_row(rows, Rows::material + std::clamp(ours + theirs - 6, 0, 12) * 7 +
                    std::clamp(ours - theirs, -3, 3) + 3);
  const int opposition = std::popcount((own.ours | own.theirs) & even_rows) % 2;
  add_row(rows, Rows::tempo + 2 * opposition + int{other.jumpers() != 0});
  return rows;
}

std::array<learning::Forecast, 2> Network::operator()(const Board& board) const {
  const Row<width> features = first_layer(*this, rows_of(board));
  Row<depth> hidden;
  for (int i = 0; i < depth; ++i) {
    const int sum = dot(features, second[i]) / unit + second_biases[i];
    hidden[i] = static_cast<std::int16_t>(std::clamp(sum, 0, 32767));
  }
  const auto output = [&](int i) {
    return static_cast<float>(dot(hidden, outputs[i]) + output_biases[i] * unit) *
           (output_scale / (unit * unit));
  };
  return {{{output(0), output(1), output(2)}, {output(3), output(4), output(5)}}};
}

const Network& trained_network() {
  static const Network& network = detail::weights_in<Network>(checkers_proof_sizes_bin());
  return network;
}

}  // namespace gamesolve::checkers
