#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/limits.hpp"
#include "gamesolve/formats/pages/page.hpp"

namespace gamesolve::cli {

/// `--proof`, `--proof-limit` and `--tree`.
Flags proof_flags();

/// What those flags ask for.
struct ProofOrder {
  std::string path;
  std::size_t most_nodes = 0;
  std::string limiting_flag;  ///< the one that would allow more
};

/// Nothing without `--proof`. The proof's share of `--memory` is taken from `options`.
Result<std::optional<ProofOrder>> read_proof_flags(const Arguments& arguments,
                                                   SolverOptions& options);

/// What a page may tell of an input: its comments and its name, but not its folder.
detail::Provenance provenance_of(const Input& input);

/// What backs up a solution: the file of `--proof`, the tree of `--tree` and the page of `--html`.
/// Their searches share what the solution has left of `--time`.
class Evidence {
 public:
  Evidence(Invocation& invocation, Solver& solver, const Query& query, const Position& position,
           const Solution& solution);

  /// A limit is told to the invocation, and is not an error.
  Result<void> save_proof(const ProofOrder& order);
  /// The text of a solution, or its JSON object, with the tree of `--tree` added.
  Result<std::string> with_tree(const std::string& answer);
  Result<std::string> page(const Input& input);

 private:
  Query query_in_time_left() const;

  Invocation& invocation_;
  Solver& solver_;
  const Query& query_;
  const Position& position_;
  const Solution& solution_;
  Limits limits_;
};

}  // namespace gamesolve::cli
