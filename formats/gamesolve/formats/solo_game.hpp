#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gamesolve/core/solo.hpp"
#include "gamesolve/formats/notation.hpp"
#include "gamesolve/search/solver.hpp"

// How a game for one player is read and printed. Its solver is a SoloProblem.
namespace gamesolve {

enum class ReportForm { text, coloured_text, json, svg };

/// An answer, ready to print.
struct Report {
  /// In the form that was asked for. JSON is one object without a line end.
  std::string body;
  /// For tables: one value for each of SoloGame::columns.
  std::vector<std::string> row;
  bool exact = true;        ///< false if a limit stopped the search
  std::uint64_t nodes = 0;  ///< searched, in a game that counts them
};

struct SoloQuery {
  ReportForm form = ReportForm::text;
  Query limits;
  SolverOptions resources;
  /// Those of SoloGame::switches that were given.
  std::vector<std::string> switches;

  /// What the solver is asked. Its clock starts now.
  SoloRequest request() const;
};

/// A valid position of a game for one player.
class SoloPosition {
 public:
  virtual ~SoloPosition() = default;

  /// The canonical form, history included.
  virtual Setup setup() const = 0;
  virtual std::string line() const = 0;
  virtual std::string show(ReportForm form) const = 0;
  /// Whether the game is over, and how: a phrase, or a JSON object with `game`, `valid` and `over`.
  virtual std::string status(ReportForm form) const = 0;

  /// What may be added to Setup::moves.
  virtual std::vector<std::string> legal_moves() const = 0;

  /// Valid as long as this position is.
  virtual const SoloProblem& problem() const = 0;
  /// Prints a solution of problem().
  virtual Report report(const SoloSolution& solution, ReportForm form) const = 0;
  /// Moves an error of problem() to its place in the file.
  virtual Error placed(Error error) const { return error; }

  /// For a program that wants no structs: the problem's check() or solve(), and then placed() or
  /// report().
  Result<void> check(const Query& limits) const;
  Result<Report> solve(const SoloQuery& query) const;
};

struct SoloGame {
  GameInfo info;
  Notation notation;
  /// Flags without a value that `solve` and `batch` take, such as `trust-flags`.
  std::vector<OptionInfo> switches;
  std::vector<std::string> columns;
  std::function<Result<std::shared_ptr<const SoloPosition>>(const Setup&)> open;
  /// Reads a binary format of the game's own; gives nothing if the bytes are not in it.
  std::function<std::optional<Result<Setup>>(std::string_view bytes)> read_binary;
};

}  // namespace gamesolve
