#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <utility>

#include "gamesolve/search/checkpoint/costliest_entries.hpp"
#include "gamesolve/search/transposition_table.hpp"

namespace gamesolve::detail::checkpoint {

/// A record holds the game's own key, so it is the same for either kind of bucket.
template <class Bucket>
class SavedTranspositions final : public CostliestEntries {
 public:
  /// `grow` takes the place of the table's reserve().
  SavedTranspositions(TranspositionTable<Bucket>& table, std::function<void(std::uint64_t)> grow)
      : CostliestEntries(record_bytes), table_(table), grow_(std::move(grow)) {}

 private:
  struct Record {
    typename Bucket::Key key;
    std::int16_t lower;
    std::int16_t upper;
    std::uint16_t move_and_work;
  };
  static constexpr std::size_t record_bytes = sizeof(typename Bucket::Key) + 6;

  std::size_t places() const override { return table_.buckets_used(); }
  std::uint64_t capacity() const override { return table_.capacity(); }
  void reserve(std::uint64_t entries) override { grow_(entries); }

  void visit(std::size_t first, std::size_t end, int least_work, const Visit& each) const override {
    table_.visit(first, end, least_work, [&](const typename Bucket::Key& key, const Entry& entry) {
      const Record record{key, static_cast<std::int16_t>(std::min(entry.bounds.lower, max_score)),
                          static_cast<std::int16_t>(std::max(entry.bounds.upper, -max_score)),
                          static_cast<std::uint16_t>(entry.move << 6 | entry.work)};
      each(entry.work, std::as_bytes(std::span(&record, 1)).first(record_bytes));
    });
  }

  bool restore(Piece bytes) override {
    Record record{};
    std::memcpy(&record, bytes.data(), record_bytes);
    if (record.lower > Bucket::score_limit || record.upper < -Bucket::score_limit) return false;
    const int move = record.move_and_work >> 6;
    table_.store(Bucket::address_of(record.key), {{record.lower, record.upper},
                                                  move <= Bucket::move_codes ? move : 0,
                                                  record.move_and_work & 63});
    return true;
  }

  TranspositionTable<Bucket>& table_;
  std::function<void(std::uint64_t)> grow_;
};

}  // namespace gamesolve::detail::checkpoint
