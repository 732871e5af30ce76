#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gamesolve/book/index.hpp"
#include "gamesolve/core/position.hpp"
#include "gamesolve/search/any_engine.hpp"
#include "gamesolve/search/threat_search.hpp"

namespace gamesolve::detail {

/// What a root search has proven.
struct Finding {
  Bounds value;                         ///< under the position's turn counter
  Bounds counter_free;                  ///< the same, were there no counter
  std::optional<std::string> move;      ///< reaches `value.lower`
  bool complete = false;                ///< all that was asked
  std::optional<DrawRule> draw_rule{};  ///< the cause of a tie
  std::vector<std::string> line{};      ///< from `move` on, if the win is one by threats
};

/// MTD(f): narrows the value of one unfinished position by null-window tests. Each test runs in
/// slices of doubling size, so that tables can grow and other tests can have a turn between them.
/// A test that is asked again resumes from the transposition table.
class RootSearch {
 public:
  /// `known` are bounds on the counter-free value. The value is wanted strictly inside `window`.
  /// The length of a win that the draw rules make longer gets only `length_nodes`.
  RootSearch(AnyEngine& engine, const ThreatSearch& threats, BookIndex& book, Monitor& monitor,
             const Position& position, Bounds window, Bounds known, std::uint64_t length_nodes);

  /// `reports` makes its bounds those of the progress line. If it gives up after `most_nodes`,
  /// another call goes on from there.
  Finding run(bool wants_move, bool reports, std::uint64_t most_nodes = no_limit);
  static constexpr std::uint64_t no_limit = std::uint64_t{1} << 62;

  /// What a checkpoint keeps of it.
  struct Standing {
    Bounds proven;
    std::optional<Answer> best;
    std::optional<Score> guess;
    int successes = 0;
    int failures = 0;
  };
  Standing standing() const { return {proven_, best_, guess_, successes_, failures_}; }
  void resume(const Standing& earlier) {
    proven_ = proven_ & earlier.proven;
    best_ = earlier.best;
    guess_ = earlier.guess;
    successes_ = earlier.successes;
    failures_ = earlier.failures;
  }

 private:
  Bounds value() const;
  /// The targets that are still open.
  Bounds open() const;
  bool settled() const { return gave_up_length_ || open().lower > open().upper; }
  void weigh_length();
  std::optional<DrawRule> draw_rule() const;
  bool has_move() const;
  bool has_winner() const { return value().lower > 0 || value().upper < 0; }
  /// Whether it is still to be shown that the side to move wins, or else that it loses.
  bool is_open(bool win) const;

  bool must_stop() { return monitor_.nodes >= last_node_ || monitor_.expired(); }
  void look_up();
  void between_slices();
  std::uint64_t spent() const { return monitor_.nodes - first_node_; }
  std::uint64_t slice() const;
  /// Whether the value reaches `target`, or nothing if `budget` was not enough to tell.
  std::optional<bool> test(Score target, Method method, std::uint64_t budget);
  /// The same for the value without the turn counter.
  std::optional<bool> test_counter_free(Score target, Method method, std::uint64_t budget);

  void mtdf_step();
  std::uint64_t seek_threats(std::uint64_t budget);
  bool win_by_threats(Bounds targets, std::uint64_t budget);
  void recall_threats(std::uint64_t budget);
  void step_with_cycles(std::uint64_t budget);
  bool seek_any_win(std::uint64_t budget);
  void seek_tie(std::uint64_t budget);
  void deepen(std::uint64_t budget);
  void run_dfpn(std::uint64_t budget);
  void seek_win(bool win, int plies, std::uint64_t budget);
  Score next_score() const;
  Score next_distance() const;
  void find_move();

  AnyEngine& engine_;
  ThreatSearch threats_;
  std::optional<ThreatWin> threat_win_;
  BookIndex& book_;
  Monitor& monitor_;
  const Position& position_;
  Bounds window_;
  Bounds proven_;
  bool reports_ = false;
  std::optional<Answer> best_;

  std::uint64_t length_nodes_;
  std::optional<std::uint64_t>
      lengthened_at_;  ///< the node at which only the length was left to find
  bool gave_up_length_ = false;

  std::uint64_t first_node_;
  std::uint64_t last_node_ = 0;
  std::uint64_t next_pause_;
  std::optional<Score> guess_;
  int successes_ = 0;  ///< of MTD(f)'s own tests
  int failures_ = 0;
  std::uint64_t spent_deepening_ = 0;
  std::uint64_t spent_on_threats_ = 0;
  int stride_ = 1;  ///< the plies that one step of deepening adds
};

/// A win or a loss that outlasts the position's turn counter is a tie.
Bounds under_counter(const Position& position, Bounds counter_free);

/// The bounds after a move whose own value lies within `before`.
Bounds bounds_after(Step step, Bounds before);

}  // namespace gamesolve::detail
