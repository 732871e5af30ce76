#include "gamesolve/cli/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

// CLI11 is slow to compile, so this is the only file that includes it.
namespace gamesolve::cli {
namespace {

using Words = std::vector<std::string>;

/// Put before each operand and value, so that CLI11 takes it as typed: it has meanings of its own
/// for words such as `-/9-`, `++` and `[a,b]`.
constexpr char shield = ':';

bool looks_like_flag(std::string_view word, const Operands& operands) {
  if (word.size() < 2 || word[0] != '-') return false;
  if (!operands.may_start_with_dash) return true;
  // Bowling marks and passes use few letters, and any flag's name has others.
  return word.find_first_of("abcdehijklmnopqrtuvwyz") != std::string_view::npos &&
         word.find(' ') == std::string_view::npos;
}

Error unknown_flag(const std::string& name, const Flags& flags) {
  Words names = {"help"};
  for (const Flag& flag : flags) names.push_back(flag.name);
  const auto near = likely_meant(name.substr(name.starts_with("--") ? 2 : 1), names);
  return usage_error("unknown option " + detail::in_quotes(name) +
                     (near ? "; did you mean --" + *near + '?' : ""));
}

/// The words as CLI11 should see them, or just `--help`.
Result<Words> shielded(const Flags& flags, const Operands& operands,
                       std::span<const std::string> words) {
  Words result;
  bool flags_ended = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    // Where operands may start with a dash, `--` is one: a pass, or a frame of two misses.
    if (!flags_ended && *word == "--" && !operands.may_start_with_dash) {
      flags_ended = true;
      continue;
    }
    const std::string name = word->substr(0, word->starts_with("--") ? word->find('=') : 2);
    const auto flag = std::ranges::find_if(flags, [&](const Flag& each) {
      return name == "--" + each.name || name == std::string{'-', each.letter};
    });
    if (flags_ended || (flag == flags.end() && !looks_like_flag(*word, operands))) {
      result.push_back(shield + *word);
      continue;
    }
    if (*word == "--help" || *word == "-h") return Words{"--help"};
    if (flag == flags.end()) return unknown_flag(word->substr(0, word->find('=')), flags);
    result.push_back("--" + flag->name);
    const bool attached = word->size() > name.size();
    if (flag->value.empty()) {
      if (attached) return usage_error(name + " takes no value");
    } else if (attached) {
      result.push_back(shield + word->substr(name.size() + (name.starts_with("--") ? 1 : 0)));
    } else if (++word != words.end()) {
      result.push_back(shield + *word);
    } else {
      return usage_error(name + " needs a value: " + name + ' ' + flag->value);
    }
  }
  return result;
}

/// The choice that a word names, in any letter case.
Result<std::string> chosen(std::string_view word, const Words& choices) {
  for (const std::string& choice : choices) {
    if (detail::same_letters(word, choice)) return choice;
  }
  return usage_error(detail::in_quotes(word) +
                     (choices.size() > 1 ? " is not one of " : " is not ") +
                     detail::joined(choices, ", "));
}

CLI::Validator one_of(const Words& choices) {
  const auto check = [choices](std::string& value) -> std::string {
    const Result<std::string> choice = chosen(value.substr(1), choices);
    if (!choice) return choice.error().message;
    value = shield + *choice;
    return "";
  };
  return {check, ""};
}

Result<Words> read_operands(const Command& command, Words words) {
  const Operands& expected = command.operands;
  if (std::ssize(words) < expected.least) {
    return usage_error(command.name + " needs " + expected.usage);
  }
  for (std::string& word : words) word.erase(0, sizeof shield);
  if (std::ssize(words) > expected.most) {
    return usage_error("unexpected argument " + detail::in_quotes(words[expected.most]));
  }
  if (expected.choices.empty()) return words;
  for (std::string& word : words) {
    const Result<std::string> choice = chosen(word, expected.choices);
    if (!choice) return choice.error();
    word = *choice;
  }
  return words;
}

}  // namespace

Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> words) {
  const Flags flags = command.all_flags();
  Result<Words> line = shielded(flags, command.operands, words);
  if (!line) return line.error();
  if (*line == Words{"--help"}) return Arguments{.flags = {{"help", ""}}};

  Arguments arguments;
  CLI::App app;
  app.allow_extras();
  for (const Flag& flag : flags) {
    const std::string& name = flag.name;
    if (flag.group != game_options_group) arguments.own_flags.insert(name);
    if (flag.value.empty()) {
      app.add_flag_callback("--" + name, [&] { arguments.flags[name] = ""; });
      continue;
    }
    CLI::Option* option = app.add_option("--" + name, [&](const CLI::results_t& values) {
      arguments.flags[name] = values.back().substr(1);
      return true;
    });
    option->required(flag.required)->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    if (!flag.choices.empty()) option->transform(one_of(flag.choices));
  }
  try {
    app.parse(Words(line->rbegin(), line->rend()));
  } catch (const CLI::ParseError& problem) {
    return usage_error(problem.what());
  }
  Result<Words> operands = read_operands(command, app.remaining());
  if (!operands) return operands.error();
  arguments.operands = *std::move(operands);
  return arguments;
}

}  // namespace gamesolve::cli
