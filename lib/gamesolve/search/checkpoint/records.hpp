#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/search/checkpoint_store.hpp"
#include "gamesolve/search/savable.hpp"

// A checkpoint is a list of named records, as docs/checkpoints.md describes. Each checksum covers
// all that comes before it, so no record can be lost, moved or taken from another file.
namespace gamesolve::detail::checkpoint {

class RecordWriter {
 public:
  explicit RecordWriter(const CheckpointStore::Write& write);

  /// After a failure it does nothing.
  void add(std::string_view name, Savable::Piece body);
  /// Ends the list, and gives the first failure.
  Result<void> finish();

 private:
  void write(Savable::Piece bytes);

  const CheckpointStore::Write& write_;
  std::uint64_t sum_ = 0;
  Result<void> outcome_;
};

class RecordReader {
 public:
  /// `source` names the bytes in errors.
  RecordReader(CheckpointStore::Read read, std::string source);

  /// False if there are no bytes at all.
  Result<bool> begin();
  /// Goes to the next record, if it is sound. False at the end of the list.
  Result<bool> next();

  const std::string& name() const { return name_; }
  Savable::Piece body() const { return body_; }

  /// `SOURCE is damaged`, and what follows from it.
  Error refusal(const std::string& predicate) const;
  /// At the record in hand.
  Error damage() const;

 private:
  Result<void> fill(std::span<std::byte> into);

  CheckpointStore::Read read_;
  std::string source_;
  std::uint64_t sum_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t record_offset_ = 0;
  std::string name_;
  std::vector<std::byte> body_;
};

}  // namespace gamesolve::detail::checkpoint
