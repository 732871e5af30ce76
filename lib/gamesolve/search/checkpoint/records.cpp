#include "gamesolve/search/checkpoint/records.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "gamesolve/core/checksum.hpp"

namespace gamesolve::detail::checkpoint {
namespace {

struct FileHead {
  std::array<char, 8> magic = {'G', 'S', 'C', 'H', 'E', 'C', 'K', '\n'};
  std::uint64_t format = 1;
};

/// The last record has neither a name nor a body.
struct RecordHead {
  std::uint32_t name_bytes = 0;
  std::uint32_t body_bytes = 0;
  std::uint64_t checksum = 0;
};

constexpr std::size_t most_name_bytes = 255;

std::uint64_t chained(std::uint64_t before, std::string_view name, Savable::Piece body) {
  return checksum(body, checksum(std::as_bytes(std::span(name)), before));
}

}  // namespace

RecordWriter::RecordWriter(const CheckpointStore::Write& write_bytes) : write_(write_bytes) {
  const FileHead head;
  write(std::as_bytes(std::span(&head, 1)));
}

void RecordWriter::write(Savable::Piece bytes) {
  if (outcome_) outcome_ = write_(bytes);
}

void RecordWriter::add(std::string_view name, Savable::Piece body) {
  if (outcome_ && (name.size() > most_name_bytes || body.size() > Savable::most_piece_bytes))
    outcome_ = Error{"the part " + std::string(name) + " is too large for a checkpoint"};
  if (!outcome_) return;
  sum_ = chained(sum_, name, body);
  const RecordHead head{static_cast<std::uint32_t>(name.size()),
                        static_cast<std::uint32_t>(body.size()), sum_};
  write(std::as_bytes(std::span(&head, 1)));
  write(std::as_bytes(std::span(name)));
  write(body);
}

Result<void> RecordWriter::finish() {
  add("", {});
  return outcome_;
}

RecordReader::RecordReader(CheckpointStore::Read read, std::string source)
    : read_(std::move(read)), source_(std::move(source)) {}

Error RecordReader::refusal(const std::string& predicate) const {
  return {source_ + ' ' + predicate + ". It is left as it is: name another file, or remove it"};
}

Error RecordReader::damage() const {
  return refusal("is a damaged checkpoint, from byte " + std::to_string(record_offset_) + " on");
}

Result<void> RecordReader::fill(std::span<std::byte> into) {
  const Result<std::size_t> count = read_(into);
  if (!count) return count.error();
  offset_ += *count;
  if (*count < into.size()) return damage();
  return {};
}

Result<bool> RecordReader::begin() {
  const FileHead current;
  FileHead head{{}, 0};
  const Result<std::size_t> count = read_(std::as_writable_bytes(std::span(&head, 1)));
  if (!count) return count.error();
  if (*count == 0) return false;
  offset_ = *count;
  if (head.magic != current.magic) return refusal("is not a checkpoint");
  if (*count < sizeof head) return damage();
  if (head.format != current.format) {
    return refusal("is a checkpoint of format " + std::to_string(head.format) +
                   ", which needs a later release");
  }
  return true;
}

Result<bool> RecordReader::next() {
  record_offset_ = offset_;
  RecordHead head;
  Result<void> filled = fill(std::as_writable_bytes(std::span(&head, 1)));
  if (!filled) return filled.error();
  if (head.name_bytes > most_name_bytes || head.body_bytes > Savable::most_piece_bytes)
    return damage();
  name_.resize(head.name_bytes);
  body_.resize(head.body_bytes);
  filled = fill(std::as_writable_bytes(std::span(name_)));
  if (filled) filled = fill(body_);
  if (!filled) return filled.error();
  sum_ = chained(sum_, name_, body_);
  if (sum_ != head.checksum) return damage();
  if (!name_.empty()) return true;

  record_offset_ = offset_;
  std::array<std::byte, 1> more{};
  const Result<std::size_t> count = read_(more);
  if (!count) return count.error();
  if (*count != 0) return damage();
  return false;
}

}  // namespace gamesolve::detail::checkpoint
