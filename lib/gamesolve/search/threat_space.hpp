#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/position.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/core/zone_rules.hpp"
#include "gamesolve/search/savable.hpp"
#include "gamesolve/search/threats.hpp"

namespace gamesolve {
namespace detail {

class Monitor;
struct Proof;

/// A game's own search for wins by threats, in which the defender's far moves are refuted together.
/// It finds deep wins, but neither the fastest nor that there is none.
class ThreatSpace {
 public:
  struct Attempt {
    /// The length of the win, if one is found.
    std::optional<int> plies;
    /// Its longest line, from the position on.
    std::vector<std::string> line{};
    /// The nodes that it should still take. Nothing once there is no more to try.
    std::optional<double> cost{};
  };

  virtual ~ThreatSpace() = default;

  /// The nodes that it deserves for each one of the other searches. 0 if it runs only on request.
  virtual int weight(const Position& position) const = 0;
  /// Once for each question. What does not follow from `root` may then be forgotten.
  virtual void begin(const Position& root) = 0;
  /// Asking again resumes.
  virtual Attempt seek(const Position& position, Player attacker, Threats threats,
                       std::uint64_t budget, Monitor& monitor, int threads) = 0;
  /// After begin().
  virtual Savables savables() = 0;
  /// Adds the strategy, with its zones, of the win that seek() has just found. False if it has over
  /// `most_nodes`.
  virtual bool write_proof(Proof& proof, std::size_t most_nodes) = 0;
};

}  // namespace detail

/// Null where these rules have none. `memory` is its cap.
template <class R>
concept HasThreatSpace = requires(const R& rules, std::size_t memory) {
  { rules.threat_space(memory) } -> std::same_as<std::unique_ptr<detail::ThreatSpace>>;
};

/// No hint, but a part of the rules: `verify` trusts it. Null where these rules have none.
template <class R>
concept HasZoneRules = requires(const R& rules, const StateOf<R>& state) {
  { rules.zone_rules(state) } -> std::same_as<std::unique_ptr<detail::ZoneRules>>;
};

}  // namespace gamesolve
