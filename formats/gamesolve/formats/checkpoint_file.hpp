#pragma once

#include <memory>
#include <string>

#include "gamesolve/search/checkpoint_store.hpp"

namespace gamesolve {

/// For Query::checkpoint. The file need not exist. Each save takes its place whole, and waits for
/// the disk. An error unless that can be done.
Result<std::shared_ptr<CheckpointStore>> checkpoint_file(const std::string& path);

}  // namespace gamesolve
