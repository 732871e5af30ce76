#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

// A file of trained weights is a struct as it lies in memory, little-endian, and then the struct's
// `format`, a name that changes whenever its layout or the meaning of its inputs does.
namespace gamesolve::detail {

template <class Weights>
std::string weights_file(const Weights& weights) {
  static_assert(std::is_trivially_copyable_v<Weights> &&
                std::endian::native == std::endian::little);
  return std::string(reinterpret_cast<const char*>(&weights), sizeof weights)
      .append(Weights::format);
}

template <class Weights>
bool holds_weights(std::span<const std::byte> file) {
  constexpr std::string_view format = Weights::format;
  return file.size() == sizeof(Weights) + format.size() &&
         std::memcmp(file.data() + sizeof(Weights), format.data(), format.size()) == 0;
}

/// The weights of an embedded file, used where they lie. A file that does not fit gives zeros, with
/// which the solver is slow but right, and can train new ones; tests/weights then fails.
template <class Weights>
const Weights& weights_in(std::span<const std::byte> file) {
  if (holds_weights<Weights>(file)) return *reinterpret_cast<const Weights*>(file.data());
  static Weights untrained{};
  return untrained;
}

}  // namespace gamesolve::detail
