#include "gamesolve/tablebase/tablebase.hpp"

#include <algorithm>
#include <cstddef>

#include "gamesolve/core/checksum.hpp"

namespace gamesolve::detail {
namespace {

std::uint64_t head_checksum(const TablebaseHead& head, const std::string& name) {
  return checksum(std::as_bytes(std::span(&head, 1)).first(offsetof(TablebaseHead, checksum)),
                  checksum(std::as_bytes(std::span(name))));
}

}  // namespace

std::optional<TablebaseHead> TablebaseHead::read(const TableStore& store, const std::string& name) {
  const TablebaseHead current;
  TablebaseHead head;
  if (!store.read(name, 0, std::as_writable_bytes(std::span(&head, 1))) ||
      head.magic != current.magic || head.format != current.format ||
      head.checksum != head_checksum(head, name)) {
    return std::nullopt;
  }
  return head;
}

Tablebase::Tablebase(const MaterialClass& material, int version, TablebaseMemory& memory)
    : name_(material.name),
      head_{.version = version, .entries = material.size, .pieces = material.pieces},
      memory_(memory),
      checksums_(blocks_in(material.size)),
      blocks_(blocks_in(material.size)) {}

Tablebase::Tablebase(const MaterialClass& material, int version,
                     const std::shared_ptr<const SolvedClass>& solved, TablebaseMemory& memory)
    : Tablebase(material, version, memory) {
  head_.totals = solved->totals;
  head_.checksum = head_checksum(head_, name_);
  hold({solved, &solved->codes});
}

Tablebase::~Tablebase() {
  drop_blocks();
  hold(nullptr);
}

std::unique_ptr<Tablebase> Tablebase::open(const MaterialClass& material, int version,
                                           const TableStore& store, TablebaseMemory& memory) {
  const std::optional<TablebaseHead> head = TablebaseHead::read(store, material.name);
  if (!head || head->version != version || head->entries != material.size) return nullptr;
  std::unique_ptr<Tablebase> table(new Tablebase(material, version, memory));
  table->head_ = *head;
  table->store_ = &store;
  std::array<std::byte, 2> end{};
  const std::uint64_t last = head->codes_offset() + head->entries - 1;
  if (!store.read(material.name, last, std::span(end).first(1)) ||
      store.read(material.name, last, end) ||
      !store.read(material.name, sizeof(TablebaseHead),
                  std::as_writable_bytes(std::span(table->checksums_)))) {
    return nullptr;
  }
  return table;
}

Result<bool> Tablebase::load(const std::function<bool()>& go_on) {
  if (whole() != nullptr) return true;
  drop_blocks();
  Pages codes(head_.entries);
  if (codes.data() == nullptr) return Error{"out of memory for " + name_, {}, Fault::system};
  if (!read_all(codes.data(), go_on)) return false;
  hold(std::make_shared<const Pages>(std::move(codes)));
  return true;
}

Result<void> Tablebase::save(TableStore& store) {
  for (std::size_t block = 0; block < checksums_.size(); ++block) {
    checksums_[block] = checksum_of(block_of(whole_->data() + block * block_size, block), block);
  }
  std::vector<std::byte> front(head_.codes_offset());
  const auto after_head = std::ranges::copy(std::as_bytes(std::span(&head_, 1)), front.begin()).out;
  std::ranges::copy(std::as_bytes(std::span(checksums_)), after_head);
  Result<void> written = store.write(name_, front, {whole_->data(), head_.entries});
  if (written) store_ = &store;
  return written;
}

void Tablebase::unload() {
  if (store_ == nullptr) return;
  drop_blocks();
  hold(nullptr);
}

void Tablebase::hold(std::shared_ptr<const Pages> whole) {
  if (whole_) memory_.used -= whole_->size();
  whole_ = std::move(whole);
  if (whole_) memory_.used += whole_->size();
  codes_ = whole_ ? reinterpret_cast<const Code*>(whole_->data()) : nullptr;
}

std::span<const std::byte> Tablebase::block_of(const std::byte* codes, std::size_t block) const {
  return {codes, std::min<std::size_t>(block_size, head_.entries - block * block_size)};
}

// The seed ties a block to its place and its table, so a sound block from elsewhere is refused.
std::uint64_t Tablebase::checksum_of(std::span<const std::byte> codes, std::size_t block) const {
  return checksum(codes, head_.checksum + scramble(block));
}

bool Tablebase::read_blocks(std::size_t first, std::size_t count, std::byte* into) const {
  const std::size_t offset = first * block_size;
  const std::size_t length = std::min<std::size_t>(count * block_size, head_.entries - offset);
  bool sound = store_->read(name_, head_.codes_offset() + offset, {into, length});
  for (std::size_t block = first; sound && block < first + count; ++block, into += block_size) {
    sound = checksum_of(block_of(into, block), block) == checksums_[block];
  }
  if (!sound) damaged_ = true;
  return sound;
}

bool Tablebase::read_all(std::byte* into, const std::function<bool()>& go_on) const {
  constexpr std::size_t run = 64;
  std::vector<std::byte> spare(into == nullptr ? run * block_size : 0);
  for (std::size_t first = 0; first < checksums_.size(); first += run) {
    std::byte* place = into == nullptr ? spare.data() : into + first * block_size;
    const std::size_t count = std::min(run, checksums_.size() - first);
    if (!go_on() || !read_blocks(first, count, place)) return false;
  }
  return true;
}

std::optional<Code> Tablebase::fetch(std::size_t index) const {
  const std::size_t block = index / block_size;
  auto codes = std::make_unique<Code[]>(block_size);
  if (damaged_ || !read_blocks(block, 1, reinterpret_cast<std::byte*>(codes.get()))) {
    return std::nullopt;
  }
  const Code code = codes[index % block_size];
  // Without room, the block is read again each time. That is still far quicker than searching.
  if (!memory_.has_room(block_size)) return code;
  const Code* absent = nullptr;
  const Code* kept = codes.release();
  if (blocks_[block].compare_exchange_strong(absent, kept)) {
    memory_.used += block_size;
  } else {
    delete[] kept;
  }
  return code;
}

void Tablebase::drop_blocks() {
  for (std::atomic<const Code*>& block : blocks_) {
    if (block.load(std::memory_order_relaxed) == nullptr) continue;
    delete[] block.exchange(nullptr);
    memory_.used -= block_size;
  }
}

}  // namespace gamesolve::detail
