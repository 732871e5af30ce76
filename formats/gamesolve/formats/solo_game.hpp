#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gamesolve/formats/notation.hpp"
#include "gamesolve/search/solver.hpp"

// Games for one player have no opponent to search against, so each answers the commands itself.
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
  /// Finds the faults that take too long to look for on opening. solve() finds them too.
  virtual Result<void> check(const Query& /*limits*/) const { return {}; }
  /// What may be added to Setup::moves.
  virtual std::vector<std::string> legal_moves() const = 0;
  virtual Result<Report> solve(const SoloQuery& query) const = 0;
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
