#include "gamesolve/games/othello/network.hpp"

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::othello {

Appraisal::Appraisal(const Network& net, const Field& field, const Rules::State& state)
    : heads_(&net.heads), scale_(64.0F / static_cast<float>(field.cells)) {
  const Features features(field, state);
  stage_ = features.stage;

  // Whole words are summed too, from which the sum of the low bytes follows.
  using Words = std::uint16_t __attribute__((vector_size(32)));
  Words words{};
  Network::Row high{};
  features.for_each_row([&](std::ptrdiff_t index) {
    const Network::Row row = net.rows[index];
    words += std::bit_cast<Words>(row);
    high += row >> 8;
#if defined(__AVX2__)
    asm("" : "+x"(words), "+x"(high));  // or g++ loads every row first, and spills them
#endif
  });
  words -=
      (std::bit_cast<Words>(high) << 8) + static_cast<std::uint16_t>(features.rows_used() * 128);
  int part = 0;
  for (const Network::Row sums : {std::bit_cast<Network::Row>(words), high}) {
    using Pairs = std::int32_t __attribute__((vector_size(32)));
    const auto pairs = std::bit_cast<Pairs>(sums > 0 ? sums : 0);
    first_[part++] = __builtin_convertvector(pairs & 0xFFFF, Floats) / Network::row_scale;
    first_[part++] = __builtin_convertvector(pairs >> 16, Floats) / Network::row_scale;
  }
  asm("" : "+m"(first_));  // units are quicker to load one by one than to take out of registers
  const float value = heads_->value(first_, heads_->value_units(first_, stage_), stage_);
  value_ = std::clamp(value, -64.0F, 64.0F) * (static_cast<float>(field.cells) / 64);
}

Forecast Appraisal::forecast(float threshold, float value) const {
  const Heads::TargetInputs target = Heads::target_inputs(value * scale_, threshold * scale_);
  return heads_->forecast(heads_->forecast_units(first_, target, stage_), stage_);
}

GAMESOLVE_EMBEDDED(othello_network_bin)

const Network& trained_network() {
  return detail::weights_in<Network>(othello_network_bin());
}

}  // namespace gamesolve::othello
