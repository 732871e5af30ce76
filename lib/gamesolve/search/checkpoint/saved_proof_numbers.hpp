#pragma once

#include <cstdint>
#include <cstring>

#include "gamesolve/search/checkpoint/costliest_entries.hpp"
#include "gamesolve/search/dfpn_table.hpp"

namespace gamesolve::detail::checkpoint {

/// df-pn's table: what it has proven, and the costs of what it has not.
template <class Bucket>
class SavedProofNumbers final : public CostliestEntries {
 public:
  using Table = DfpnTable<typename Bucket::Address>;

  explicit SavedProofNumbers(Table& table) : CostliestEntries(sizeof(Record)), table_(table) {}

 private:
  struct Record {
    typename Bucket::Key key;
    float proof;
    float disproof;
    std::int16_t target;
    std::int16_t lower;
    std::int16_t upper;
    std::uint16_t work;
  };

  std::size_t places() const override { return table_.slot_count(); }

  void visit(std::size_t first, std::size_t end, int least_work, const Visit& each) const override {
    table_.visit(first, end, [&](const auto& entry) {
      if (entry.work < least_work) return;
      const Record record{Bucket::key_of(entry.address),
                          entry.cost.proof,
                          entry.cost.disproof,
                          static_cast<std::int16_t>(entry.target),
                          static_cast<std::int16_t>(entry.bounds.lower),
                          static_cast<std::int16_t>(entry.bounds.upper),
                          static_cast<std::uint16_t>(entry.work)};
      each(entry.work, std::as_bytes(std::span(&record, 1)));
    });
  }

  bool restore(Piece bytes) override {
    Record record{};
    std::memcpy(&record, bytes.data(), sizeof record);
    if (!(record.proof >= 0 && record.disproof >= 0) || record.work > 64 ||
        record.lower > max_score || record.upper < -max_score)
      return false;
    table_.store({Bucket::address_of(record.key),
                  record.target,
                  {record.lower, record.upper},
                  {record.proof, record.disproof},
                  record.work});
    return true;
  }

  Table& table_;
};

}  // namespace gamesolve::detail::checkpoint
