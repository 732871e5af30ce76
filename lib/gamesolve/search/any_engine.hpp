#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/search/monitor.hpp"
#include "gamesolve/search/savable.hpp"
#include "gamesolve/search/solver.hpp"
#include "gamesolve/search/training.hpp"

namespace gamesolve::detail {

enum class Method {
  alpha_beta,
  dfpn,
  closed_set,  ///< only where play can cycle, and for the targets 0 and 1
};

/// The answer to "is the score at least `target`?"
struct Answer {
  Score bound = 0;
  std::string move;  ///< one that reaches the bound, if that is a lower bound; empty for a claim
};

/// States with the same key have scores that differ as their `banked` parts do.
struct CanonicalKey {
  std::string key;
  Score banked = 0;
};

struct EstimateRequest {
  Limits limits;
  bool all = false;         ///< of every legal move, not only the best
  bool uses_proofs = true;  ///< the tablebases and the exact search's table
  int threads = 1;
  int depth = max_score;
};

/// The search for one variant, with its types erased. States are unfinished ones of that variant,
/// and scores take no account of a turn counter.
class AnyEngine {
 public:
  virtual ~AnyEngine() = default;

  /// Once for each position, before anything is asked about it.
  virtual void begin(const Position& root, Monitor& monitor) = 0;
  /// Between searches: lets tables grow in step with the work so far.
  virtual void prepare(const Position& root, Monitor& monitor) = 0;
  virtual bool has_dfpn() const = 0;
  /// Nothing if `budget` nodes were not enough, or the monitor expired. Asking again resumes.
  virtual std::optional<Answer> test(const Position& position, Score target, Method method,
                                     std::uint64_t budget, Monitor& monitor) = 0;

  virtual ProbeResult probe(const Position& position) const = 0;
  virtual Bounds score_range(const AnyState& state) const = 0;
  virtual std::optional<Score> first_target(const AnyState& state) = 0;
  /// The moves that a test of `target` would try, in its order.
  virtual std::vector<std::string> move_order(const AnyState& state, Score target) const = 0;
  /// Best first. It may be called from a report of progress.
  virtual std::vector<Estimate> estimate(const Position& position,
                                         const EstimateRequest& request) = 0;

  virtual CanonicalKey canonical_key(const AnyState& state) const = 0;
  virtual std::span<const std::byte> built_in_book() const = 0;

  /// What a checkpoint keeps, once begin() has been called. The engine must outlive them.
  virtual Savables savables(const Position& root) = 0;
  virtual int key_version() const = 0;

  virtual Result<Training> train(const Position& root, Monitor& monitor, bool afresh) = 0;

  /// What df-pn thinks is left to do to show a win of any length, or else a loss. Nothing if it
  /// needs a horizon in this game.
  virtual std::optional<float> cost_of_winning(const Position& position, bool win) const = 0;
};

}  // namespace gamesolve::detail
