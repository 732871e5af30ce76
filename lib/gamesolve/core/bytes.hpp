#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Numbers as they lie in memory, and texts after their lengths, for binary formats.
namespace gamesolve::detail {

class ByteWriter {
 public:
  template <class T>
    requires std::is_arithmetic_v<T>
  ByteWriter& number(T value) {
    return raw(std::as_bytes(std::span(&value, 1)));
  }
  ByteWriter& text(std::string_view words) {
    return number(static_cast<std::uint32_t>(words.size())).raw(std::as_bytes(std::span(words)));
  }
  ByteWriter& raw(std::span<const std::byte> more) {
    bytes_.insert(bytes_.end(), more.begin(), more.end());
    return *this;
  }

  std::span<const std::byte> bytes() const { return bytes_; }
  void clear() { bytes_.clear(); }

 private:
  std::vector<std::byte> bytes_;
};

/// Beyond the end it gives zeros and empty texts, and is no longer sound.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <class T>
    requires std::is_arithmetic_v<T>
  T number() {
    T value{};
    if (const auto own = raw(sizeof value); sound_) std::memcpy(&value, own.data(), sizeof value);
    return value;
  }
  std::string text() {
    const auto own = raw(number<std::uint32_t>());
    return {reinterpret_cast<const char*>(own.data()), own.size()};
  }
  std::span<const std::byte> raw(std::size_t count) {
    sound_ = sound_ && count <= rest_.size();
    const auto own = rest_.first(sound_ ? count : 0);
    rest_ = rest_.subspan(own.size());
    return own;
  }

  std::span<const std::byte> rest() const { return rest_; }
  bool is_sound() const { return sound_; }
  /// Whether it is sound, and nothing is left.
  bool is_done() const { return sound_ && rest_.empty(); }

 private:
  std::span<const std::byte> rest_;
  bool sound_ = true;
};

}  // namespace gamesolve::detail
