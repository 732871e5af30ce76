#include <algorithm>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/help/wording.hpp"
#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

/// Text as roff needs it, with what stands in backquotes in bold.
std::string escaped(std::string_view text) {
  std::string roff = text.starts_with('.') ? "\\&" : "";
  bool bold = false;
  for (const char c : text) {
    switch (c) {
      case '\\':
        roff += "\\e";
        break;
      case '-':
        roff += "\\-";
        break;
      case '\'':
        roff += "\\(aq";
        break;
      case '"':
        roff += "\\(dq";
        break;
      case '\n':
        roff += ' ';
        break;
      case '`':
        roff += std::exchange(bold, !bold) ? "\\fR" : "\\fB";
        break;
      default:
        roff += c;
    }
  }
  return roff;
}

std::string heading(std::string_view macro, std::string_view title) {
  return std::string(macro) + " \"" + escaped(title) + "\"\n";
}

std::string paragraph(std::string_view text) {
  return text.empty() ? "" : ".PP\n" + escaped(text) + '\n';
}

std::string entry(const std::string& term, std::string_view meaning) {
  return ".TP\n" + escaped('`' + term + '`') + '\n' + escaped(meaning) + '\n';
}

/// The man page. A flag that many commands share is explained once.
class Manual {
 public:
  Manual(const Command& program, const Catalog& catalog)
      : program_(program), catalog_(catalog), paths_(all_commands(program)) {
    constexpr int many = 3;
    Flags all;
    for (const CommandPath& path : paths_) {
      std::ranges::copy(path.command->all_flags(), std::back_inserter(all));
    }
    for (const Flag& flag : all) {
      if (flag.group.empty() || flag.group == game_options_group || is_shared(flag)) continue;
      if (std::ranges::count(all, flag) >= many) shared_.push_back(flag);
    }
  }

  std::string text() const {
    return opening() + commands() + shared_options() + games() + closing();
  }

 private:
  bool is_shared(const Flag& flag) const { return std::ranges::count(shared_, flag) > 0; }

  std::string opening() const {
    std::string title = program_.name;
    std::ranges::transform(title, title.begin(), detail::to_upper);
    std::string summary = program_.summary;
    summary[0] = detail::to_lower(summary[0]);
    return ".TH " + escaped(title) +
           " 1 \"\" \"gamesolve " GAMESOLVE_VERSION "\"\n.nr HY 0\n.nh\n.ad l\n" +
           heading(".SH", "NAME") + escaped(program_.name + " - " + summary) + '\n' +
           heading(".SH", "SYNOPSIS") + escaped(synopsis(paths_.front())) + '\n' +
           heading(".SH", "DESCRIPTION") +
           escaped(
               "Answers are exact. When a limit or Ctrl-C stops a search, what is proven so "
               "far is printed, and never a guess. Results go to standard output, and all "
               "else to standard error.") +
           '\n' + paragraph(program_.operands.help) + options(program_) + examples(paths_.front());
  }

  std::string commands() const {
    std::string roff = heading(".SH", "COMMANDS");
    for (const CommandPath& path : paths_) {
      const Command& command = *path.command;
      if (!command.run) continue;
      roff += heading(".SS", synopsis(path)) + escaped(command.summary + '.') + '\n' +
              paragraph(command.operands.help) + options(command) + examples(path);
    }
    return roff;
  }

  std::string options(const Command& command) const {
    std::string roff;
    std::vector<std::string> others;
    bool takes_game_options = false;
    for (const Flag& flag : command.all_flags()) {
      if (flag.group == game_options_group) {
        takes_game_options = true;
      } else if (is_shared(flag)) {
        others.push_back("`--" + flag.name + '`');
      } else {
        roff += entry(synopsis(flag), meaning(flag));
      }
    }
    if (takes_game_options) others.emplace_back("and those of the game");
    if (others.empty()) return roff;
    return roff + paragraph("Shared options: " + detail::joined(others, ", ") + '.');
  }

  std::string examples(const CommandPath& path) const {
    std::string roff;
    for (const std::string& line : examples_of(path, catalog_)) roff += escaped(line) + '\n';
    return roff.empty() ? "" : ".PP\n.RS 4\n.EX\n" + roff + ".EE\n.RE\n";
  }

  std::string shared_options() const {
    std::string roff = heading(".SH", "SHARED OPTIONS");
    for (const std::string& group : groups_of(shared_)) {
      roff += heading(".SS", group);
      for (const Flag& flag : shared_) {
        if (flag.group == group) roff += entry(synopsis(flag), meaning(flag));
      }
    }
    return roff;
  }

  std::string games() const {
    std::string roff = heading(".SH", "GAMES") +
                       "A game's options are flags, and keys of the same name in a game file.\n";
    for (const CatalogEntry* game : catalog_.entries()) {
      roff += heading(".SS", game->info().name) + escaped(game->info().summary + '.') + '\n';
      for (const auto& [term, explanation] : particulars_of(*game))
        roff += entry(term, explanation);
    }
    return roff;
  }

  static std::string closing() {
    return heading(".SH", "EXIT STATUS") + entry("0", "Everything was answered") +
           entry("1", "Some input was invalid") + entry("2", "The command line was wrong") +
           entry("3", "A limit stopped a search before its answer was exact") +
           entry("4", "A file could not be read or written, or memory ran out") +
           entry("130", "Ctrl-C: as a shell reports the end by SIGINT") +
           paragraph("Where several apply, the order is 130, 4, 2, 1, 3.") +
           heading(".SH", "ENVIRONMENT") + entry("NO_COLOR", "If set, there is no colour") +
           entry("XDG_CACHE_HOME",
                 "Endgame tables are kept in its folder `gamesolve`, or else in "
                 "`$HOME/.cache/gamesolve`");
  }

  const Command& program_;
  const Catalog& catalog_;
  std::vector<CommandPath> paths_;
  Flags shared_;
};

Result<void> print_manual(Invocation& invocation) {
  invocation.print(Manual(invocation.program, invocation.catalog).text());
  return {};
}

}  // namespace

Command manual_command(const Catalog& /*catalog*/) {
  return {.name = "manual",
          .summary = "Print the man page, in roff",
          .flags = {output_flags({})},
          .examples = {"manual | man -l -"},
          .run = print_manual};
}

}  // namespace gamesolve::cli
