#include "gamesolve/learning/sparse_network.hpp"

#include <algorithm>
#include <cmath>

#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::learning {

struct SparseNetwork::Model {
  using Hidden = Tensor<hidden_units>;

  Model(int features, int outputs)
      : first(trainer.optimizer, features, {Method::sgd, 1}),
        last(trainer.optimizer, outputs, {Method::sgd, 1}),
        biases(trainer.optimizer, outputs, {Method::sgd, 1}) {}

  Hidden& hidden(Tape& tape, Features features) { return tape.relu(tape.embed(first, features)); }
  Tensor<1>& output(Tape& tape, Hidden& units, int index) {
    return tape.bias(biases, tape.linear(last, units, index), index);
  }

  template <class Visit>
  void for_each_weight(Visit visit) {
    for (Matrix<hidden_units>* layer : std::array<Matrix<hidden_units>*, 2>{&first, &last}) {
      for (int row = 0; row < layer->rows(); ++row) {
        for (int unit = 0; unit < hidden_units; ++unit) visit((*layer)[row][unit]);
      }
    }
    for (int row = 0; row < biases.rows(); ++row) visit(biases[row][0]);
  }

  Trainer trainer;
  Embedding<hidden_units> first;
  Linear<hidden_units, 1> last;  ///< a bucket for each output
  Embedding<1> biases;
  std::vector<Tensor<1>*> logits;  ///< kept to spare learn_choice() an allocation
};

SparseNetwork::SparseNetwork(int features, int outputs, std::uint64_t seed)
    : model_(std::make_unique<Model>(features, outputs)) {
  Random random(seed);
  model_->first.randomize(random, 0.1);
}

SparseNetwork::SparseNetwork(SparseNetwork&&) noexcept = default;
SparseNetwork& SparseNetwork::operator=(SparseNetwork&&) noexcept = default;
SparseNetwork::~SparseNetwork() = default;

float SparseNetwork::predict(Features features, int output) const {
  float value = 0;
  predict(features, {&output, 1}, {&value, 1});
  return value;
}

void SparseNetwork::predict(Features features, std::span<const int> outputs,
                            std::span<float> values) const {
  const Vector<hidden_units> hidden = relu(model_->first(features));
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    values[i] = model_->last(hidden, outputs[i])[0] + model_->biases[outputs[i]][0];
  }
}

float SparseNetwork::learn_value(Features features, int output, float target, float learning_rate) {
  return model_->trainer.learn(learning_rate, [&](Tape& tape) {
    Tensor<1>& prediction = model_->output(tape, model_->hidden(tape, features), output);
    tape.add_loss(prediction, 0, huber(prediction.value[0], target, 1));
  });
}

float SparseNetwork::learn_choice(Features features, std::span<const int> outputs, int chosen,
                                  float learning_rate) {
  return model_->trainer.learn(learning_rate, [&](Tape& tape) {
    Model::Hidden& hidden = model_->hidden(tape, features);
    std::vector<Tensor<1>*>& logits = model_->logits;
    logits.clear();
    for (const int output : outputs) logits.push_back(&model_->output(tape, hidden, output));
    float top = logits[chosen]->value[0];
    for (const Tensor<1>* logit : logits) top = std::max(top, logit->value[0]);
    float total = 0;
    for (const Tensor<1>* logit : logits) total += std::exp(logit->value[0] - top);
    for (Tensor<1>* logit : logits) {
      tape.add_loss(*logit, 0, {0, std::exp(logit->value[0] - top) / total});
    }
    tape.add_loss(*logits[chosen], 0, {std::log(total) + top - logits[chosen]->value[0], -1});
  });
}

std::vector<float> SparseNetwork::weights() const {
  std::vector<float> all;
  model_->for_each_weight([&](float weight) { all.push_back(weight); });
  return all;
}

bool SparseNetwork::set_weights(std::span<const float> weights) {
  std::size_t count = 0;
  model_->for_each_weight([&](float) { ++count; });
  const auto finite = [](float weight) { return std::isfinite(weight); };
  if (weights.size() != count || !std::ranges::all_of(weights, finite)) return false;
  model_->for_each_weight([next = weights.begin()](float& weight) mutable { weight = *next++; });
  return true;
}

}  // namespace gamesolve::learning
