#include <doctest/doctest.h>

#include <functional>

#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::learning {
namespace {

/// Uses every operation of the tape, at widths that do and do not fill their registers.
struct Everything {
  explicit Everything(Method method) : update{method, 1} {
    Random random(1);
    for_each_layer([&](auto& layer) { layer.randomize(random, 0.5); });
    dense.randomize(random, 1);
  }

  template <class Visit>
  void for_each_layer(Visit visit) {
    visit(sparse);
    visit(from_dense);
    visit(second);
    visit(biases);
    visit(last);
    visit(skip);
  }

  void forward(Tape& tape) {
    auto& sum = tape.add(tape.embed(sparse, std::array{0, 2, 2}),
                         tape.linear(from_dense, tape.input(dense)));
    auto& first = tape.relu(sum);
    auto& hidden = tape.relu(tape.bias(biases, tape.linear(second, first, 1), 1), 2);
    auto& out = tape.scale(tape.add(tape.linear(last, hidden), tape.linear(skip, first)), 0.25F);
    tape.add_loss(out, 0, huber(out.value[0], 0.5F, 10) * 2);
    tape.add_loss(out, 1, cross_entropy(out.value[1], 0.3F));
    tape.add_loss(out, 2, poisson(out.value[2], 2));
  }

  float loss() {
    Tape tape;
    forward(tape);
    return tape.discard();
  }

  Update update;
  Optimizer optimizer;
  Vector<5> dense;
  Embedding<64> sparse{optimizer, 3, update};
  Linear<5, 64> from_dense{optimizer, 1, update};
  Linear<64, 11> second{optimizer, 2, update};
  Embedding<11> biases{optimizer, 2, update};
  Linear<11, 3> last{optimizer, 1, update};
  Linear<64, 3> skip{optimizer, 1, update};
};

/// `read(layer, row, unit)` for every weight.
template <class Read>
std::vector<float> for_each_weight(Everything& network, Read read) {
  std::vector<float> all;
  network.for_each_layer([&]<int Width>(Matrix<Width>& layer) {
    for (int row = 0; row < layer.rows(); ++row) {
      for (int unit = 0; unit < Width; ++unit) all.push_back(read(layer, row, unit));
    }
  });
  return all;
}

std::vector<float> weights_of(Everything& network) {
  return for_each_weight(network, [](auto& layer, int row, int unit) { return layer[row][unit]; });
}

std::vector<float> backpropagated() {
  Everything network(Method::adam);
  Tape tape;
  network.forward(tape);
  tape.backward();
  return for_each_weight(network,
                         [](auto& layer, int row, int unit) { return layer.gradient(row)[unit]; });
}

TEST_CASE("backpropagation agrees with finite differences") {
  Everything network(Method::adam);
  const auto differences = for_each_weight(network, [&](auto& layer, int row, int unit) {
    constexpr float step = 1.0F / 4096;  // too small to cross the kink of a ReLU
    const float weight = layer[row][unit];
    layer[row][unit] = weight + step;
    const float above = network.loss();
    layer[row][unit] = weight - step;
    const float below = network.loss();
    layer[row][unit] = weight;
    return (above - below) / (2 * step);
  });
  const std::vector<float> gradients = backpropagated();
  int large = 0;
  for (std::size_t i = 0; i < gradients.size(); ++i) {
    CAPTURE(i);
    CHECK(gradients[i] == doctest::Approx(differences[i]).epsilon(0.004));
    large += int{std::abs(gradients[i]) > 0.02F};
  }
  CHECK(large > 200);
}

TEST_CASE("SGD moves each weight against its gradient at once") {
  Everything network(Method::sgd);
  const std::vector<float> before = weights_of(network);
  network.optimizer.rate_scale = 0.5F;
  Tape tape;
  network.forward(tape);
  tape.backward();
  const std::vector<float> after = weights_of(network);
  const std::vector<float> gradients = backpropagated();
  for (std::size_t i = 0; i < gradients.size(); ++i) {
    CHECK(after[i] == doctest::Approx(before[i] - 0.5F * gradients[i]).epsilon(1e-4));
  }
}

TEST_CASE("each loss has the gradient of its value, where it is clipped too") {
  const std::vector<std::function<Loss(float)>> losses = {
      [](float x) { return huber(x, 0.5F, 1.5F); }, [](float x) { return cross_entropy(x, 0.2F); },
      [](float x) { return poisson(x, 1, 8); }};
  for (const auto& loss : losses) {
    for (const float x : {-200.0F, -3.0F, -0.5F, 0.0F, 1.0F, 4.0F, 200.0F}) {
      CAPTURE(x);
      const float difference = (loss(x + 0.0625F).value - loss(x - 0.0625F).value) * 8;
      CHECK(loss(x).gradient == doctest::Approx(difference).epsilon(0.002));
    }
  }
}

}  // namespace
}  // namespace gamesolve::learning
