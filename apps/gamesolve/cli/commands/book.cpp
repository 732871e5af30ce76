#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "gamesolve/book/builder.hpp"
#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/book_file.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/json_document.hpp"

namespace gamesolve::cli {
namespace {

using Clock = std::chrono::steady_clock;

Result<detail::BookPlan> read_plan(const Arguments& arguments) {
  detail::BookPlan plan;
  const auto plies = arguments.number("plies", plan.plies, 0, 1000);
  if (!plies) return plies.error();
  const auto nodes = arguments.number("nodes", static_cast<long long>(plan.nodes), 1, 1LL << 60);
  if (!nodes) return nodes.error();
  const auto most =
      arguments.number("positions", static_cast<long long>(plan.most_positions), 1, 10'000'000);
  if (!most) return most.error();
  return detail::BookPlan{static_cast<int>(*plies), static_cast<std::uint64_t>(*nodes),
                          static_cast<std::size_t>(*most)};
}

void describe_book(Invocation& invocation, const Book& book) {
  int deepest = 0;
  for (const Book::Line& line : book.lines) {
    deepest = std::max(deepest, static_cast<int>(line.move_list().size()));
  }
  if (invocation.form() != Form::json) {
    return invocation.print_line(fmt::format("{}: {}, to {}", detail::printable(book.variant),
                                             detail::counted(std::ssize(book.lines), "position"),
                                             detail::counted(deepest, "ply", "plies")));
  }
  invocation.print_line(detail::json_text({{"game", book.variant.substr(0, book.variant.find(' '))},
                                           {"variant", book.variant},
                                           {"positions", book.lines.size()},
                                           {"plies", deepest}}));
}

Result<void> build_book(Invocation& invocation) {
  const bool named = !invocation.arguments.operands.empty();
  if (named == invocation.arguments.has("output")) {
    return usage_error("name the book's file once: as BOOK or with -o");
  }
  const std::string path =
      named ? invocation.arguments.operands[0] : invocation.arguments.text("output");
  if (path == "-") return usage_error("a book is saved as it grows, so it needs a file");
  if (!invocation.arguments.has("game")) return usage_error("name the book's game with --game");
  const auto plan = read_plan(invocation.arguments);
  if (!plan) return plan.error();
  auto search = read_search_flags(invocation);
  if (!search) return search.error();
  const std::optional<Input> input = load_input(invocation, std::nullopt);
  if (!input) return {};
  const Result<Record> record = two_player_record(*input);
  if (!record) return record.error();

  Book book{record->position.variant(), {}};
  if (names_a_file(path)) {
    const auto earlier = load_book(path);
    if (!earlier) return earlier.error();
    book = **earlier;
  }
  // Saving first shows a bad path before the work is done rather than after.
  Result<void> saved = write_book(book, path);
  if (!saved) return saved;
  auto next_save = Clock::now();
  const auto step = [&](const detail::BookProgress& progress) {
    invocation.show_progress(
        fmt::format("{} positions solved, {} to follow, now those of 2^{} nodes", book.lines.size(),
                    progress.waiting, progress.work));
    if (const auto now = Clock::now(); now >= next_save) {
      saved = write_book(book, path);
      next_save = now + std::chrono::seconds(2) + 50 * (Clock::now() - now);
    }
    return saved && !invocation.should_stop();
  };
  const Result<void> built =
      detail::extend_book(book, record->position, *plan, search->options, search->query, step);
  invocation.clear_progress();
  if (saved) saved = write_book(book, path);
  if (!built || !saved) return built ? saved : built;
  if (invocation.should_stop()) invocation.say("Stopped; the same command goes on from here.");
  invocation.say(detail::counted(std::ssize(book.lines), "position") + " in " + path);
  return {};
}

Result<void> print_book_info(Invocation& invocation) {
  const auto book = load_book(invocation.arguments.operands[0]);
  if (!book) return book.error();
  describe_book(invocation, **book);
  return {};
}

}  // namespace

Command book_command(const Catalog& catalog) {
  const Flags plan = {
      {"plies", "N", "Take every position up to N plies from the start"},
      {"nodes", "N", "Take every position after one that took N nodes. 1048576 by default"},
      {"positions", "N", "Stop at N positions. 50000 by default"},
      {.name = "output", .value = "BOOK", .help = "In place of the operand", .letter = 'o'}};
  return {.name = "book",
          .summary = "Build and inspect opening books",
          .subcommands = {
              {.name = "build",
               .summary = "Solve a game's costliest early positions into a book, or go on with one",
               .operands = {"[BOOK]", "The file to write, or to add to.", 0, 1},
               .flags = {plan, game_flags(catalog, Games::for_two), resource_flags()},
               .examples = {"book build --game {game} --positions 1000 my.book",
                            "solve --game {game} --book my.book"},
               .run = build_book,
               .writes_own_file = true},
              {.name = "info",
               .summary = "Check a book's checksum and say what it holds",
               .operands = {"BOOK", "A file from `book build`.", 1, 1},
               .flags = {output_flags({Form::json})},
               .examples = {"book info my.book"},
               .run = print_book_info}}};
}

}  // namespace gamesolve::cli
