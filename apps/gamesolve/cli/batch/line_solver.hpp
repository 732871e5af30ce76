#pragma once

#include "gamesolve/cli/batch/pipeline.hpp"
#include "gamesolve/cli/search_flags.hpp"

namespace gamesolve::cli {

/// What every worker of a batch is to do.
struct BatchOrders {
  const detail::EntryParser& parser;
  const detail::RowWriter& rows;
  Search search;
  SoloQuery solo;
  bool checks = false;
};

/// One worker: parses a line, solves it and writes its row.
class LineSolver {
 public:
  /// `share` is its part of the memory and the threads.
  LineSolver(const BatchOrders& orders, const SolverOptions& share);

  void answer(BatchItem& item);

 private:
  Result<void> answer_record(const detail::BatchEntry& entry, BatchItem& item);
  Result<void> answer_solo(const detail::BatchEntry& entry, BatchItem& item) const;

  const BatchOrders& orders_;
  SoloQuery solo_;
  Query query_;
  Solver solver_;
};

}  // namespace gamesolve::cli
