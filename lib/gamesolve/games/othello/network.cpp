#include "gamesolve/games/othello/network.hpp"

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::othello {

Appraisal::Appraisal(const Network& net, const Field& field, const Rules::State& state)
    : scale_(64.0F / static_cast<float>(field.cells)) {
  const Features features(field, state);
  heads_ = &net.heads[Network::bucket_of(features.stage)];
  biases_ = &net.biases[features.stage];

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
  first_ = std::bit_cast<Network::Heads::First>(
      std::array{Network::Heads::activated(std::bit_cast<Network::Row>(words)),
                 Network::Heads::activated(high)});
  asm("" : "+m"(first_));  // units are quicker to load one by one than to take out of registers
  value_ = std::clamp(heads_->value(first_, Network::row_scale, *biases_), -64.0F, 64.0F) *
           (static_cast<float>(field.cells) / 64);
}

Forecast Appraisal::forecast(float threshold, float value) const {
  return heads_->forecast(first_, Network::row_scale,
                          Network::Heads::target_inputs(value * scale_, threshold * scale_),
                          *biases_);
}

GAMESOLVE_EMBEDDED(othello_network_bin)

const Network& trained_network() {
  return detail::weights_in<Network>(othello_network_bin());
}

}  // namespace gamesolve::othello
