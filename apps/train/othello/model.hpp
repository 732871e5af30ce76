#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "gamesolve/games/othello/network.hpp"
#include "gamesolve/learning/proof_costs.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::othello {

/// In discs of an 8x8 board.
struct Sample {
  Features features;
  float threshold;
  float value;
  learning::Label label;
};

/// For each row, the first that must equal it because a shape is its own mirror image.
inline std::vector<int> mirror_twins() {
  std::vector<int> twins(Features::rows);
  for (int index = 0; index < Features::rows; ++index) twins[index] = index;
  for (int at = 0; at < pattern_count; ++at) {
    if (patterns[at].symmetry != 0) continue;
    const Shape& shape = shapes[patterns[at].shape];
    const int offset = shape_offsets[patterns[at].shape];
    for (int symmetry = 1; symmetry < 8; ++symmetry) {
      if (shape.squares(symmetry) != shape.squares(0)) continue;
      for (int reading = 0; reading < shape.readings(); ++reading) {
        Board image{0, 0};
        for (int place = 0, rest = reading; rest != 0; ++place, rest /= 3) {
          if (rest % 3 == 1) image.mine |= only(shape.square(place, symmetry));
          if (rest % 3 == 2) image.theirs |= only(shape.square(place, symmetry));
        }
        int& twin = twins[offset + reading];
        twin = std::min(twin, offset + read_patterns(image).of[at]);
      }
    }
  }
  return twins;
}

/// The network in floating point.
class Model {
 public:
  learning::Trainer trainer{512, {.weight_limit = 16, .warmup_steps = 300}};

  explicit Model(Random& random) {
    for (int row = Features::by_stage; row < Features::rows; ++row) {
      const bool is_bias = row < Features::by_mobility;
      first_[row].randomize(random, is_bias ? 0 : 0.05, is_bias ? 0.5 : 0);
    }
    to_value_units_.randomize(random, 0.3);
    value_unit_biases_.randomize(random, 0, 0.2);
    first_to_value_.randomize(random, 0.2);
    units_to_value_.randomize(random, 0.3);
    to_forecast_units_.randomize(random, 0.2);
    from_target_.randomize(random, 0.7);
    forecast_unit_biases_.randomize(random, 0, 0.3);
    units_to_forecast_.randomize(random, 0.3);
    for (int stage = 0; stage < stages; ++stage) {
      const float work = std::min(1.3F * static_cast<float>(stage % 64) - 6, 40.0F);
      forecast_biases_[stage][1] = forecast_biases_[stage][2] = work / Heads::forecast_unit;
    }
  }

  void forward(learning::Tape& tape, const Sample& sample) {
    FixedList<int, Features::most_rows_used> rows;
    sample.features.for_each_row([&](std::ptrdiff_t row) { rows.push_back(twins_[row]); });
    const int stage = sample.features.stage;
    auto& first = tape.relu(tape.embed(first_, rows));

    auto& value_units =
        tape.relu(tape.bias(value_unit_biases_, tape.linear(to_value_units_, first), stage));
    auto& sum =
        tape.add(tape.linear(first_to_value_, first), tape.linear(units_to_value_, value_units));
    auto& value = tape.scale(tape.bias(value_biases_, sum, stage), Heads::value_unit);
    tape.add_loss(value, 0, learning::huber(value.value[0], sample.value, 12) * value_weight);

    // The forecast's loss does not flow back through the value.
    const Heads::TargetInputs inputs = Heads::target_inputs(value.value[0], sample.threshold);
    learning::Vector<3> target;
    for (int i = 0; i < 3; ++i) target[i] = inputs[i];
    auto& sums = tape.add(tape.linear(to_forecast_units_, first),
                          tape.linear(from_target_, tape.input(target)));
    auto& units = tape.relu(tape.bias(forecast_unit_biases_, sums, stage));
    auto& forecast = tape.bias(forecast_biases_, tape.linear(units_to_forecast_, units), stage);
    sample.label.add_loss(tape, forecast, Heads::forecast_unit, 0.5F);
  }

  void quantize(Network& net) const {
    copy_to(net.heads);
    const auto biased = [](float unit) {
      return static_cast<int>(std::min(std::max(unit * Network::row_scale + 128.5F, 0.0F), 255.0F));
    };
    for (int row = 0; row < Features::rows; ++row) {
      const learning::Vector<width>& units = first_[twins_[row]];
      std::array<std::int16_t, width / 2> words;
      for (int i = 0; i < width / 2; ++i) {
        const int low = i / 2 + i % 2 * 8;
        words[i] =
            static_cast<std::int16_t>((biased(units[16 + low]) - 128) * 256 + biased(units[low]));
      }
      net.rows[row] = std::bit_cast<Network::Row>(words);
    }
  }

 private:
  static constexpr int width = Heads::width;
  static constexpr int hidden = Heads::hidden;
  static constexpr int stages = Features::stages;
  static constexpr float value_weight = 1.0F / 128;
  static constexpr learning::Update sparse{learning::Method::annealed_sgd, 0.045F};
  static constexpr learning::Update adam{learning::Method::adam, 1.5e-3F};

  void copy_to(Heads& heads) const {
    for (int unit = 0; unit < width; ++unit) {
      heads.to_value_units[unit] = to_value_units_.weights_from(unit).parts;
      heads.to_forecast_units[unit] = to_forecast_units_.weights_from(unit).parts;
    }
    heads.first_to_value = first_to_value_.weights(0).parts;
    heads.units_to_value = units_to_value_.weights(0).parts;
    for (int i = 0; i < 3; ++i) {
      heads.from_target[i] = from_target_.weights_from(i).parts;
      heads.units_to_forecast[i] = units_to_forecast_.weights(i).parts;
    }
    for (int stage = 0; stage < stages; ++stage) {
      const learning::Vector<3>& forecast = forecast_biases_[stage];
      heads.stages[stage] = {
          value_unit_biases_[stage].parts, forecast_unit_biases_[stage].parts,
          Floats{forecast[0], forecast[1], forecast[2], value_biases_[stage][0]}};
    }
  }

  std::vector<int> twins_ = mirror_twins();
  learning::Embedding<width> first_{trainer.optimizer, Features::rows, sparse};

  learning::Linear<width, hidden> to_value_units_{trainer.optimizer, 1, adam};
  learning::Embedding<hidden> value_unit_biases_{trainer.optimizer, stages, adam};
  learning::Linear<width, 1> first_to_value_{trainer.optimizer, 1, adam};
  learning::Linear<hidden, 1> units_to_value_{trainer.optimizer, 1, adam};
  learning::Embedding<1> value_biases_{trainer.optimizer, stages, adam};

  learning::Linear<width, hidden> to_forecast_units_{trainer.optimizer, 1, adam};
  learning::Linear<3, hidden> from_target_{trainer.optimizer, 1, adam};
  learning::Embedding<hidden> forecast_unit_biases_{trainer.optimizer, stages, adam};
  learning::Linear<hidden, 3> units_to_forecast_{trainer.optimizer, 1, adam};
  learning::Embedding<3> forecast_biases_{trainer.optimizer, stages, adam};
};

}  // namespace gamesolve::othello
