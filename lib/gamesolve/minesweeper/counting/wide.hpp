#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace gamesolve::minesweeper::detail {

/// A number of at least 0 with a double's precision and no practical limit to its range.
class Wide {
 public:
  Wide(double value = 0) : Wide(value, 0) {}

  friend Wide operator*(Wide a, Wide b) { return {a.value_ * b.value_, a.scale_ + b.scale_}; }
  friend Wide operator+(Wide a, Wide b) {
    if (a.value_ == 0 || (b.value_ != 0 && a.scale_ < b.scale_)) std::swap(a, b);
    if (a.scale_ == b.scale_) return {a.value_ + b.value_, a.scale_};
    return a.scale_ == b.scale_ + 1 ? Wide{a.value_ + b.value_ / unit, a.scale_} : a;
  }
  Wide& operator+=(Wide other) { return *this = *this + other; }

  friend bool is_zero(Wide a) { return a.value_ == 0; }
  /// Zero only if `a` is.
  friend double ratio(Wide a, Wide b) {
    if (is_zero(a)) return 0;
    return std::max(std::ldexp(a.value_ / b.value_, (a.scale_ - b.scale_) * unit_bits),
                    std::numeric_limits<double>::min());
  }
  friend double logarithm(Wide a) {
    return std::log(a.value_) + a.scale_ * unit_bits * std::numbers::ln2;
  }

 private:
  static constexpr int unit_bits = 256;
  static constexpr double unit = 0x1p256;

  Wide(double value, int scale) : value_(value), scale_(scale) {
    if (value_ >= unit) {
      value_ /= unit;
      ++scale_;
    } else if (value_ < 1 && value_ != 0) {
      value_ *= unit;
      --scale_;
    }
  }

  double value_;  ///< 0, or from 1 up to `unit`
  int scale_;     ///< the power of `unit`
};

inline bool is_zero(double a) {
  return a == 0;
}
inline double ratio(double a, double b) {
  return a / b;
}
inline double logarithm(double a) {
  return std::log(a);
}

}  // namespace gamesolve::minesweeper::detail
