#include "gamesolve/search/guide/student.hpp"

#include <algorithm>

#include "gamesolve/core/fixed_list.hpp"

namespace gamesolve::detail::guide {
namespace {

/// Biases are stored as small as the weights, so that one learning rate serves all.
constexpr float bias_gain = 8;

}  // namespace

Student::Side::Side(int rows, float learning_rate)
    : optimizer({.weight_limit = 7.5F}),
      weights(optimizer, rows, {learning::Method::adam, learning_rate}) {}

Student::Student(const Network& first, Gradient gradient, const Schedule& schedule)
    : features_(first.features),
      scale_(first.scale),
      samples_(first.samples),
      gradient_(gradient),
      schedule_(schedule),
      sides_{Side(first.rows(), schedule.learning_rate),
             Side(first.rows(), schedule.learning_rate)} {
  // A target that has not been met must make no difference.
  const int targets = std::popcount(features_.parts().back().mask);
  for (int side = 0; side < 2; ++side) {
    auto& weights = sides_[side].weights;
    for (int row = 0; row < weights.rows(); ++row) {
      if (!first.sides[side].empty()) {
        for (int i = 0; i < hidden_units; ++i)
          weights[row][i] = static_cast<float>(first.sides[side][row][i]) / unit_of(row);
      } else if (row >= targets && row + 1 < weights.rows()) {
        weights[row].randomize(random_, row > features_.count() ? 0.1 : 0.2);
      }
    }
  }
}

float Student::unit_of(int row) const {
  const int head = row - features_.count() - 1;
  return head < 0         ? Network::unit
         : head < outputs ? Network::output_unit
                          : Network::unit * bias_gain;
}

void Student::learn(Input input, const Outputs& label) {
  const std::size_t width = input.size();
  const std::size_t capacity = schedule_.buffer;
  if (labels_.size() < capacity) {
    labels_.emplace_back();
    inputs_.resize(labels_.size() * width);
  }
  const std::size_t place = added_++ % capacity;
  labels_[place] = label;
  std::ranges::copy(input, &inputs_[place * width]);
  ++samples_;
  const std::size_t chosen = random_.below(static_cast<int>(labels_.size()));
  train_on(Input(inputs_).subspan(chosen * width, width), labels_[chosen]);
}

void Student::train_on(Input input, const Outputs& label) {
  Side& side = sides_[side_of(input)];
  auto& weights = side.weights;
  const int biases = features_.count();
  FixedList<int, Features::most + 1> active;
  active.push_back(biases);
  for (const int word : features_.words()) {
    for (Word bits = features_.bits_on(input.data(), word); bits != 0; bits &= bits - 1)
      active.push_back(features_.feature(word, bits));
  }

  Row hidden;
  for (const int row : active) hidden.add(weights[row]);
  hidden = relu(hidden);
  const int heads = biases + 1;
  Outputs predicted;
  for (int i = 0; i < outputs; ++i)
    predicted[i] = hidden.dot(weights[heads + i]) + bias_gain * weights[heads + outputs][i];

  const Outputs gradient = gradient_(predicted, label);
  Row back;
  Row by_bias;
  for (int i = 0; i < outputs; ++i) {
    by_bias[i] = gradient[i];
    back.add(weights[heads + i], gradient[i]);
    weights.add_gradient(heads + i, hidden, gradient[i]);
  }
  weights.add_gradient(heads + outputs, by_bias);
  for (int i = 0; i < Row::part_count; ++i)
    back.parts[i] = learning::where_positive(hidden.parts[i], back.parts[i]);
  for (const int row : active) weights.add_gradient(row, back);

  if (++side.batched < schedule_.batch) return;
  side.batched = 0;
  side.optimizer.rate_scale = 1 / std::sqrt(1 + static_cast<float>(samples_) / schedule_.annealing);
  side.optimizer.step();
}

const std::shared_ptr<const Network>& Student::recent() {
  const std::uint64_t lag = 8 * static_cast<std::uint64_t>(schedule_.batch);
  return network_ && samples_ < network_->samples + lag ? network_ : network();
}

const std::shared_ptr<const Network>& Student::network() {
  if (network_ && network_->samples == samples_) return network_;
  auto network = std::make_shared<Network>(Network{features_, scale_, samples_});
  for (int side = 0; side < 2; ++side) {
    const auto& weights = sides_[side].weights;
    network->sides[side].resize(weights.rows());
    for (int row = 0; row < weights.rows(); ++row) {
      const float unit = unit_of(row);
      for (int i = 0; i < hidden_units; ++i)
        network->sides[side][row][i] = static_cast<std::int16_t>(weights[row][i] * unit);
    }
  }
  return network_ = std::move(network);
}

}  // namespace gamesolve::detail::guide
