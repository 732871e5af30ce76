#include "gamesolve/games/mnk/mnk.hpp"

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/games/mnk/gomoku/tournament.hpp"
#include "gamesolve/games/mnk/hints.hpp"
#include "gamesolve/learning/weights.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::mnk {
namespace {

Result<Record> open(const Game::Info& info, const Setup& setup) {
  const Result<Size> size = Hinted<1>::size_of(setup);
  if (!size) return size.error();
  if (size->cells() <= 64) return open_with<Hinted<1>>(info, setup);
  if (size->cells() <= 256) return open_with<Hinted<4>>(info, setup);
  return open_with<Hinted<7>>(info, setup);
}

constexpr std::array gomoku_rules = {"freestyle", "standard", "renju"};

Result<Record> open_under(const std::string& rule, const Game::Info& info, Setup setup) {
  setup.options["rule"].text = rule;
  if (rule != "freestyle") return gamesolve::gomoku::open_tournament(info, setup);
  setup.options.erase("rule");
  return open(info, setup);
}

Result<Record> open_gomoku(const Game::Info& info, Setup setup) {
  if (setup.rows.empty()) setup.options.try_emplace("size", Token{"15x15"});
  setup.options.try_emplace("k", Token{"5"});
  const Token* stated = setup.option("rule");
  const std::string rule = stated != nullptr ? detail::lowercase(stated->text) : "freestyle";
  if (std::ranges::find(gomoku_rules, rule) == gomoku_rules.end()) {
    return Error{"the rule is freestyle, standard or renju, not " + detail::in_quotes(stated->text),
                 stated->place};
  }
  Result<Record> record = open_under(rule, info, setup);
  if (record) return record;
  // Many records do not state their rule.
  Error error = record.error();
  std::string lead = rule == "freestyle"
                         ? "; an overline wins in freestyle, but this game fits --rule "
                         : "; this game fits --rule ";
  for (const char* other : gomoku_rules) {
    if (other != rule && open_under(other, info, setup))
      error.message += std::exchange(lead, " or ") + other;
  }
  return error;
}

std::vector<OptionInfo> options(const std::string& size, const std::string& k) {
  return {{"size", "columns x rows, up to 20x20 (default " + size + ")", "7x7"},
          {"k", "stones in a row that win (default " + k + ")", "5", true}};
}

}  // namespace

GAMESOLVE_EMBEDDED(mnk_evaluation_bin)

const Evaluation& trained_evaluation() {
  static const Evaluation& evaluation = detail::weights_in<Evaluation>(mnk_evaluation_bin());
  return evaluation;
}

Game game() {
  return {{.name = "mnk",
           .summary = "k or more in a row, on a board of any size",
           .options = options("3x3", "3"),
           .has_threats = true},
          open};
}

Game gomoku() {
  std::vector<OptionInfo> all = options("15x15", "5");
  all.push_back({.name = "rule",
                 .help = "freestyle (the default); standard, where only exactly five win; or renju",
                 .example = "standard",
                 .choices = {gomoku_rules.begin(), gomoku_rules.end()}});
  return {{.name = "gomoku",
           .summary = "Five or more in a row on a 15x15 board",
           .options = all,
           .has_threats = true},
          open_gomoku};
}

}  // namespace gamesolve::mnk
