#include "gamesolve/tablebase/tablebase_file.hpp"

#include <zstd.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>

#include "gamesolve/core/checksum.hpp"
#include "gamesolve/platform/thread_pool.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::size_t checksum_bytes = sizeof(std::uint64_t);
constexpr std::size_t most_block_bytes = checksum_bytes + ZSTD_COMPRESSBOUND(block_size);

std::uint64_t head_checksum(const TablebaseHead& head, const std::string& name) {
  return checksum(std::as_bytes(std::span(&head, 1)).first(offsetof(TablebaseHead, checksum)),
                  checksum(std::as_bytes(std::span(name))));
}

bool has_length(const TableStore& store, const std::string& name, std::uint64_t length) {
  std::array<std::byte, 2> end{};
  return length >= sizeof(TablebaseHead) && store.read(name, length - 1, std::span(end).first(1)) &&
         !store.read(name, length - 1, end);
}

ZSTD_DCtx* decoder() {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> own(ZSTD_createDCtx(),
                                                                              ZSTD_freeDCtx);
  if (!own) throw std::bad_alloc();
  return own.get();
}

auto make_encoder() {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> encoder(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!encoder) throw std::bad_alloc();
  // Level 6 would save 4% more for three times the time. Short matches save nothing, and are slow
  // to decode.
  ZSTD_CCtx_setParameter(encoder.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(encoder.get(), ZSTD_c_minMatch, 7);
  return encoder;
}

}  // namespace

std::optional<TablebaseHead> TablebaseHead::read(const TableStore& store, const std::string& name) {
  constexpr std::uint64_t beyond_any_disk = std::uint64_t{1} << 56;
  TablebaseHead head;
  if (!store.read(name, 0, std::as_writable_bytes(std::span(&head, 1))) ||
      head.magic != TablebaseHead().magic || (head.format != plain && head.format != compressed) ||
      head.checksum != head_checksum(head, name) || head.entries >= beyond_any_disk) {
    return std::nullopt;
  }
  std::uint64_t length = head.blocks_offset() + head.entries;
  if (head.format == compressed && head.entries > 0 &&
      !store.read(name, head.blocks_offset() - 8, std::as_writable_bytes(std::span(&length, 1)))) {
    return std::nullopt;
  }
  if (length >= beyond_any_disk || !has_length(store, name, length)) return std::nullopt;
  return head;
}

TablebaseFile::TablebaseFile(const TableStore& store, std::string name, const TablebaseHead& head)
    : store_(&store), name_(std::move(name)), head_(head), words_(blocks_in(head.entries)) {}

std::optional<TablebaseFile> TablebaseFile::open(const TableStore& store,
                                                 const MaterialClass& material, int version) {
  const std::optional<TablebaseHead> head = TablebaseHead::read(store, material.name);
  if (!head || head->version != version || head->entries != material.size) return std::nullopt;
  TablebaseFile file(store, material.name, *head);
  if (!store.read(material.name, sizeof *head, std::as_writable_bytes(std::span(file.words_))))
    return std::nullopt;
  return file;
}

Result<TablebaseFile> TablebaseFile::write(TableStore& store, const MaterialClass& material,
                                           int version, const TableTotals& totals,
                                           const std::byte* codes, int threads) {
  constexpr std::size_t run = 256;
  TablebaseHead head{
      .version = version, .entries = material.size, .pieces = material.pieces, .totals = totals};
  head.checksum = head_checksum(head, material.name);
  TablebaseFile file(store, material.name, head);

  const std::size_t blocks = file.words_.size();
  std::vector<std::vector<std::byte>> runs((blocks + run - 1) / run);
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  run_in_parallel(std::clamp(static_cast<int>(runs.size()), 1, threads), failed,
                  [&](int /*index*/) {
                    for (std::size_t at = next++; at < runs.size() && !failed; at = next++)
                      runs[at] = file.compress(at * run, std::min(run, blocks - at * run), codes);
                  });
  for (std::size_t block = 0; block < blocks; ++block) file.words_[block] += file.start_of(block);

  std::vector<std::span<const std::byte>> parts = {std::as_bytes(std::span(&head, 1)),
                                                   std::as_bytes(std::span(file.words_))};
  parts.insert(parts.end(), runs.begin(), runs.end());
  if (Result<void> written = store.write_parts(material.name, parts); !written)
    return written.error();
  return file;
}

std::vector<std::byte> TablebaseFile::compress(std::size_t first, std::size_t count,
                                               const std::byte* codes) {
  const auto encoder = make_encoder();
  const auto room = std::make_unique_for_overwrite<std::byte[]>(count * most_block_bytes);
  std::byte* end = room.get();
  for (std::size_t block = first; block < first + count; ++block) {
    std::byte* frame = end + checksum_bytes;
    const std::size_t bytes = ZSTD_compress2(encoder.get(), frame, ZSTD_COMPRESSBOUND(block_size),
                                             codes + block * block_size, entries_in(block));
    // With room for the worst case, only memory can be lacking.
    if (ZSTD_isError(bytes) != 0) throw std::bad_alloc();
    const std::uint64_t sum = checksum_of({frame, bytes}, block);
    std::memcpy(end, &sum, checksum_bytes);
    words_[block] = checksum_bytes + bytes;
    end = frame + bytes;
  }
  return {room.get(), end};
}

std::size_t TablebaseFile::entries_in(std::size_t first, std::size_t count) const {
  return std::min<std::size_t>(count * block_size, head_.entries - first * block_size);
}

std::uint64_t TablebaseFile::start_of(std::size_t block) const {
  return block == 0 ? head_.blocks_offset() : words_[block - 1];
}

// The seed ties a block to its place and its table, so a sound block from elsewhere is refused.
std::uint64_t TablebaseFile::checksum_of(std::span<const std::byte> bytes,
                                         std::size_t block) const {
  return checksum(bytes, head_.checksum + scramble(block));
}

bool TablebaseFile::read(std::size_t first, std::size_t count, std::byte* into) const {
  return head_.format == TablebaseHead::plain ? read_plain(first, count, into)
                                              : read_compressed(first, count, into);
}

bool TablebaseFile::read_plain(std::size_t first, std::size_t count, std::byte* into) const {
  bool sound = store_->read(name_, head_.blocks_offset() + first * block_size,
                            {into, entries_in(first, count)});
  for (std::size_t block = first; sound && block < first + count; ++block, into += block_size)
    sound = checksum_of({into, entries_in(block)}, block) == words_[block];
  return sound;
}

bool TablebaseFile::read_compressed(std::size_t first, std::size_t count, std::byte* into) const {
  const std::uint64_t start = start_of(first);
  if (start > words_.back()) return false;
  for (std::size_t block = first; block < first + count; ++block) {
    const std::uint64_t length = words_[block] - start_of(block);
    if (length <= checksum_bytes || length > most_block_bytes) return false;
  }
  const std::size_t length = words_[first + count - 1] - start;
  const auto bytes = std::make_unique_for_overwrite<std::byte[]>(length);
  if (!store_->read(name_, start, {bytes.get(), length})) return false;
  for (std::size_t block = first; block < first + count; ++block, into += block_size) {
    const std::byte* own = bytes.get() + (start_of(block) - start);
    const std::span frame(own + checksum_bytes, words_[block] - start_of(block) - checksum_bytes);
    std::uint64_t sum = 0;
    std::memcpy(&sum, own, checksum_bytes);
    const std::size_t entries = entries_in(block);
    if (sum != checksum_of(frame, block) ||
        ZSTD_decompressDCtx(decoder(), into, entries, frame.data(), frame.size()) != entries)
      return false;
  }
  return true;
}

}  // namespace gamesolve::detail
