#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "../adam.hpp"
#include "teacher.hpp"

namespace gamesolve::othello {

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

/// The network in floating point. The heads are fitted by Adam. A lesson touches few rows, so they
/// are moved at once, each by less the more often it has been met.
class Learner {
 public:
  explicit Learner(Random& random) {
    const auto fill = [&](auto& units, double size, double middle = 0) {
      for (Floats& part : units) {
        for (int i = 0; i < games::lanes; ++i) {
          part[i] = static_cast<float>(middle + (2 * random.fraction() - 1) * size);
        }
      }
    };
    Heads& heads = adam_.weights();
    for (int row = Features::by_stage; row < Features::by_mobility; ++row)
      fill(rows_[row].units, 0, 0.5);
    for (int row = Features::by_mobility; row < Features::rows; ++row) fill(rows_[row].units, 0.05);
    for (auto& units : heads.to_value_units) fill(units, 0.3);
    for (auto& units : heads.to_forecast_units) fill(units, 0.2);
    for (auto& units : heads.from_question) fill(units, 0.7);
    for (auto& units : heads.units_to_forecast) fill(units, 0.3);
    fill(heads.first_to_value, 0.2);
    fill(heads.units_to_value, 0.3);
    for (int stage = 0; stage < Features::stages; ++stage) {
      fill(heads.stages[stage].value_units, 0, 0.2);
      fill(heads.stages[stage].forecast_units, 0, 0.3);
      const float work = std::min(1.3F * static_cast<float>(stage % 64) - 6, 40.0F);
      heads.stages[stage].outputs[1] = heads.stages[stage].outputs[2] = work / Heads::forecast_unit;
    }
  }

  /// `pace` falls from 1 to 0 over the training.
  void learn(std::span<const Lesson> lessons, float pace) {
    constexpr std::size_t batch = 512;
    // One lesson ahead, so that its rows arrive from memory in time.
    std::array<RowList, 2> lists;
    for (std::size_t i = 0; i <= lessons.size(); ++i) {
      if (i < lessons.size()) list_rows(lessons[i].features, lists[i % 2]);
      if (i > 0) accumulate(lessons[i - 1], lists[(i - 1) % 2], pace);
      if (i % batch == batch - 1) adam_.step(head_rate * pace, weight_limit);
    }
  }

  void round_into(Network& net) const {
    net.heads = adam_.weights();
    for (int row = 0; row < Features::rows; ++row) {
      const auto units = std::bit_cast<std::array<float, Heads::width>>(rows_[twins_[row]].units);
      std::array<std::int16_t, Heads::width / 2> words;
      const auto biased = [](float unit) {
        return static_cast<int>(
            std::min(std::max(unit * Network::row_scale + 128.5F, 0.0F), 255.0F));
      };
      for (int i = 0; i < Heads::width / 2; ++i) {
        const int low = i / 2 + i % 2 * 8;
        words[i] =
            static_cast<std::int16_t>((biased(units[16 + low]) - 128) * 256 + biased(units[low]));
      }
      net.rows[row] = std::bit_cast<Network::Row>(words);
    }
  }

  /// Since the last call.
  std::string take_errors() {
    const double value =
        std::sqrt(std::exchange(squared_errors_, 0) / std::exchange(exact_lessons_, 0));
    return losses_.take() + ", " + std::to_string(value) + " discs at the last squares";
  }

 private:
  static constexpr float head_rate = 1.5e-3F;
  static constexpr float row_rate = 0.045F;
  static constexpr float least_step = 0.05F;
  static constexpr float weight_limit = 16;
  static constexpr float work_weight = 0.5F;

  using RowList = FixedList<int, Features::most_rows_used>;
  struct alignas(64) Row {
    Heads::First units;
  };

  void list_rows(const Features& features, RowList& list) const {
    list.clear();
    features.for_each_row([&](std::ptrdiff_t row) { list.push_back(twins_[row]); });
    for (const int row : list) {
      __builtin_prefetch(&rows_[row].units.front());
      __builtin_prefetch(&rows_[row].units.back());
      __builtin_prefetch(&steps_[row]);
    }
  }

  template <class Units>
  static void add(Units& to, const Units& from, float factor) {
    for (std::size_t part = 0; part < to.size(); ++part) to[part] += from[part] * factor;
  }

  /// Carries the errors of a hidden layer's units back to their inputs.
  static void carry_back(const Heads::Hidden& units, Heads::Hidden& errors,
                         const Heads::First& first, const Heads::Layer& layer, Heads::Layer& slopes,
                         std::array<Floats, Heads::width>& first_errors) {
    for (std::size_t part = 0; part < units.size(); ++part) {
      errors[part] = games::where_positive(units[part], errors[part]);
    }
    const auto inputs = std::bit_cast<std::array<float, Heads::width>>(first);
    for (int unit = 0; unit < Heads::width; ++unit) {
      add(slopes[unit], errors, inputs[unit]);
      first_errors[unit] += Heads::products(errors, layer[unit]);
    }
  }

  void accumulate(const Lesson& lesson, const RowList& rows, float pace) {
    const Heads& heads = adam_.weights();
    Heads& slopes = adam_.slopes();
    const int stage = lesson.features.stage;
    Heads::First first{};
    for (const int row : rows) add(first, rows_[row].units, 1);
    for (Floats& part : first) part = games::rectified(part);
    std::array<Floats, Heads::width> carried{};

    const Heads::Hidden value_units = heads.value_units(first, stage);
    const float value = heads.value(first, value_units, stage);
    const float value_error = std::clamp(value - lesson.value, -12.0F, 12.0F) / 8;
    Heads::Hidden errors{};
    add(errors, heads.units_to_value, value_error);
    add(slopes.units_to_value, value_units, value_error);
    add(slopes.first_to_value, first, value_error);
    slopes.stages[stage].outputs[3] += value_error;
    carry_back(value_units, errors, first, heads.to_value_units, slopes.to_value_units, carried);
    add(slopes.stages[stage].value_units, errors, 1);

    const Heads::Question asked = Heads::question(value, lesson.line);
    const Heads::Hidden forecast_units = heads.forecast_units(first, asked, stage);
    const auto outputs = lesson.label.errors(heads.forecast(forecast_units, stage), work_weight);
    errors = {};
    for (int i = 0; i < 3; ++i) {
      add(errors, heads.units_to_forecast[i], outputs[i]);
      add(slopes.units_to_forecast[i], forecast_units, outputs[i]);
      slopes.stages[stage].outputs[i] += outputs[i];
    }
    carry_back(forecast_units, errors, first, heads.to_forecast_units, slopes.to_forecast_units,
               carried);
    add(slopes.stages[stage].forecast_units, errors, 1);
    for (int i = 0; i < 3; ++i) add(slopes.from_question[i], errors, asked[i]);

    std::array<float, Heads::width> sums;
    for (int unit = 0; unit < Heads::width; ++unit) sums[unit] = games::sum_of(carried[unit]);
    auto first_errors = std::bit_cast<Heads::First>(sums);
    add(first_errors, heads.first_to_value, value_error);
    for (std::size_t part = 0; part < first.size(); ++part) {
      first_errors[part] = games::where_positive(first[part], first_errors[part]);
    }
    for (const int row : rows) {
      float& step = steps_[row];
      add(rows_[row].units, first_errors, -step * row_rate * pace);
      // About 1 / sqrt(1 + lessons / 1000).
      step = std::max(step - step * step * step / 2000, least_step);
    }

    if (stage == last_squares + 1) {
      squared_errors_ += (value - lesson.value) * (value - lesson.value);
      ++exact_lessons_;
    }
    losses_.add(outputs, work_weight);
  }

  std::vector<int> twins_ = mirror_twins();
  std::vector<Row> rows_ = std::vector<Row>(Features::rows);
  std::vector<float> steps_ = std::vector<float>(Features::rows, 1);
  training::Adam<Heads> adam_;
  training::Losses losses_;
  double squared_errors_ = 0;
  double exact_lessons_ = 0;
};

}  // namespace gamesolve::othello
