#pragma once

#include <new>
#include <type_traits>

namespace gamesolve {
namespace detail {
[[noreturn, gnu::cold]] void throw_list_overflow(int capacity);
}

/// A list of at most `Capacity` plain values that never allocates and costs nothing to create.
/// Adding to a full one throws BrokenRules.
template <class T, int Capacity>
class FixedList {
  static_assert(std::is_trivially_copyable_v<T>, "moves and states must be plain values");

 public:
  using value_type = T;
  static constexpr int capacity = Capacity;

  FixedList() {}

  void push_back(const T& item) { new (next_slot()) T(item); }
  /// Adds an item for the caller to fill in.
  T& append() { return *new (next_slot()) T; }
  void truncate(int size) { size_ = size; }
  void clear() { size_ = 0; }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }

 private:
  [[gnu::always_inline]] T* next_slot() {
    if (size_ >= Capacity) detail::throw_list_overflow(Capacity);
    return items_ + size_++;
  }

  int size_ = 0;
  union {
    T items_[Capacity];
  };
};

}  // namespace gamesolve
