#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/book_file.hpp"
#include "gamesolve/search/detail/book_builder.hpp"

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

void describe(Session& session, const Book& book) {
  int deepest = 0;
  for (const Book::Line& line : book.lines) {
    deepest = std::max(deepest, static_cast<int>(line.move_list().size()));
  }
  if (session.form() != Form::json) {
    return session.print_line(fmt::format("{}: {}, to {}", book.variant,
                                          detail::counted(std::ssize(book.lines), "position"),
                                          detail::counted(deepest, "ply", "plies")));
  }
  std::string text;
  detail::JsonWriter json(text);
  json.begin_object().field("variant", book.variant).field("positions", book.lines.size());
  json.field("plies", deepest).end_object();
  session.print_line(text);
}

Result<void> build(Session& session) {
  const bool named = !session.arguments.operands.empty();
  if (named == session.arguments.has("output")) {
    return usage_error("name the book's file once: as BOOK or with -o");
  }
  const std::string path = named ? session.arguments.operands[0] : session.arguments.text("output");
  // The book is saved as it grows, so the session must not replace the file at the end.
  session.print_to(platform::File::standard_output());
  if (!session.arguments.has("game")) return usage_error("name the book's game with --game");
  const auto plan = read_plan(session.arguments);
  if (!plan) return plan.error();
  auto search = read_search_flags(session);
  if (!search) return search.error();
  const std::optional<Input> input = load_input(session, std::nullopt);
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
    session.show_progress(fmt::format("{} positions solved, {} to follow, now those of 2^{} nodes",
                                      book.lines.size(), progress.waiting, progress.work));
    if (const auto now = Clock::now(); now >= next_save) {
      saved = write_book(book, path);
      next_save = now + std::chrono::seconds(2) + 50 * (Clock::now() - now);
    }
    return saved && !session.should_stop();
  };
  const Result<void> built =
      detail::extend_book(book, record->position, *plan, search->options, search->query, step);
  session.clear_progress();
  if (saved) saved = write_book(book, path);
  if (!built || !saved) return built ? saved : built;
  if (session.should_stop()) session.say("Stopped; the same command goes on from here.");
  session.say(detail::counted(std::ssize(book.lines), "position") + " in " + path);
  return {};
}

Result<void> info(Session& session) {
  const auto book = load_book(session.arguments.operands[0]);
  if (!book) return book.error();
  describe(session, **book);
  return {};
}

}  // namespace

Command book_command(const Catalog& catalog) {
  const Flags plan = {
      {"plies", "N", "Take every position up to N plies from the start"},
      {"nodes", "N", "Take every position after one that took N nodes; 1048576 by default"},
      {"positions", "N", "Stop at N positions; 50000 by default"},
      {.name = "output", .value = "BOOK", .help = "In place of the operand", .letter = 'o'}};
  Flags resources = resource_flags();
  std::erase_if(resources, [](const Flag& flag) { return flag.name.ends_with("book"); });
  return {.name = "book",
          .summary = "Build and inspect opening books",
          .examples = {"book build --game connect4 --size 6x5 6x5.book"},
          .subcommands = {
              {.name = "build",
               .summary = "Solve a game's costliest early positions into a book, or go on with one",
               .operands = {"[BOOK]", "The file to write, or to add to", 0, 1},
               .flags = {plan, input_flags(catalog, false), resources},
               .examples = {"book build --game connect4 --size 6x5 --nodes 10000 6x5.book",
                            "solve --game connect4 --size 6x5 --book 6x5.book"},
               .run = build},
              {.name = "info",
               .summary = "Check a book's checksum and say what it holds",
               .operands = {"BOOK", "A book file", 1, 1},
               .flags = {output_flags({Form::json})},
               .examples = {"book info 6x5.book"},
               .run = info}}};
}

}  // namespace gamesolve::cli
