#include "gamesolve/tablebase/tablebase.hpp"

#include <algorithm>
#include <cstddef>

#include "gamesolve/tablebase/memory.hpp"

namespace gamesolve::detail {

Tablebase::Tablebase(const MaterialClass& material,
                     const std::shared_ptr<const SolvedClass>& solved, TablebaseMemory& memory,
                     BlockCache& cache)
    : cache_(cache),
      tags_(blocks_in(material.size)),
      material_(material),
      totals_(solved->totals),
      memory_(memory) {
  hold({solved, &solved->codes});
}

Tablebase::Tablebase(MaterialClass material, TablebaseFile file, TablebaseMemory& memory,
                     BlockCache& cache)
    : cache_(cache),
      tags_(blocks_in(material.size)),
      material_(std::move(material)),
      totals_(file.head().totals),
      memory_(memory),
      file_(std::move(file)) {}

Tablebase::~Tablebase() {
  cache_.forget(tags_);
}

Result<bool> Tablebase::load(const std::function<bool()>& go_on) {
  if (whole() != nullptr) return true;
  Pages codes(material_.size);
  if (codes.data() == nullptr)
    return Error{"out of memory for " + material_.name, {}, Fault::system};
  if (!read_all(codes.data(), go_on)) return false;
  hold(std::make_shared<const Pages>(std::move(codes)));
  return true;
}

Result<void> Tablebase::save(TableStore& store, int version, int threads) {
  Result<TablebaseFile> file =
      TablebaseFile::write(store, material_, version, totals_, whole_->data(), threads);
  if (!file) return file.error();
  file_ = *std::move(file);
  return {};
}

void Tablebase::unload() {
  if (file_) hold(nullptr);
}

void Tablebase::hold(std::shared_ptr<const Pages> whole) {
  charge_ = whole ? memory_.hold(*whole) : nullptr;
  whole_ = std::move(whole);
  codes_ = whole_ ? reinterpret_cast<const Code*>(whole_->data()) : nullptr;
}

bool Tablebase::read_blocks(std::size_t first, std::size_t count, std::byte* into) const {
  const bool sound = file_->read(first, count, into);
  if (!sound) damaged_ = true;
  return sound;
}

bool Tablebase::read_all(std::byte* into, const std::function<bool()>& go_on) const {
  constexpr std::size_t run = 64;
  std::vector<std::byte> spare(into == nullptr ? run * block_size : 0);
  for (std::size_t first = 0; first < tags_.size(); first += run) {
    std::byte* place = into == nullptr ? spare.data() : into + first * block_size;
    if (!go_on() || !read_blocks(first, std::min(run, tags_.size() - first), place)) return false;
  }
  return true;
}

std::optional<Code> Tablebase::fetch(std::size_t index) const {
  BlockCache::Block block{};
  const std::span bytes = std::as_writable_bytes(std::span(block));
  if (damaged_ || !read_blocks(index / block_size, 1, bytes.data())) return std::nullopt;
  cache_.keep(tags_[index / block_size], block);
  return static_cast<Code>(bytes[index % block_size]);
}

}  // namespace gamesolve::detail
