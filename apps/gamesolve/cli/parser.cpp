#include "gamesolve/cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/quantities.hpp"
#include "gamesolve/formats/text/text.hpp"

// CLI11 is slow to compile, so this is the only file that includes it.
namespace gamesolve::cli {
namespace {

using Words = std::vector<std::string>;

/// No argument can hold a zero byte. At the end of a word, it keeps CLI11 from filling the empty
/// value of `--name=` with the next word, and from ending the flags at a `--` that is a move.
constexpr char guard = '\0';

Words guarded_and_reversed(std::span<const std::string> words, const Operands& operands) {
  Words line(words.rbegin(), words.rend());
  for (std::string& word : line) {
    const bool is_empty_value = word.starts_with("--") && word.find('=') == word.size() - 1;
    if (is_empty_value || (word == "--" && operands.may_start_with_dash)) word += guard;
  }
  return line;
}

std::string unguarded(std::string word) {
  if (word.ends_with(guard)) word.pop_back();
  return word;
}

/// The choice that a word names, in any letter case.
Result<std::string> chosen(std::string_view word, const Words& choices) {
  if (choices.empty()) return std::string(word);
  for (const std::string& choice : choices) {
    if (detail::same_letters(word, choice)) return choice;
  }
  return usage_error(detail::in_quotes(word) +
                     (choices.size() > 1 ? " is not one of " : " is not ") +
                     detail::joined(choices, ", "));
}

Result<void> store(const Flag& flag, const Words& typed, Arguments& arguments) {
  const std::string name = "--" + flag.name;
  Words values;
  for (const std::string& word : typed) {
    const Result<std::string> value = chosen(unguarded(word), flag.choices);
    if (!value) return usage_error(name + ": " + value.error().message);
    if (!values.empty() && *value != values.front() && !flag.repeatable) {
      return usage_error(name + " is given twice, as " + detail::in_quotes(values.front()) +
                         " and as " + detail::in_quotes(*value) + "; keep one");
    }
    values.push_back(*value);
  }
  arguments.flags[flag.name] = values.front();
  if (flag.repeatable) arguments.lists[flag.name] = values;
  if (flag.value != "TIME" && flag.value != "SIZE") return {};
  if (flag.name == "time" && values.front() == "none") return {};
  const Result<double> quantity =
      (flag.value == "TIME" ? detail::seconds_in : detail::bytes_in)(values.front());
  if (!quantity) return usage_error(name + ' ' + quantity.error().message);
  arguments.quantities[flag.name] = *quantity;
  return {};
}

bool looks_like_flag(std::string_view word, const Operands& operands) {
  if (word.size() < 2 || word[0] != '-') return false;
  if (!operands.may_start_with_dash) return true;
  // Moves and marks that start with a dash use few letters, and any flag's name has others.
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

/// `rest` is the words that CLI11 has no flag for, in order.
Result<Words> read_operands(const Command& command, const Flags& flags, const Words& rest) {
  const Operands& expected = command.operands;
  Words words;
  bool flags_ended = false;
  for (const std::string& word : rest) {
    if (word == "--" && !std::exchange(flags_ended, true)) continue;
    if (!flags_ended && looks_like_flag(word, expected)) {
      return unknown_flag(word.substr(0, word.find('=')), flags);
    }
    words.push_back(unguarded(word));
  }
  if (std::ssize(words) < expected.least) {
    return usage_error(command.name + " needs " + expected.usage);
  }
  if (std::ssize(words) > expected.most) {
    return usage_error("unexpected argument " + detail::in_quotes(words[expected.most]));
  }
  for (std::string& word : words) {
    const Result<std::string> choice = chosen(word, expected.choices);
    if (!choice) return choice.error();
    word = *choice;
  }
  return words;
}

CLI::Option* declare(CLI::App& app, const Flag& flag) {
  std::string names = "--" + flag.name;
  if (flag.letter != 0) names += std::string{',', '-', flag.letter};
  if (flag.value.empty()) return app.add_flag(names)->disable_flag_override();
  return app.add_option(names)
      ->type_name(flag.value)
      ->required(flag.required)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

}  // namespace

Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> words) {
  const Flags flags = command.all_flags();
  CLI::App app;
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  options.reserve(flags.size());
  for (const Flag& flag : flags) options.push_back(declare(app, flag));
  try {
    app.parse(guarded_and_reversed(words, command.operands));
  } catch (const CLI::CallForHelp&) {
    return Arguments{.flags = {{"help", ""}}};
  } catch (const CLI::ParseError& problem) {
    return usage_error(problem.what());
  }

  Result<Words> operands = read_operands(command, flags, app.remaining());
  if (!operands) return operands.error();
  Arguments arguments{.operands = *std::move(operands)};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const Flag& flag = flags[i];
    if (flag.group != game_options_group) arguments.own_flags.insert(flag.name);
    if (options[i]->count() == 0) continue;
    const Result<void> stored =
        store(flag, flag.value.empty() ? Words{""} : options[i]->results(), arguments);
    if (!stored) return stored.error();
  }
  return arguments;
}

}  // namespace gamesolve::cli
