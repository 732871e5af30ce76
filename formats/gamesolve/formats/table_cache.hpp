#pragma once

#include <memory>
#include <string>

#include "gamesolve/search/table_store.hpp"

namespace gamesolve {

/// Keeps each table as `NAME.table` in a folder, which is made when the first is written. Any
/// number of processes may share it.
std::shared_ptr<TableStore> table_store_in(std::string folder);

/// The file in which that store keeps a name.
std::string stored_path(const std::string& folder, const std::string& name);

/// The store in `$XDG_CACHE_HOME/gamesolve` or `~/.cache/gamesolve`. Null if there is no such
/// place.
std::shared_ptr<TableStore> default_table_store();

}  // namespace gamesolve
