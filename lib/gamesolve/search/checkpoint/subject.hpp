#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gamesolve/core/bytes.hpp"
#include "gamesolve/search/any_engine.hpp"

namespace gamesolve::detail::checkpoint {

/// What a checkpoint is about. Stored files depend on how these are made, so that must never
/// change.
struct Subject {
  Subject(const Position& root, const AnyEngine& engine);
  explicit Subject(ByteReader& bytes);

  void write(ByteWriter& bytes) const;
  /// How a checkpoint about this is foreign to `wanted`, if it is. Keys do not count.
  std::optional<std::string> mismatch(const Subject& wanted) const;

  std::string variant;
  /// The board, the turn counter and the history, in the game's own symbols.
  std::string position;
  /// These sum up random games from the position: their moves and results, and their keys. So they
  /// change with rules and keys whose names have stayed the same.
  std::uint64_t rules = 0;
  std::uint64_t keys = 0;
};

}  // namespace gamesolve::detail::checkpoint
