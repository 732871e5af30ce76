#include "gamesolve/cli/evidence.hpp"

#include <algorithm>
#include <filesystem>

#include "gamesolve/formats/reports/proof_file.hpp"
#include "gamesolve/proof/prover.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

/// What a page adds unasked must not hold it up: each part may take this long, and a few times what
/// the solution took.
constexpr double page_seconds = 1;
constexpr double page_effort = 4;

Result<long long> proof_limit(const Arguments& arguments) {
  return arguments.number("proof-limit", default_proof_nodes, 1, max_proof_nodes);
}

bool same_file(const std::string& one, const std::string& other) {
  std::error_code problem;
  return one == other || std::filesystem::equivalent(one, other, problem);
}

}  // namespace

Flags proof_flags() {
  return {
      {.name = "proof",
       .value = "FILE",
       .help = "Also write a proof of the outcome, for `verify`",
       .group = "Output"},
      {.name = "proof-limit",
       .value = "N",
       .help = "Refuse a proof of more nodes. " + with_commas(default_proof_nodes) + " by default",
       .group = "Output"}};
}

Provenance provenance_of(const Input& input) {
  const std::string name = std::filesystem::path(input.path).filename().string();
  return {name == "-" ? "" : name, input.setup().comments};
}

Evidence::Evidence(Invocation& invocation, Solver& solver, const Query& query,
                   const Position& position, const Solution& solution)
    : invocation_(invocation),
      solver_(solver),
      query_(query),
      position_(position),
      solution_(solution) {}

Result<void> Evidence::check_flags(const Arguments& arguments) {
  if (const Result<long long> limit = proof_limit(arguments); !limit) return limit.error();
  if ((arguments.has("proof") || arguments.has("html")) && arguments.operands.size() > 1) {
    return usage_error("--proof and --html are for one position, so give one file");
  }
  if (!arguments.has("proof")) {
    if (arguments.has("proof-limit")) return usage_error("--proof-limit needs --proof FILE");
    return {};
  }
  const std::string path = arguments.text("proof");
  if (path.empty() || path == "-") return usage_error("--proof needs the name of a file");
  if (same_file(path, arguments.text("output")) ||
      (!arguments.operands.empty() && same_file(path, arguments.operands.front()))) {
    return usage_error("--proof needs a file of its own, which is neither the game nor that of -o");
  }
  return {};
}

Query Evidence::limits() const {
  Query left = query_;
  if (left.time) {
    *left.time -= std::chrono::steady_clock::now() - start_;
    *left.time -= std::chrono::duration<double>(solution_.seconds);
  }
  return left;
}

Result<void> Evidence::save_proof() {
  if (!invocation_.arguments.has("proof")) return {};
  const auto most = static_cast<std::size_t>(*proof_limit(invocation_.arguments));
  const Result<ProofAttempt> attempt =
      solution_.outcome ? prove(solver_, position_, *solution_.outcome, limits(), most)
                        : ProofAttempt{};
  if (!attempt) return attempt.error();
  if (attempt->proof)
    return detail::save_proof(*attempt->proof, invocation_.arguments.text("proof"));
  invocation_.note_inexact();
  invocation_.say(attempt->too_large
                      ? "No proof was written: it has more than the limit of " + with_commas(most) +
                            " nodes or " + with_commas(most * proof_moves_per_node) +
                            " moves. --proof-limit raises that."
                      : "No proof was written: the search was stopped first.");
  return {};
}

Result<std::string> Evidence::page(const Input& input) {
  const auto modest = [&] {
    Query left = limits();
    const std::chrono::duration<double> most(page_seconds + page_effort * solution_.seconds);
    left.time = std::min(left.time.value_or(most), most);
    return left;
  };
  const Result<ProofAttempt> attempt =
      solution_.outcome ? prove(solver_, position_, *solution_.outcome, modest(), page_proof_nodes)
                        : ProofAttempt{};
  if (!attempt) return attempt.error();
  Solution shown = solution_;
  if (!query_.all) {
    Result<std::vector<MoveValuation>> moves = survey_moves(solver_, position_, shown, modest());
    if (!moves) return moves.error();
    shown.moves = *std::move(moves);
  }
  const std::optional<Proof>& proof = attempt->proof;
  return solution_page(provenance_of(input), position_, shown, proof ? &*proof : nullptr);
}

}  // namespace gamesolve::cli
