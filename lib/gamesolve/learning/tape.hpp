#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <memory_resource>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "gamesolve/learning/layers.hpp"
#include "gamesolve/learning/losses.hpp"

namespace gamesolve::learning {

/// The activations of a layer for one sample, and the gradient of the loss by them.
template <int Size>
struct Tensor {
  Vector<Size> value;
  Vector<Size> gradient;
  bool is_input = false;
};

/// Reverse-mode automatic differentiation. A network is written as its forward pass alone, in calls
/// to a tape, and backward() derives the rest. Tensors last until then.
class Tape {
 public:
  template <int Size>
  Tensor<Size>& input(const Vector<Size>& value) {
    return keep(Tensor<Size>{value, {}, true});
  }

  /// `features` is any range of row numbers.
  template <int Width, class Features>
  Tensor<Width>& embed(Embedding<Width>& layer, const Features& features) {
    const std::size_t count = std::size(features);
    const std::span rows(static_cast<int*>(arena_.allocate(count * sizeof(int))), count);
    std::copy(std::begin(features), std::end(features), rows.begin());
    Tensor<Width>& out = tensor(layer(rows));
    record([&layer, &out, rows] {
      const Vector<Width> gradient = out.gradient;
      for (const int row : rows) layer.add_gradient(row, gradient);
    });
    return out;
  }

  template <int Inputs, int Outputs>
  Tensor<Outputs>& linear(Linear<Inputs, Outputs>& layer, Tensor<Inputs>& in, int bucket = 0) {
    Tensor<Outputs>& out = tensor(layer(in.value, bucket));
    record([&layer, &in, &out, bucket] {
      // About half the units behind a ReLU have no gradient. They are listed without a branch.
      std::array<int, Outputs> active{};
      int count = 0;
      for (int i = 0; i < Outputs; ++i) {
        active[count] = i;
        count += int{out.gradient[i] != 0};
      }
      const Vector<Inputs> value = in.value;
      Vector<Inputs> gradient = in.gradient;
      for (const int i : std::span(active).first(count)) {
        if (!in.is_input) gradient.add(layer.weights(i, bucket), out.gradient[i]);
        layer.add_gradient(layer.row_of(i, bucket), value, out.gradient[i]);
      }
      in.gradient = gradient;
    });
    return out;
  }

  template <int Size>
  Tensor<Size>& bias(Embedding<Size>& layer, Tensor<Size>& in, int bucket = 0) {
    return add(in, embed(layer, std::array{bucket}));
  }

  template <int Size>
  Tensor<Size>& add(Tensor<Size>& a, Tensor<Size>& b) {
    Tensor<Size>& out = tensor(a.value);
    out.value.add(b.value);
    record([&a, &b, &out] {
      a.gradient.add(out.gradient);
      b.gradient.add(out.gradient);
    });
    return out;
  }

  template <int Size>
  Tensor<Size>& scale(Tensor<Size>& in, float factor) {
    Tensor<Size>& out = tensor(Vector<Size>{});
    out.value.add(in.value, factor);
    record([&in, &out, factor] { in.gradient.add(out.gradient, factor); });
    return out;
  }

  /// The last `linear_units` pass unchanged.
  template <int Size>
  Tensor<Size>& relu(Tensor<Size>& in, int linear_units = 0) {
    Tensor<Size>& out = tensor(learning::relu(in.value));
    for (int i = Size - linear_units; i < Size; ++i) out.value[i] = in.value[i];
    record([&in, &out, linear_units] {
      Vector<Size> passed;
      for (int i = 0; i < passed.part_count; ++i) {
        passed.parts[i] = where_positive(in.value.parts[i], out.gradient.parts[i]);
      }
      for (int i = Size - linear_units; i < Size; ++i) passed[i] = out.gradient[i];
      in.gradient.add(passed);
    });
    return out;
  }

  /// A first layer of the caller's own, whose `backward` is given the gradient by `value`.
  template <int Size, class Backward>
  Tensor<Size>& source(const Vector<Size>& value, Backward backward) {
    Tensor<Size>& out = tensor(value);
    record([backward, &out] { backward(out.gradient); });
    return out;
  }

  /// Adds a term to the sample's loss, whose prediction was that unit of `output`.
  template <int Size>
  void add_loss(Tensor<Size>& output, int unit, Loss loss) {
    output.gradient[unit] += loss.gradient;
    loss_ += loss.value;
  }

  /// Backpropagates into the layers and empties the tape. Returns the sample's loss.
  float backward() {
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) step->run(step->closure);
    return discard();
  }

  /// The same, but the layers learn nothing.
  float discard() {
    steps_.clear();
    arena_.release();
    return std::exchange(loss_, 0.0F);
  }

 private:
  struct Step {
    void (*run)(const void*);
    const void* closure;
  };

  template <class T>
  T& keep(const T& value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return *new (arena_.allocate(sizeof(T), alignof(T))) T(value);
  }

  template <int Size>
  Tensor<Size>& tensor(const Vector<Size>& value) {
    return keep(Tensor<Size>{value});
  }

  template <class Backward>
  void record(const Backward& backward) {
    const auto run = [](const void* closure) { (*static_cast<const Backward*>(closure))(); };
    steps_.push_back({run, &keep(backward)});
  }

  std::vector<std::byte> buffer_ = std::vector<std::byte>(64 << 10);
  std::pmr::monotonic_buffer_resource arena_{buffer_.data(), buffer_.size()};
  std::vector<Step> steps_;
  float loss_ = 0;
};

}  // namespace gamesolve::learning
