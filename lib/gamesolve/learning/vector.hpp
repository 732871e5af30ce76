#pragma once

#include <array>

#include "gamesolve/core/random.hpp"
#include "gamesolve/learning/floats.hpp"

namespace gamesolve::learning {

/// `Size` floats, padded with zeros to whole SIMD registers.
template <int Size>
struct alignas(sizeof(Floats)) Vector {
  static constexpr int part_count = (Size + lanes - 1) / lanes;
  std::array<Floats, part_count> parts{};

  float& operator[](int index) { return reinterpret_cast<float*>(parts.data())[index]; }
  float operator[](int index) const { return reinterpret_cast<const float*>(parts.data())[index]; }

  void add(const Vector& other, float factor = 1) {
    for (int i = 0; i < part_count; ++i) parts[i] += other.parts[i] * factor;
  }

  float dot(const Vector& other) const {
    // Several running sums, so that no addition waits for the one before.
    constexpr int chains = part_count >= 8 ? 4 : 1;
    std::array<Floats, chains> sums{};
#pragma GCC unroll 32
    for (int i = 0; i < part_count; ++i) sums[i % chains] += parts[i] * other.parts[i];
    for (int chain = 1; chain < chains; ++chain) sums[0] += sums[chain];
    return sum_of(sums[0]);
  }

  /// Uniform within `radius` of `mean`.
  void randomize(Random& random, double radius, double mean = 0) {
    for (int i = 0; i < Size; ++i) {
      (*this)[i] = static_cast<float>(mean + (2 * random.fraction() - 1) * radius);
    }
  }
};

template <int Size>
Vector<Size> relu(Vector<Size> vector) {
  for (Floats& part : vector.parts) part = relu(part);
  return vector;
}

}  // namespace gamesolve::learning
