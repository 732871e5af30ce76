#include "gamesolve/cli/run.hpp"

#include <algorithm>
#include <new>
#include <system_error>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/help/help_text.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/parser.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/broken_rules.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/platform/process.hpp"
#include "gamesolve/platform/resources.hpp"

namespace gamesolve {
namespace {

using namespace cli;
using Words = std::span<const std::string>;

/// What the program was started as, if that can stand bare in help and in shell scripts.
std::string program_name(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const bool plain = std::ranges::all_of(name, [](char c) {
    return detail::is_letter(c) || detail::is_digit(c) || c == '-' || c == '_' || c == '.';
  });
  return std::string(plain && !name.empty() && name[0] != '-' ? name : "gamesolve");
}

Error unknown_command(const Command& parent, Words words) {
  const std::vector<std::string> names = parent.subcommand_names();
  const std::string choices = detail::joined(names, ", ");
  if (words.empty()) return usage_error(parent.name + " needs one of these commands: " + choices);
  const auto near = likely_meant(words[0], names);
  return usage_error("unknown command " + detail::in_quotes(words[0]) +
                     (near ? "; did you mean '" + *near + "'?" : "; the commands are " + choices));
}

/// Whether the words, which do not start with a command, are arguments and not a mistyped one.
bool are_arguments(Words words, const Catalog& catalog) {
  return words.empty() || words[0].starts_with('-') ||
         words[0].find_first_of("./") != std::string::npos || names_a_file(words[0]) ||
         catalog.find(words[0]);
}

Result<void> guarded(const Command& command, Invocation& invocation) {
  try {
    if (Result<void> begun = invocation.begin(command); !begun) return begun;
    return command.run(invocation);
  } catch (const std::bad_alloc&) {
    return Error{"memory ran out; try a smaller --memory or fewer --threads", {}, Fault::system};
  } catch (const BrokenRules& broken) {
    return Error{broken.what()};
  } catch (const std::system_error& problem) {
    return Error{problem.what(), {}, Fault::system};
  }
}

/// Finds the command that a line names, and runs it.
class Dispatcher {
 public:
  Dispatcher(const Command& program, const Catalog& catalog, Words words)
      : program_(program), catalog_(catalog), words_(words), path_{&program, program.name} {}

  int run() {
    if (take("--version")) return print("gamesolve " GAMESOLVE_VERSION "\n");
    const bool wants_help = take("help");
    while (!words_.empty() && descend(words_[0])) words_ = words_.subspan(1);
    if ((wants_help && words_.empty()) || take("--help") || take("-h")) return print_help();
    if (!wants_help && are_arguments(words_, catalog_)) descend(path_.command->default_subcommand);

    const Command& command = *path_.command;
    if (!command.run) return refuse(unknown_command(command, words_));
    Result<Arguments> arguments = parse_arguments(command, words_);
    if (!arguments) return refuse(arguments.error());
    if (wants_help || arguments->has("help")) return print_help();
    Invocation invocation(program_, catalog_, *std::move(arguments));
    return invocation.finish(guarded(command, invocation));
  }

 private:
  bool take(std::string_view word) {
    if (words_.empty() || words_[0] != word) return false;
    words_ = words_.subspan(1);
    return true;
  }

  bool descend(const std::string& name) {
    const Command* next = path_.command->subcommand(name);
    if (next != nullptr) path_ = {next, path_.words + ' ' + name};
    return next != nullptr;
  }

  int print_help() const { return print(help_text(path_, catalog_)); }

  int print(const std::string& text) const {
    Invocation invocation(program_, catalog_, {});
    invocation.print(text);
    return invocation.finish({});
  }

  int refuse(const Error& error) const {
    Invocation invocation(program_, catalog_, {});
    invocation.report(error);
    invocation.say("Try `" + path_.words + " --help`.");
    return invocation.finish({});
  }

  const Command& program_;
  const Catalog& catalog_;
  Words words_;  ///< those not yet taken
  CommandPath path_;
};

}  // namespace

int run(const Catalog& catalog, int argc, const char* const* argv) {
  platform::handle_signals();
  platform::fit_allocator_to_limits();
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  const Command program = program_command(catalog, program_name(argc > 0 ? argv[0] : ""));
  const int code = Dispatcher(program, catalog, words).run();
  platform::die_if_interrupted();
  return code;
}

}  // namespace gamesolve
