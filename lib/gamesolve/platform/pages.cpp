#include "gamesolve/platform/pages.hpp"

#include <cstdint>
#include <utility>

#include "gamesolve/platform/os.hpp"

namespace gamesolve::detail {
namespace {

namespace os = platform::os;

constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

Pages::Pages(std::size_t bytes) : mapping_(os::map_zeros(bytes + huge_page)) {
  if (mapping_ == nullptr) return;
  mapped_ = bytes + huge_page;
  const std::size_t to_boundary = -reinterpret_cast<std::uintptr_t>(mapping_) % huge_page;
  data_ = static_cast<std::byte*>(mapping_) + to_boundary;
  size_ = bytes;
}

Pages::Pages(Pages&& other) noexcept {
  *this = std::move(other);
}

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(mapping_, other.mapping_);
  std::swap(mapped_, other.mapped_);
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

Pages::~Pages() {
  if (mapping_ != nullptr) os::unmap(mapping_, mapped_);
}

void Pages::prefer_huge_pages(std::size_t offset) const {
  if (offset < size_) os::prefer_huge_pages(data_ + offset, size_ - offset);
}

void Pages::discard() const {
  if (data_ != nullptr) os::discard(data_, size_);
}

}  // namespace gamesolve::detail
