#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "../adam.hpp"
#include "../proof_costs.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/games/connect4/network.hpp"

namespace gamesolve::connect4 {

struct Lesson {
  Inputs inputs;
  training::Label label;
};

/// A network in floating point, fitted by Adam.
class Learner {
 public:
  explicit Learner(Random& random) {
    const auto fill = [&](auto& values, double size) {
      for (float& value : values) value = static_cast<float>((2 * random.fraction() - 1) * size);
    };
    for (auto& row : adam_.weights().rows) fill(row, 0.1);
    for (Head& head : adam_.weights().heads) {
      for (auto& row : head.weights) fill(row, std::sqrt(3.0 / width));
      for (auto& row : head.outputs) fill(row, std::sqrt(3.0 / depth));
      head.biases.fill(0.2F);
    }
  }

  void learn(std::span<const Lesson> lessons, float pace) {
    constexpr std::size_t batch = 512;
    for (std::size_t i = 0; i < lessons.size(); ++i) {
      accumulate(lessons[i]);
      if (i % batch == batch - 1) adam_.step(2e-3F * pace, weight_limit);
    }
  }

  void round_into(Network& net) const {
    const auto whole = [](float value, float scale) {
      return static_cast<std::int16_t>(std::lround(value * scale));
    };
    for (int row = 0; row < Inputs::rows; ++row) {
      for (int i = 0; i < width; ++i)
        net.rows[row][i] = whole(adam_.weights().rows[row][i], Network::first_scale);
    }
    for (int bucket = 0; bucket < Inputs::buckets; ++bucket) {
      const Head& from = adam_.weights().heads[bucket];
      auto& to = net.heads[bucket];
      for (int j = 0; j < depth; ++j) {
        for (int i = 0; i < width; ++i) {
          to.weights[i / 2][j][i % 2] = whole(from.weights[j][i], Network::second_scale);
        }
        for (int k = 0; k < 3; ++k) to.outputs[k][j] = from.outputs[k][j] * output_scale;
      }
      to.biases = from.biases;
      for (int k = 0; k < 3; ++k) to.output_biases[k] = from.output_biases[k] * output_scale;
    }
  }

  std::string take_errors() { return losses_.take(); }

 private:
  static constexpr int width = Network::width;
  static constexpr int depth = Network::depth;
  static constexpr float output_scale = 4;
  static constexpr float weight_limit = 4;  // keeps the whole-number sums from overflowing
  using Layer = std::array<float, width>;

  struct Head {
    std::array<Layer, depth> weights;
    std::array<float, depth> biases;
    std::array<std::array<float, depth>, 3> outputs;
    std::array<float, 8> output_biases;
  };
  struct alignas(64) Parameters {
    std::array<Layer, Inputs::rows> rows;
    std::array<Head, Inputs::buckets> heads;
  };

  static void add(Layer& __restrict to, const Layer& __restrict from, float factor) {
    for (int i = 0; i < width; ++i) to[i] += from[i] * factor;
  }
  static float dot(const Layer& a, const Layer& b) {
    using Floats = float __attribute__((vector_size(32), aligned(4), may_alias));
    const auto* x = reinterpret_cast<const Floats*>(a.data());
    const auto* y = reinterpret_cast<const Floats*>(b.data());
    Floats parts[4] = {};
    for (int i = 0; i < width / 8; ++i) parts[i % 4] += x[i] * y[i];
    const Floats sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
    return ((sum[0] + sum[1]) + (sum[2] + sum[3])) + ((sum[4] + sum[5]) + (sum[6] + sum[7]));
  }

  void accumulate(const Lesson& lesson) {
    FixedList<int, Inputs::rows> rows;
    rows.push_back(lesson.inputs.target_row);
    rows.push_back(lesson.inputs.horizon_row);
    for (int plane = 0; plane < Inputs::plane_count; ++plane) {
      for (std::uint64_t rest = lesson.inputs.planes[plane]; rest != 0; rest &= rest - 1) {
        rows.push_back(64 * plane + lowest_index(rest));
      }
    }
    alignas(32) Layer first{};
    for (const int row : rows) add(first, adam_.weights().rows[row], 1);
    for (float& value : first) value = std::max(value, 0.0F);
    const Head& head = adam_.weights().heads[lesson.inputs.bucket];
    std::array<float, depth> second;
    std::array<float, 3> out{head.output_biases[0], head.output_biases[1], head.output_biases[2]};
    for (int j = 0; j < depth; ++j) {
      second[j] = std::max(head.biases[j] + dot(first, head.weights[j]), 0.0F);
      for (int k = 0; k < 3; ++k) out[k] += second[j] * head.outputs[k][j];
    }

    constexpr float work_weight = 0.25F;
    const auto errors = lesson.label.errors(
        {out[0] * output_scale, out[1] * output_scale, out[2] * output_scale}, work_weight);
    losses_.add(errors, work_weight);

    Head& slopes = adam_.slopes().heads[lesson.inputs.bucket];
    alignas(32) Layer first_errors{};
    for (int k = 0; k < 3; ++k) slopes.output_biases[k] += errors[k];
    for (int j = 0; j < depth; ++j) {
      if (second[j] == 0) continue;
      float error = 0;
      for (int k = 0; k < 3; ++k) {
        slopes.outputs[k][j] += errors[k] * second[j];
        error += errors[k] * head.outputs[k][j];
      }
      slopes.biases[j] += error;
      add(slopes.weights[j], first, error);
      add(first_errors, head.weights[j], error);
    }
    for (int i = 0; i < width; ++i) first_errors[i] = first[i] > 0 ? first_errors[i] : 0;
    for (const int row : rows) add(adam_.slopes().rows[row], first_errors, 1);
  }

  training::Adam<Parameters> adam_;
  training::Losses losses_;
};

}  // namespace gamesolve::connect4
