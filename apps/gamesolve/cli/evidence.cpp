#include "gamesolve/cli/evidence.hpp"

#include <algorithm>
#include <filesystem>

#include "gamesolve/analysis/memory_shares.hpp"
#include "gamesolve/analysis/proof/zone_prover.hpp"
#include "gamesolve/formats/reports/proof_file.hpp"
#include "gamesolve/formats/reports/tree_report.hpp"
#include "gamesolve/formats/text/json_writer.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

/// What a page adds unasked must not hold it up: each part may take this long, and a few times what
/// the solution took.
constexpr double page_seconds = 1;
constexpr double page_effort = 4;

}  // namespace

Flags proof_flags() {
  return {
      {.name = "proof",
       .value = "FILE",
       .help = "Also write a proof of the outcome, for `verify`",
       .group = "Output",
       .written = true},
      {.name = "proof-limit",
       .value = "N",
       .help = "Refuse a proof of more nodes. " + with_commas(default_proof_nodes) + " by default",
       .group = "Output"},
      {.name = "tree",
       .help = "Also print the key, each defence, and the refutation of each try",
       .group = "Output"}};
}

Result<std::optional<ProofOrder>> read_proof_flags(const Arguments& arguments,
                                                   SolverOptions& options) {
  const auto limit = arguments.number("proof-limit", default_proof_nodes, 1, max_proof_nodes);
  if (!limit) return limit.error();
  if (!arguments.has("proof")) {
    if (arguments.has("proof-limit")) return usage_error("--proof-limit needs --proof FILE");
    return std::optional<ProofOrder>();
  }
  const std::string path = arguments.text("proof");
  if (path.empty() || path == "-") return usage_error("--proof needs the name of a file");

  const std::size_t fitting = reserve_proof_nodes(options);
  const auto asked = static_cast<std::size_t>(*limit);
  return std::optional(
      ProofOrder{path, std::min(asked, fitting), asked <= fitting ? "--proof-limit" : "--memory"});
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
      solution_(solution),
      limits_(query.time ? std::optional(*query.time - Seconds(solution.seconds)) : std::nullopt) {}

Query Evidence::query_in_time_left() const {
  Query query = query_;
  query.time = limits_.time_left();
  return query;
}

Result<void> Evidence::save_proof(const ProofOrder& order) {
  if (solution_.no_threat_win) {
    invocation_.say("No proof was written: there is no such win.");
    return {};
  }
  const std::size_t most = order.most_nodes;
  const Result<ProofAttempt> attempt =
      solution_.outcome
          ? prove_briefly(solver_, position_, *solution_.outcome, query_in_time_left(), most)
          : ProofAttempt{};
  if (!attempt) return attempt.error();
  if (attempt->proof) return detail::save_proof(*attempt->proof, order.path);
  invocation_.note_inexact();
  invocation_.say(attempt->too_large
                      ? "No proof was written: it has more than the limit of " + with_commas(most) +
                            " nodes or " + with_commas(most * proof_moves_per_node) + " moves. " +
                            order.limiting_flag + " raises that."
                      : "No proof was written: the search was stopped first.");
  return {};
}

Result<std::string> Evidence::with_tree(const std::string& answer) {
  if (invocation_.form() != Form::text && invocation_.form() != Form::json)
    return usage_error("--tree goes with text or --json");
  if (!solution_.outcome || position_.ending()) return answer;
  const Result<SolutionTree> tree =
      solution_tree(solver_, position_, solution_, query_in_time_left());
  if (!tree) return tree.error();
  if (!tree->is_whole) invocation_.note_inexact();
  if (invocation_.form() == Form::text) return answer + tree_text(*tree, position_.turn());
  std::string text;
  JsonWriter(text).begin_object().members_of(answer).key("tree").raw(tree_json(*tree)).end_object();
  return text;
}

Result<std::string> Evidence::page(const Input& input) {
  const auto modest = [&] {
    Query left = query_in_time_left();
    const Seconds most(page_seconds + page_effort * solution_.seconds);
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
