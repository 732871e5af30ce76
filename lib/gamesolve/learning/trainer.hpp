#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "gamesolve/learning/tape.hpp"

namespace gamesolve::learning {

/// The length of a fit, and the scale of the learning rates, which moves linearly through it.
struct Schedule {
  double epochs = 1;
  float first_scale = 1;
  float last_scale = 0;
};

/// The training loop. Its work is counted in samples, never in time, so a seed repeats a run on one
/// build. A network's layers are made with `optimizer`.
class Trainer {
 public:
  /// `batch_size` is the number of samples to a step of Adam.
  explicit Trainer(int batch_size = 1, const AdamSettings& adam = {})
      : optimizer(adam), batch_size_(batch_size) {}

  Optimizer optimizer;

  /// Learns from one sample: `forward(tape)` runs the network and adds the loss, which is returned.
  template <class Forward>
  float learn(float rate_scale, Forward forward) {
    optimizer.rate_scale = rate_scale;
    forward(tape_);
    const float loss = tape_.backward();
    if (++in_batch_ == batch_size_) {
      optimizer.step();
      in_batch_ = 0;
    }
    return loss;
  }

  /// Learns from samples 0 to `count` - 1, shuffled anew for each epoch, by `forward(tape, index)`.
  /// Returns the mean loss, or 0 if there was no sample.
  template <class Forward>
  double fit(std::size_t count, const Schedule& schedule, Random& random, Forward forward) {
    const auto total = static_cast<std::size_t>(schedule.epochs * static_cast<double>(count));
    if (total == 0) return 0;
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0U);
    double loss = 0;
    for (std::size_t done = 0, next = count; done < total; ++done, ++next) {
      if (next == count) {
        random.shuffle(order);
        next = 0;
      }
      const float progress = static_cast<float>(done) / static_cast<float>(total);
      loss += learn(std::lerp(schedule.first_scale, schedule.last_scale, progress),
                    [&](Tape& tape) { forward(tape, order[next]); });
    }
    return loss / static_cast<double>(total);
  }

  /// The mean loss over about `most` of the samples, evenly spaced. Nothing is learnt.
  template <class Forward>
  double evaluate(std::size_t count, std::size_t most, Forward forward) {
    double loss = 0;
    int seen = 0;
    for (std::size_t index = 0; index < count; index += 1 + count / most, ++seen) {
      forward(tape_, index);
      loss += tape_.discard();
    }
    return seen == 0 ? 0 : loss / seen;
  }

 private:
  Tape tape_;
  int batch_size_;
  int in_batch_ = 0;
};

}  // namespace gamesolve::learning
