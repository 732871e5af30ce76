#pragma once

#include <cstddef>

namespace gamesolve::platform {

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

 private:
  void* mapping_ = nullptr;
  std::size_t mapped_ = 0;
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

/// The least of the machine's memory, its container's limit and the process's own.
std::size_t usable_memory();

/// The cores that this process may run on, or fewer if its container has a quota.
int usable_cores();

}  // namespace gamesolve::platform
