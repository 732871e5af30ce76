#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "gamesolve/search/savable.hpp"

namespace gamesolve::detail::checkpoint {

/// Saves those entries of a table that took most work to find, each as a record of one size.
class CostliestEntries : public Savable {
 public:
  explicit CostliestEntries(std::size_t record_bytes) : record_bytes_(record_bytes) {}

  void save(const Put& put, std::size_t allowance) const final;
  bool load(Piece piece) final;

 protected:
  /// `work` is log2 of the nodes, from 0 to 64.
  using Visit = std::function<void(int work, Piece record)>;

  /// The table's places are numbered from 0 to just below this.
  virtual std::size_t places() const = 0;
  virtual void visit(std::size_t first, std::size_t end, int least_work,
                     const Visit& each) const = 0;
  /// False if visit() cannot have made the record.
  virtual bool restore(Piece record) = 0;
  /// For a table that loses entries unless it has grown beforehand.
  virtual std::uint64_t capacity() const { return 0; }
  virtual void reserve(std::uint64_t /*capacity*/) {}

 private:
  struct Cutoff {
    int work = 0;
    std::size_t quota = SIZE_MAX;  ///< of the entries with just that work
  };

  Cutoff cutoff_for(std::size_t entries) const;

  std::size_t record_bytes_;
};

}  // namespace gamesolve::detail::checkpoint
