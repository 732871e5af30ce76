#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/search/solver.hpp"
#include "gamesolve/search/table_store.hpp"

namespace gamesolve {

/// What one endgame table holds, seen from the side to move.
struct TableTotals {
  std::uint64_t wins = 0;
  std::uint64_t ties = 0;
  std::uint64_t losses = 0;
  std::int32_t longest_win = -1;  ///< in plies; -1 if there is none
  std::int32_t longest_loss = -1;

  std::uint64_t positions() const { return wins + ties + losses; }
  bool operator==(const TableTotals&) const = default;
};

struct StoredTable {
  std::string name;      ///< in the store
  std::string game;      ///< `chess`
  std::string material;  ///< `KQvKR`, the side to move first
  std::uint64_t bytes = 0;
  int pieces = 0;                     ///< 0 without totals
  std::optional<TableTotals> totals;  ///< nothing if the table's head or length is wrong
};

/// Ordered by game, pieces and material. Reads only the tables' heads.
Result<std::vector<StoredTable>> stored_tables(const TableStore& store);

/// Those whose building was cut short, without pieces or totals. One stands for its twin too.
Result<std::vector<StoredTable>> half_built_tables(const TableStore& store);

/// How many pieces a game's tables may hold.
struct TableReach {
  int usual = 0;  ///< built when a search needs them
  int most = 0;   ///< built on request
};

/// Nothing if the position's game has no tables.
std::optional<TableReach> table_reach(const Position& position);

/// Makes `options.tables` hold whole, undamaged copies of the game's tables up to `pieces` pieces
/// or, without a number, of those that the position can lead to. `options.memory` is all for them,
/// and 0 means half of what the process may use.
/// False if the query's time limit or stop flag cut that short. Finished tables are kept, and the
/// one in hand is stored half built: then, and every Query::checkpoint_every.
Result<bool> build_tables(const Position& position, std::optional<int> pieces,
                          const SolverOptions& options, const Query& query = {});

}  // namespace gamesolve
