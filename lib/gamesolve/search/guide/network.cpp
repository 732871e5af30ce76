#include "gamesolve/search/guide/network.hpp"

#include <utility>

namespace gamesolve::detail::guide {
namespace {

// Unsigned, so that a sum may wrap around on its way and still come out right.
using Lanes = std::uint16_t __attribute__((vector_size(32), may_alias));
constexpr int parts = sizeof(Units) / sizeof(Lanes);

const Lanes* lanes_of(const Units& units) {
  return reinterpret_cast<const Lanes*>(units.data());
}

}  // namespace

void Reader::use(const std::shared_ptr<const Network>& network) {
  if (network == network_) return;
  network_ = network;
  for (int side = 0; network_ && side < 2; ++side) {
    last_[side].hidden = network_->sides[side][network_->features.count()];
    last_[side].bits.assign(network_->features.width(), 0);
  }
}

template <int Outputs>
[[gnu::always_inline]] inline std::array<float, Outputs> Reader::run(const Word* input) {
  const Features& features = network_->features;
  const int width = features.width();
  const int side = side_of(Input(input, width));
  const Units* rows = network_->sides[side].data();
  Memory& last = last_[side];

  Lanes sums[parts];
#pragma GCC unroll 16
  for (int i = 0; i < parts; ++i) sums[i] = lanes_of(last.hidden)[i];
  for (const int word : features.words()) {
    const Word bits = features.bits_on(input, word);
    for (Word left = bits ^ std::exchange(last.bits[word], bits); left != 0; left &= left - 1) {
      const Lanes* row = lanes_of(rows[features.feature(word, left)]);
      const auto sign = static_cast<std::uint16_t>((bits >> std::countr_zero(left) & 1) * 2 - 1);
#pragma GCC unroll 16
      for (int i = 0; i < parts; ++i) sums[i] += row[i] * sign;
    }
  }
#pragma GCC unroll 16
  for (int i = 0; i < parts; ++i) reinterpret_cast<Lanes*>(last.hidden.data())[i] = sums[i];

  const Units* heads = rows + features.count() + 1;
  std::array<std::uint32_t, Outputs> totals{};
  for (int i = 0; i < hidden_units; ++i) {
    const std::int16_t active = std::max<std::int16_t>(last.hidden[i], 0);
    for (int output = 0; output < Outputs; ++output) totals[output] += active * heads[output][i];
  }
  std::array<float, Outputs> values;
  for (int output = 0; output < Outputs; ++output) {
    values[output] = static_cast<float>(static_cast<std::int32_t>(totals[output])) *
                         (1 / (Network::unit * Network::output_unit)) +
                     static_cast<float>(heads[outputs][output]) * (1 / Network::unit);
  }
  return values;
}

learning::Forecast Reader::forecast(const Word* input) {
  const auto values = run<outputs>(input);
  return {values[0], values[1], values[2]};
}

float Reader::value(const Word* input) {
  return run<1>(input)[0];
}

int Reader::priority(const Word* input, bool same_side) {
  const learning::Forecast own = forecast(input);
  return static_cast<int>(-1024 * (same_side ? own : own.reversed()).cost(1));
}

}  // namespace gamesolve::detail::guide
