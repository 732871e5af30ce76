#include "gamesolve/games/chess/mate_cost.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::chess {

namespace {

GAMESOLVE_EMBEDDED(mate_costs_bin)

/// Roughly 2 to the power of a fixed-point number, by writing it into a float's exponent.
float power_of_two(int exponent) {
  constexpr int one = CostModel::unit * CostModel::unit;
  return std::bit_cast<float>((std::clamp(exponent, -20 * one, 60 * one) + 127 * one) *
                              ((1 << 23) / one));
}

CostModel::Row hidden_layer(const CostModel::Network& network, const Features& features) {
  // The compiler fits these to whatever vectors the processor has; plain loops it leaves scalar.
  using Half [[gnu::vector_size(sizeof(CostModel::Row) / 2)]] = std::int16_t;
  struct Halves {
    Half low, high;
  };
  Halves sum{};
#pragma GCC unroll 36
  for (const std::size_t feature : features) {
    Half low;
    Half high;
    std::memcpy(&low, network.rows[feature].data(), sizeof low);
    std::memcpy(&high, network.rows[feature].data() + CostModel::width / 2, sizeof high);
    sum = {sum.low + low, sum.high + high};
  }
  return std::bit_cast<CostModel::Row>(Halves{sum.low & (sum.low > 0), sum.high & (sum.high > 0)});
}

int dot(const CostModel::Row& a, const CostModel::Row& b) {
  int sum = 0;
  for (int i = 0; i < CostModel::width; ++i) sum += a[i] * b[i];
  return sum;
}

}  // namespace

ProofCost CostModel::cost(const Board& board, Score target) const {
  const bool attacks = target > 0;
  const int horizon = horizon_of(moves_to_mate(target));
  const Network& network = networks[attacks ? 1 : 0];
  const Row hidden = hidden_layer(network, features_of(board, attacks, horizon));
  const float mate = power_of_two(dot(hidden, network.outputs[horizon][0]));
  const float escape = power_of_two(dot(hidden, network.outputs[horizon][1]));
  // Leaning the attacker's way where he is to move shortens searches by about a tenth.
  return attacks ? ProofCost{0.6F * mate, 1.5F * escape} : ProofCost{escape, mate};
}

const CostModel& built_in_costs() {
  return detail::weights_in<CostModel>(mate_costs_bin());
}

}  // namespace gamesolve::chess
