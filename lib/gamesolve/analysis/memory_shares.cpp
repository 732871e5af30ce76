#include "gamesolve/analysis/memory_shares.hpp"

#include <algorithm>

#include "gamesolve/platform/resources.hpp"
#include "gamesolve/tablebase/memory.hpp"

namespace gamesolve::detail {

SolverOptions share_of(SolverOptions options, int workers) {
  const std::size_t memory = options.memory != 0 ? options.memory : default_memory();
  options.memory = std::max<std::size_t>(memory / workers, 1);
  options.threads = std::max(options.threads / workers, 1);
  options.table_memory = std::make_shared<TablebaseMemory>(workers);
  return options;
}

std::size_t reserve_proof_nodes(SolverOptions& options) {
  // A node with its moves, and its position's key while the proof is made.
  constexpr std::size_t bytes_per_node = 256;
  // Any cap leaves room for a proof that is no larger than the program itself.
  constexpr std::size_t least_memory = 4 << 20;
  const std::size_t share = (options.memory != 0 ? options.memory : platform::usable_memory()) / 2;
  if (options.memory != 0) options.memory -= share;
  return std::max(share, least_memory) / bytes_per_node;
}

}  // namespace gamesolve::detail
