#include "gamesolve/games/kalah/network.hpp"

#include <cstring>

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::kalah {
namespace {

SmallRow as_seen(LargeRow row) {
  SmallRow seen;
  for (int pit = 0; pit < max_pits; ++pit) {
    seen = seen + SmallRow::only(pit, std::min(row[pit], seen_counts - 1));
  }
  return seen;
}

}  // namespace

Appraisal::Appraisal(const Network& net, const Variant& variant, SmallRow own, SmallRow other,
                     int stones)
    : net_(&net), stones_(stones) {
  std::array<learning::Shorts, Network::width / 16> sums{};
  for_each_feature(variant, own, other, [&](int feature) {
#pragma GCC unroll 16
    for (std::size_t part = 0; part < sums.size(); ++part) sums[part] += net.rows[feature][part];
  });
#pragma GCC unroll 16
  for (std::size_t part = 0; part < sums.size(); ++part) {
    const learning::Shorts units = Network::Heads::activated(sums[part]);
    std::memcpy(&first_[16 * part], &units, sizeof units);
  }
  asm("" : "+m"(first_));  // units are quicker to load one by one than to take out of registers
  value_ = net.heads[0].value(first_, Network::row_scale, net.biases[Network::stage_of(stones_)]) /
           Network::per_stone;
}

Appraisal::Appraisal(const Network& net, const Variant& variant, LargeRow own, LargeRow other)
    : Appraisal(net, variant, as_seen(own), as_seen(other), (own + other).stones()) {}

Forecast Appraisal::forecast(int target, int solved_stones) const {
  const auto line = static_cast<float>(threshold(target, stones_));
  return net_->heads[0].forecast(
      first_, Network::row_scale,
      Network::Heads::target_inputs(Network::per_stone * value_, Network::per_stone * line),
      net_->biases[Network::stage_of(stones_ - solved_stones)]);
}

GAMESOLVE_EMBEDDED(kalah_weights)

const Network& trained_network() {
  return detail::weights_in<Network>(kalah_weights());
}

}  // namespace gamesolve::kalah
