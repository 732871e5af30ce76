#pragma once

#include <cstddef>

namespace gamesolve::detail {

/// Zeroed memory that costs nothing until it is touched.
class Pages {
 public:
  Pages() = default;
  /// Empty if the system refuses.
  explicit Pages(std::size_t bytes);
  Pages(Pages&& other) noexcept;
  Pages& operator=(Pages&& other) noexcept;
  ~Pages();

  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }
  /// Asks for huge pages from `offset` on. Each costs 2 MiB of zeroing when first touched.
  void prefer_huge_pages(std::size_t offset = 0) const;
  /// Gives the memory back to the system. It stays readable, as zeros.
  void discard() const;

 private:
  void* mapping_ = nullptr;
  std::size_t mapped_ = 0;
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace gamesolve::detail
