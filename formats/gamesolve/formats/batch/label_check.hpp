#pragma once

#include <string>
#include <string_view>

#include "gamesolve/formats/notation.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

enum class Agreement {
  unchecked,  ///< there is no label, or a limit stopped the search before it could tell
  agrees,
  differs,
};

struct LabelCheck {
  Agreement agreement = Agreement::unchecked;
  std::string difference{};  ///< a sentence, if it differs
};

struct LabelClaim : Claim {
  std::optional<Outcome> outcome;
};

/// What a label claims. In a game without labels of its own, it is a score or an outcome.
Result<LabelClaim> read_claim(const Notation& notation, std::string_view label);

/// Compares a claim with the solution that `query` gave. A claimed move other than the solution's
/// is searched, since several may be equally good.
Result<LabelCheck> check_claim(const LabelClaim& claim, const Position& position,
                               const Solution& solution, Solver& solver, const Query& query);

}  // namespace gamesolve::detail
