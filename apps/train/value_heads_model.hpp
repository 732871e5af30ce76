#pragma once

#include <span>

#include "gamesolve/learning/proof_costs.hpp"
#include "gamesolve/learning/value_heads.hpp"

namespace gamesolve::training {

/// What ValueHeads should say of a position.
struct HeadTargets {
  float threshold;
  float value;
  learning::Label label;
};

/// learning::ValueHeads in floating point: one for each bucket, with biases for each stage.
template <int Width>
class ValueHeadsModel {
 public:
  using Heads = learning::ValueHeads<Width>;

  /// `likely_work(stage)` is where the forecasts of work begin.
  ValueHeadsModel(learning::Optimizer& optimizer, int buckets, int stages, Random& random,
                  auto likely_work)
      : to_value_units_(optimizer, buckets, adam),
        value_unit_biases_(optimizer, stages, adam),
        units_to_value_(optimizer, buckets, adam),
        value_biases_(optimizer, stages, adam),
        to_forecast_units_(optimizer, buckets, adam),
        from_target_(optimizer, buckets, adam),
        forecast_unit_biases_(optimizer, stages, adam),
        units_to_forecast_(optimizer, buckets, adam),
        forecast_biases_(optimizer, stages, adam) {
    // Buckets that begin alike ask the same of the first layer, which they share.
    const auto begin = [&](auto& layer, double radius) {
      const int outputs = layer.rows() / buckets;
      layer.randomize(random, radius);
      for (int row = outputs; row < layer.rows(); ++row) layer[row] = layer[row % outputs];
    };
    begin(to_value_units_, 1.1 / std::sqrt(Width));
    begin(to_forecast_units_, 1.1 / std::sqrt(Width));
    begin(units_to_value_, 0.3);
    begin(from_target_, 0.7);
    begin(units_to_forecast_, 0.3);
    for (int bucket = 0; bucket < buckets; ++bucket) units_to_value_[bucket][hidden - 1] = 1;
    value_unit_biases_.randomize(random, 0, 0.2);
    forecast_unit_biases_.randomize(random, 0, 0.3);
    for (int stage = 0; stage < stages; ++stage) {
      forecast_biases_[stage][1] = forecast_biases_[stage][2] =
          likely_work(stage) / Heads::forecast_unit;
    }
  }

  /// Adds the losses of both heads.
  void forward(learning::Tape& tape, learning::Tensor<Width>& first, const HeadTargets& wanted,
               int bucket, int value_stage, int forecast_stage) {
    auto& value_sums =
        tape.bias(value_unit_biases_, tape.linear(to_value_units_, first, bucket), value_stage);
    auto& sum = tape.linear(units_to_value_, tape.relu(value_sums, Heads::linear_units), bucket);
    auto& value = tape.scale(tape.bias(value_biases_, sum, value_stage), Heads::value_unit);
    tape.add_loss(value, 0, learning::huber(value.value[0], wanted.value, 12) * value_weight);

    // The forecast's loss does not flow back through the value.
    const auto inputs = Heads::target_inputs(value.value[0], wanted.threshold);
    learning::Vector<3> target;
    for (int i = 0; i < 3; ++i) target[i] = inputs[i];
    auto& sums = tape.add(tape.linear(to_forecast_units_, first, bucket),
                          tape.linear(from_target_, tape.input(target), bucket));
    auto& units = tape.relu(tape.bias(forecast_unit_biases_, sums, forecast_stage));
    auto& forecast =
        tape.bias(forecast_biases_, tape.linear(units_to_forecast_, units, bucket), forecast_stage);
    wanted.label.add_loss(tape, forecast, Heads::forecast_unit, 0.5F);
  }

  void quantize(std::span<Heads> buckets, std::span<learning::HeadBiases> stages) const {
    for (int bucket = 0; bucket < std::ssize(buckets); ++bucket) {
      Heads& heads = buckets[bucket];
      heads.to_value_units.quantize(to_value_units_, bucket);
      heads.to_forecast_units.quantize(to_forecast_units_, bucket);
      heads.units_to_value = units_to_value_.weights(0, bucket).parts;
      for (int i = 0; i < 3; ++i) {
        heads.from_target[i] = from_target_.weights_from(i, bucket).parts;
        heads.units_to_forecast[i] = units_to_forecast_.weights(i, bucket).parts;
      }
    }
    for (int stage = 0; stage < std::ssize(stages); ++stage) {
      const learning::Vector<3>& forecast = forecast_biases_[stage];
      stages[stage] = {
          value_unit_biases_[stage].parts, forecast_unit_biases_[stage].parts,
          learning::Floats{forecast[0], forecast[1], forecast[2], value_biases_[stage][0]}};
    }
  }

 private:
  static constexpr int hidden = learning::head_units;
  static constexpr float value_weight = 1.0F / 128;
  static constexpr learning::Update adam{learning::Method::adam, 1.5e-3F};

  learning::Linear<Width, hidden> to_value_units_;
  learning::Embedding<hidden> value_unit_biases_;
  learning::Linear<hidden, 1> units_to_value_;
  learning::Embedding<1> value_biases_;

  learning::Linear<Width, hidden> to_forecast_units_;
  learning::Linear<3, hidden> from_target_;
  learning::Embedding<hidden> forecast_unit_biases_;
  learning::Linear<hidden, 3> units_to_forecast_;
  learning::Embedding<3> forecast_biases_;
};

}  // namespace gamesolve::training
