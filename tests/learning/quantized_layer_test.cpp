#include "gamesolve/learning/quantized_layer.hpp"

#include <doctest/doctest.h>

#include "gamesolve/learning/layers.hpp"

namespace gamesolve::learning {
namespace {

TEST_CASE("a quantized layer gives what its bucket does, with and without vector code") {
  constexpr float scale = 64;
  Random random(1);
  Optimizer optimizer;
  Linear<32, 16> linear(optimizer, 3, {Method::sgd, 0});
  linear.randomize(random, 2);
  for (int bucket = 0; bucket < 3; ++bucket) {
    QuantizedLayer<32, 16> layer{};
    layer.quantize(linear, bucket);
    QuantizedLayer<32, 16>::Input input;
    Vector<32> exact;
    for (int i = 0; i < 32; ++i) {
      input[i] = static_cast<std::int16_t>(random.below(200));
      exact[i] = static_cast<float>(input[i]) / scale;
    }
    CHECK(layer.sums(input) == layer.portable_sums(input));
    const auto output = layer(input, scale);
    for (int i = 0; i < 16; ++i)
      CHECK(std::abs(output[i / lanes][i % lanes] - linear(exact, bucket)[i]) < 0.02F);
  }
}

}  // namespace
}  // namespace gamesolve::learning
