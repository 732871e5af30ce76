#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::cli {

/// `--time`, `--memory` and `--threads`.
Flags resource_flags();
/// `--no-book` and `--book`.
Flags book_flags();
/// `--all`, `--weak` and `--mate`.
Flags question_flags(const Catalog& catalog);
Flags threat_flags(const Catalog& catalog);
/// `--estimate` and `--no-estimate`.
Flags estimate_flags();
Result<Estimating> read_estimating(const Arguments& arguments);
/// The switches of the games for one player.
Flags solo_flags(const Catalog& catalog);
/// A flag of that group with a meaning of one command's own. List it before the usual one.
Flag search_flag(std::string name, std::string value, std::string help);

/// What those flags ask for. The query stops on Ctrl-C and draws the progress line.
struct Search {
  SolverOptions options;
  Query query;
  std::optional<int> mate;

  /// The position with the turn counter that `--mate` stands for.
  Result<Position> posed(const Position& position) const;
};

Result<Search> read_search_flags(Invocation& invocation);
/// An error if the flags ask what only a game for two can answer.
Result<SoloQuery> solo_query(const Invocation& invocation, const Search& search,
                             const SoloGame& game);

/// Runs the game's solver, and has the position print what it found.
Result<Report> solve_solo(const SoloPosition& position, const SoloQuery& query);

/// 0, for all cores, without `--threads`.
Result<int> read_threads(const Arguments& arguments);
Result<std::uint64_t> read_seed(const Arguments& arguments, std::uint64_t fallback);

}  // namespace gamesolve::cli
