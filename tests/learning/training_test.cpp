#include <doctest/doctest.h>

#include <bit>

#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::learning {
namespace {

/// A feature for each of three bits and its value. No linear model can learn their parity.
std::array<int, 3> features_of(std::size_t bits) {
  const auto number = static_cast<int>(bits);
  return {number & 1, 2 + (number >> 1 & 1), 4 + (number >> 2 & 1)};
}

int parity_of(std::size_t bits) {
  return std::popcount(bits) % 2;
}

/// The predictions for all eight inputs.
std::vector<float> fit_parity(Update update, std::uint64_t seed) {
  Random random(seed);
  Trainer trainer(4, {.weight_decay = 0});
  Embedding<16> first(trainer.optimizer, 6, update);
  Linear<16, 1> last(trainer.optimizer, 1, update);
  first.randomize(random, 0.5);
  last.randomize(random, 0.5);
  trainer.fit(8, {.epochs = 500}, random, [&](Tape& tape, std::size_t bits) {
    auto& out = tape.linear(last, tape.relu(tape.embed(first, features_of(bits))));
    tape.add_loss(out, 0, huber(out.value[0], static_cast<float>(parity_of(bits)), 1));
  });
  std::vector<float> predictions(8);
  for (int bits = 0; bits < 8; ++bits) predictions[bits] = last(relu(first(features_of(bits))))[0];
  return predictions;
}

TEST_CASE("every method fits parity, and a seed repeats the run") {
  for (const Update update : {Update{Method::adam, 0.02F}, Update{Method::sgd, 0.1F},
                              Update{Method::annealed_sgd, 0.1F}}) {
    const std::vector<float> predictions = fit_parity(update, 1);
    for (int bits = 0; bits < 8; ++bits) {
      CHECK(predictions[bits] == doctest::Approx(parity_of(bits)).epsilon(0.02));
    }
    CHECK((fit_parity(update, 1) == predictions));
    CHECK((fit_parity(update, 2) != predictions));
  }
}

TEST_CASE("a fit shows every sample once in each epoch, at a rate that follows the schedule") {
  Random random(1);
  Trainer trainer;
  std::vector<int> seen(10);
  std::vector<float> scales;
  const auto forward = [&](Tape& tape, std::size_t index) {
    CHECK(seen[index]++ == std::ssize(scales) / 10);
    scales.push_back(trainer.optimizer.rate_scale);
    tape.add_loss(tape.input(Vector<1>{}), 0, {static_cast<float>(index), 0});
  };
  CHECK(trainer.fit(10, {.epochs = 2, .first_scale = 3, .last_scale = 1}, random, forward) == 4.5);
  REQUIRE(scales.size() == 20);
  CHECK(scales[0] == 3);
  CHECK(scales[10] == 2);
  CHECK(trainer.fit(0, {}, random, forward) == 0);
}

TEST_CASE("Adam waits for the end of a batch, and keeps weights within their limit") {
  Trainer trainer(2, {.weight_limit = 0.5F});
  Embedding<1> layer(trainer.optimizer, 1, {Method::adam, 0.1F});
  const auto push_up = [&](Tape& tape) {
    tape.add_loss(tape.embed(layer, std::array{0}), 0, {0, -1});
  };
  trainer.evaluate(10, 10, [&](Tape& tape, std::size_t) { push_up(tape); });
  CHECK(layer.gradient(0)[0] == 0);
  trainer.learn(1, push_up);
  CHECK(layer[0][0] == 0);
  trainer.learn(1, push_up);
  CHECK(layer[0][0] > 0);
  for (int i = 0; i < 100; ++i) trainer.learn(1, push_up);
  CHECK(layer[0][0] == 0.5F);
}

}  // namespace
}  // namespace gamesolve::learning
