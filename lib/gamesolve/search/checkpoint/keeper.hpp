#pragma once

#include <cstdint>

#include "gamesolve/search/checkpoint/ledger.hpp"
#include "gamesolve/search/checkpoint/records.hpp"
#include "gamesolve/search/checkpoint/subject.hpp"

namespace gamesolve::detail::checkpoint {

/// Keeps the progress of one query in its Query::checkpoint.
class Keeper {
 public:
  /// The engine has begun on `root`, and knows nothing else. `threats` may be null. All must
  /// outlive it.
  Keeper(const Query& query, const Position& root, AnyEngine& engine, ThreatSpace* threats,
         Monitor& monitor);
  Keeper(const Keeper&) = delete;

  /// Takes up what the store has, or else saves at once. From then on the monitor's checks save
  /// when that is due. After a failure the engine must not be used.
  Result<void> begin();
  /// Saves whatever is new.
  void finish();

  Ledger ledger;

 private:
  /// Over all the runs.
  struct Totals {
    std::uint64_t nodes = 0;
    double seconds = 0;
  };

  /// False if there is nothing to go on from.
  Result<bool> load();
  /// False if any part had to be left aside.
  Result<bool> load_parts(RecordReader& records, bool has_same_keys);
  Result<void> save(std::uint64_t running);
  void save_and_tell(std::uint64_t running);
  Totals totals(std::uint64_t running) const;
  Seconds interval() const;

  const Query& query_;
  Monitor& monitor_;
  Subject subject_;
  Savables parts_;
  Totals earlier_;
  Seconds next_save_{};
};

}  // namespace gamesolve::detail::checkpoint
