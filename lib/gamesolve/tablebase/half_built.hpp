#pragma once

#include <optional>
#include <string>

#include "gamesolve/search/table_store.hpp"
#include "gamesolve/tablebase/retrograde.hpp"

// The stored form of a retrograde analysis under way, which docs/tables.md describes.
namespace gamesolve::detail {

/// The name in a store, for a pair whose first table is `table`. It has no dash, which would make
/// it a table's.
std::string half_built_name(std::string table);
/// The inverse. Nothing for any other name.
std::optional<std::string> table_of_half_built(const std::string& name);

/// `version` is that of the game's hints.
Result<void> save_half_built(TableStore& store, Retrograde& analysis, int version);
/// Takes a new analysis to where the stored one was. A copy that is missing, damaged or of another
/// version leaves it at its start.
void restore_half_built(const TableStore& store, Retrograde& analysis, int version);

}  // namespace gamesolve::detail
