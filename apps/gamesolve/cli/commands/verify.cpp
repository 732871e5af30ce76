#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/proof_file.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/formats/text/json_document.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

std::optional<std::string> winner_of(const Proof& proof) {
  if (proof.outcome == Outcome::tie) return std::nullopt;
  return proof.start.info().player_name(proof.sides().front());
}

std::string claim_json(const Proof& proof) {
  const GameInfo& info = proof.start.info();
  return json_text(
      {{"game", info.name},
       {"valid", true},
       {"turn", info.player_name(proof.start.turn())},
       {"outcome", outcome_name(proof.outcome)},
       {"winner", or_null(winner_of(proof))},
       {"nodes", proof.nodes.size()},
       {"start", Json::parse(write_json(Record::leading_to(proof.start).setup(), info))}});
}

std::string claim_text(const Proof& proof, bool colour) {
  const Position& start = proof.start;
  const std::optional<std::string> winner = winner_of(proof);
  std::string claim = winner ? *winner + " wins" : "a tie, since neither side can force a win";
  if (start.plies_left()) claim += " within " + counted(*start.plies_left(), "ply", "plies");
  if (start.history() != nullptr && !start.has_draw_rules())
    claim += ", with no draw by fifty moves or repetition";
  return draw_text(start.picture(), {}, colour) + '\n' + start.variant() + ". " +
         describe_status(start) + ".\nProven: " + claim +
         ".\nNodes checked: " + with_commas(proof.nodes.size()) + '\n';
}

Result<void> verify(Invocation& invocation) {
  invocation.error_members = R"({"valid":false})";
  const std::vector<std::string>& paths = invocation.arguments.operands;
  invocation.names_files = paths.size() > 1;
  for (const std::string& path : paths) {
    Result<LineReader> lines = LineReader::open(path);
    const Result<Proof> proof =
        lines ? read_sound_proof(invocation.catalog, *lines) : lines.error();
    // Ctrl-C may have cut the input short.
    if (invocation.should_stop()) break;
    const std::string name = input_name(path);
    if (!proof) {
      invocation.report(proof.error(), {name});
    } else if (invocation.form() == Form::json) {
      invocation.print_object(claim_json(*proof), name);
    } else {
      if (invocation.names_files) invocation.print_line(printable(name) + ':');
      invocation.print(claim_text(*proof, invocation.colour()));
    }
  }
  return {};
}

}  // namespace

Command verify_command(const Catalog& /*catalog*/) {
  return {.name = "verify",
          .summary = "Check a proof with the rules alone",
          .operands = {"PROOF...", "A file from `solve --proof`; - is standard input.", 1,
                       Operands::many},
          .flags = {output_flags({Form::json})},
          .examples = {"verify win.proof"},
          .run = verify};
}

}  // namespace gamesolve::cli
