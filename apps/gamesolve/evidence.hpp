#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/formats/pages/page.hpp"

namespace gamesolve::cli {

/// `--proof` and `--proof-limit`.
Flags proof_flags();

/// What a page may tell of an input: its comments and its name, but not its folder.
detail::Provenance provenance_of(const Input& input);

/// What backs up a solution: the file of `--proof` and the page of `--html`. Their searches share
/// what the solution has left of `--time`.
class Evidence {
 public:
  Evidence(Invocation& invocation, Solver& solver, const Query& query, const Position& position,
           const Solution& solution);

  /// A usage error if the flags do not fit the rest of the command line.
  static Result<void> check_flags(const Arguments& arguments);

  /// Does nothing without `--proof`. A limit is told to the invocation, and is not an error.
  Result<void> save_proof();
  Result<std::string> page(const Input& input);

 private:
  Query limits() const;

  Invocation& invocation_;
  Solver& solver_;
  const Query& query_;
  const Position& position_;
  const Solution& solution_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace gamesolve::cli
