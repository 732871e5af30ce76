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
    std::int16_t work;
  };

  std::size_t places() const override { return table_.slot_count(); }

  void visit(std::size_t first, std::size_t end, int least_work, const Visit& each) const override {
    table_.visit(first, end, [&](const typename Table::Record& entry) {
      if (entry.work < least_work) return;
      const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
      const Record record{Bucket::key_of(entry.address),
                          entry.cost.proof,
                          entry.cost.disproof,
                          narrow(entry.target),
                          narrow(entry.bounds.lower),
                          narrow(entry.bounds.upper),
                          narrow(entry.work)};
      each(entry.work, std::as_bytes(std::span(&record, 1)));
    });
  }

  bool restore(Piece bytes) override {
    Record record{};
    std::memcpy(&record, bytes.data(), sizeof record);
    if (!(record.proof >= 0 && record.disproof >= 0) || record.lower > max_score ||
        record.upper < -max_score)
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
