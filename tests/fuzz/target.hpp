#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// What libFuzzer drives, and the ordinary tests replay. `scripts/fuzz` runs them.
namespace gamesolve::fuzz {

struct Target {
  std::string name;
  /// Gives the bytes to a reader, and tells whether it took them. Throws if it breaks a promise.
  std::function<bool(std::string_view)> run;
  /// Inputs to begin from, made from samples/.
  std::function<std::vector<std::string>()> seeds;
};

/// One for each game, and one for files that must show which game they hold.
std::vector<Target> game_targets();
/// Files of several records, one for each notation of a game's own.
std::vector<Target> record_targets();
/// Batches, leagues, and the files of long runs.
std::vector<Target> stream_targets();
/// Proofs, books and tables.
std::vector<Target> evidence_targets();
std::vector<Target> guide_targets();
/// Checkpoints and half-built tables.
std::vector<Target> checkpoint_targets();
/// The commands of the engine protocols.
std::vector<Target> protocol_targets();
/// Marks, JSON, CSV and the values of flags.
std::vector<Target> small_targets();

const std::vector<Target>& targets();

}  // namespace gamesolve::fuzz
