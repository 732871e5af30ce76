#include "gamesolve/cli/run.hpp"

#include <algorithm>
#include <new>
#include <system_error>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/help.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/parser.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve {
namespace {

using namespace cli;
using Words = std::span<const std::string>;

const Command* find_command(const Command& parent, std::string_view name) {
  const auto found = std::ranges::find(parent.subcommands, name, &Command::name);
  return found == parent.subcommands.end() ? nullptr : &*found;
}

int print(const Catalog& catalog, const std::string& text) {
  Session session(catalog, {});
  session.print(text);
  return session.finish({});
}

int refuse(const Catalog& catalog, const Error& error, const std::string& path) {
  Session session(catalog, {});
  session.report(error);
  session.say("Try `" + path + " --help`.");
  return session.finish({});
}

Error unknown_command(const Command& parent, Words words) {
  std::vector<std::string> names;
  names.reserve(parent.subcommands.size());
  for (const Command& command : parent.subcommands) names.push_back(command.name);
  const std::string choices = detail::joined(names, ", ");
  if (words.empty()) return usage_error(parent.name + " needs one of these commands: " + choices);
  const auto near = detail::nearest(words[0], names, 2);
  return usage_error("unknown command " + detail::in_quotes(words[0]) +
                     (near ? "; did you mean '" + *near + "'?" : "; the commands are " + choices));
}

/// Whether the first word, which is not a command, starts the arguments of `solve`.
bool is_short_for_solve(Words words) {
  return words.empty() || words[0].starts_with('-') ||
         words[0].find_first_of("./") != std::string::npos || names_a_file(words[0]);
}

Result<void> guarded(const Command& command, Session& session) {
  try {
    if (Result<void> begun = session.begin(); !begun) return begun;
    return command.run(session);
  } catch (const std::bad_alloc&) {
    return Error{"memory ran out; try a smaller --memory or fewer --threads", {}, Fault::system};
  } catch (const std::system_error& problem) {
    return Error{problem.what(), {}, Fault::system};
  }
}

}  // namespace

int run(const Catalog& catalog, int argc, const char* const* argv) {
  platform::handle_signals();
  const std::vector<std::string> typed(argv + std::min(argc, 1), argv + argc);
  Words words = typed;
  const auto next_is = [&](std::string_view word) { return !words.empty() && words[0] == word; };
  if (next_is("--version")) return print(catalog, "gamesolve " GAMESOLVE_VERSION "\n");
  const bool wants_help = next_is("help");
  if (wants_help) words = words.subspan(1);

  const Command program = program_command(catalog);
  const Command* command = &program;
  std::string path = program.name;
  while (const Command* next = words.empty() ? nullptr : find_command(*command, words[0])) {
    command = next;
    path += ' ' + next->name;
    words = words.subspan(1);
  }
  if ((wants_help && words.empty()) || next_is("--help") || next_is("-h")) {
    return print(catalog, help_text(*command, path));
  }
  if (command == &program && !wants_help && is_short_for_solve(words)) {
    command = find_command(program, "solve");
    path += " solve";
  }
  if (!command->run) return refuse(catalog, unknown_command(*command, words), path);

  Result<Arguments> arguments = parse_arguments(*command, words);
  if (!arguments) return refuse(catalog, arguments.error(), path);
  if (wants_help || arguments->has("help")) return print(catalog, help_text(*command, path));
  Session session(catalog, *std::move(arguments));
  return session.finish(guarded(*command, session));
}

}  // namespace gamesolve
