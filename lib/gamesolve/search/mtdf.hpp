#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gamesolve/book/index.hpp"
#include "gamesolve/core/position.hpp"
#include "gamesolve/search/any_engine.hpp"

namespace gamesolve::detail {

/// What a root search has proven.
struct Finding {
  Bounds value;                     ///< under the position's turn counter
  Bounds counter_free;              ///< the same, were there no counter
  std::optional<std::string> move;  ///< reaches `value.lower`
  bool complete = false;            ///< all that was asked
};

/// Narrows the value of one unfinished position by null-window tests, and chooses which to make.
/// Tests run in slices that double, so that cheap guesses can be tried between them and tables can
/// grow. The memo table makes a test that is asked again resume.
class RootSearch {
 public:
  /// `known` are bounds on the counter-free value. The value is wanted strictly inside `window`.
  RootSearch(AnyEngine& engine, BookIndex& book, Watch& watch, const Position& position,
             Bounds window, Bounds known = {});

  /// `reports` makes its bounds those of the progress line. If it gives up after `most_nodes`,
  /// another call goes on from there.
  Finding run(bool wants_move, bool reports, std::uint64_t most_nodes = no_limit);
  static constexpr std::uint64_t no_limit = std::uint64_t{1} << 62;

 private:
  Bounds value() const;
  /// The targets that are still open.
  Bounds open() const;
  bool settled() const { return open().lower > open().upper; }
  bool has_move() const;

  bool must_stop() { return watch_.nodes >= last_node_ || watch_.expired(); }
  void look_up();
  void pause();
  std::uint64_t spent() const { return watch_.nodes - first_node_; }
  std::uint64_t slice() const;
  /// Whether the value reaches `target`, or nothing if `budget` was not enough to tell.
  std::optional<bool> test(Score target, Method method, std::uint64_t budget);

  void narrow();
  void probe_extremes(std::uint64_t budget);
  void probe_by_proof_numbers(std::uint64_t budget);
  void seek_end(bool win, int plies, std::uint64_t budget);
  Score next_score() const;
  Score next_distance() const;
  void find_move();

  AnyEngine& engine_;
  BookIndex& book_;
  Watch& watch_;
  const Position& position_;
  Bounds window_;
  Bounds proven_;
  bool reports_ = false;
  std::optional<Answer> best_;

  std::uint64_t first_node_;
  std::uint64_t last_node_ = 0;
  std::uint64_t next_pause_;
  std::optional<Score> guess_;
  int successes_ = 0;  ///< of the main line of tests
  int failures_ = 0;
  std::uint64_t spent_on_extremes_ = 0;
  int stride_ = 1;  ///< of the probes at the extremes
};

/// A win or a loss that outlasts the position's turn counter is a tie.
Bounds under_counter(const Position& position, Bounds counter_free);

/// The bounds after a move whose own value lies within `before`.
Bounds bounds_after(Step step, Bounds before);

}  // namespace gamesolve::detail
