#include <doctest/doctest.h>

#include "gamesolve/book/builder.hpp"
#include "gamesolve/games/connect4/connect4.hpp"
#include "gamesolve/games/connect4/standard_hints.hpp"
#include "support/minimax.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

namespace {

Position start(const std::string& size) {
  return *connect4::game().start({{"size", {size}}});
}

Position reached(Position position, const Book::Line& line) {
  for (const std::string_view move : line.move_list()) position = *position.after(move);
  return position;
}

/// Goes on with `book` for at most so many positions.
Book built(Book book, int positions = 1 << 30) {
  REQUIRE(detail::extend_book(book, start("4x4"), {.plies = 3, .nodes = 64}, {.threads = 1}, {},
                              [&](const auto&) { return --positions > 0; }));
  return book;
}

}  // namespace

TEST_CASE("a book that was stopped and resumed answers as minimax does") {
  const Book half = built({}, 10);
  CHECK(half.lines.size() == 10);
  const Book book = built(*Book::parse(half.text()));
  CHECK(book.lines.size() > 39);
  CHECK(built(book).text() == book.text());

  Solver solver({.threads = 1, .book = std::make_shared<Book>(*Book::parse(book.text()))});
  CHECK(solver.solve(*start("4x4").after("4"), {.best_line = false})->nodes == 0);
  Minimax minimax;
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    check_solve(solver, minimax, after_random_moves(start("4x4"), round % 6, random),
                {.all = true});
  }
  CHECK(solver.solve(start("5x4")).error().message.starts_with("the book is for"));
}

TEST_CASE("solvers that live at once each answer from their own book") {
  const auto saying = [](Score value) {
    return std::make_shared<Book>(Book{"connect4 size=4x4", {{"", value, "1"}}});
  };
  const auto shared = saying(1);
  std::array solvers = {Solver({.book = shared}), Solver({.book = shared}),
                        Solver({.book = saying(2)})};
  CHECK(solvers[0].probe(start("4x4"))->value == Bounds::exactly(1));
  // Had it been replayed again, this would show.
  shared->lines[0].value = 3;
  CHECK(solvers[1].probe(start("4x4"))->value == Bounds::exactly(1));
  CHECK(solvers[2].probe(start("4x4"))->value == Bounds::exactly(2));
}

TEST_CASE("a damaged book is refused") {
  const std::string text = built({}, 5).text();
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::string changed = text;
    changed[at] ^= 1;
    CHECK_FALSE(Book::parse(changed));
    CHECK_FALSE(Book::parse(text.substr(0, at)));
  }
  const Book foreign{"connect4 size=4x4", {{"9", 0, "1"}}};
  CHECK_FALSE(Solver({.book = std::make_shared<Book>(foreign)}).solve(start("4x4")));
}

TEST_CASE("the built-in book gives the empty board's moves") {
  const auto solution =
      Solver({.threads = 1}).solve(start("7x6"), {.all = true, .best_line = false});
  std::vector<int> scores;
  for (const auto& move : solution->moves) scores.push_back(*move.score);
  CHECK(scores == std::vector{-2, -1, 0, 1, 0, -1, -2});
  CHECK(solution->best_move == "4");
  CHECK(solution->nodes < 100000);
}

TEST_CASE("a sample of the built-in book is solved again") {
  const auto bytes = connect4::StandardRules().built_in_book();
  CHECK(bytes.size() < 2'000'000);
  auto book = Book::parse({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  REQUIRE(book);
  Random(1).shuffle(book->lines);
  Solver solver({.memory = 64 << 20, .use_stored = false});
  for (int i = 0; i < 8; ++i) {
    const Book::Line& line = book->lines[i];
    INFO(line.moves);
    const Position position = reached(start("7x6"), line);
    CHECK(solver.solve(position, {.best_line = false})->score == line.value);
    CHECK(solver.solve(*position.after(line.best_move), {.best_line = false})->score ==
          -line.value);
  }
}
