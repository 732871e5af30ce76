#include <cstring>

#include "fuzz/files.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/target.hpp"
#include "gamesolve/analysis/proof/zone_prover.hpp"
#include "gamesolve/core/checksum.hpp"
#include "gamesolve/formats/book_file.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/reports/proof_file.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/tablebase/tablebase_file.hpp"
#include "tables/memory_store.hpp"

namespace gamesolve::fuzz {
namespace {

using namespace detail;

const SolverOptions small{.memory = 1 << 20, .threads = 1};

bool read_proof(std::string_view bytes) {
  LineReader lines = lines_of(bytes);
  const Result<Proof> proof = read_sound_proof(standard_catalog(), lines);
  if (!proof) return check_error(proof.error(), decode_text(bytes));
  const Solution solution = *Solver(small).solve(proof->start, {.weak = true, .max_nodes = 20'000});
  require(solution.outcome.value_or(proof->outcome) == proof->outcome, "a false proof passes");
  return true;
}

std::vector<std::string> proof_seeds() {
  std::vector<std::string> seeds;
  for (const char* name :
       {"gomoku/win-by-threats", "connect4/win-in-3-plies", "tictactoe/four-plies-from-the-end",
        "tictactoe/finished", "othello/win-in-4-plies", "kalah/four-plies-from-the-end",
        "checkers/ends-within-4-plies", "chess/tie-in-2-plies", "chess/win-with-4-plies-left"}) {
    const Position start = load_game(std::string("samples/") + name + ".game")->position;
    Solver solver(small);
    const Proof proof = *prove_briefly(solver, start, *solver.solve(start)->outcome)->proof;
    require(static_cast<bool>(save_proof(proof, scratch_path("proof"))), "the proof is not saved");
    seeds.push_back(*read_bytes(scratch_path("proof")));
  }
  return seeds;
}

Position book_start() {
  return read_position("connect4", "start", {{"size", {"4x4"}}})->position;
}

/// The bytes are tried as they are, and then with the checksum that they should have.
bool read_book(std::string_view bytes) {
  std::string_view body = bytes;
  const std::string heading(take_line(body));
  take_line(body);
  const std::string mended =
      heading + "\nchecksum: " + std::to_string(checksum(std::as_bytes(std::span(body)))) + '\n' +
      std::string(body);
  auto book = load_book(scratch_file("book", bytes));
  if (!book) book = load_book(scratch_file("book", mended));
  if (!book) return check_error(book.error(), "");
  const std::string text = (*book)->text();
  const Result<Book> again = Book::parse(text);
  require(again && again->lines.size() == (*book)->lines.size(), "a book does not read back", text);

  // A forged book may give a wrong answer, but no crash and no endless search.
  SolverOptions options = small;
  options.book = *book;
  const Result<Solution> solution = Solver(options).solve(book_start(), {.max_nodes = 2000});
  return static_cast<bool>(solution);
}

std::vector<std::string> book_seeds() {
  Book book{book_start().variant()};
  for (const char* moves : {"", "1", "2", "2 2", "2 3 1"}) {
    const Position position = read_position("connect4", moves, {{"size", {"4x4"}}})->position;
    const Solution solution = *Solver(small).solve(position);
    book.lines.push_back({moves, solution.value.lower, *solution.best_move, 9});
  }
  return {book.text()};
}

/// A king each, which makes the smallest table.
const Position& table_position() {
  static const Position position = read_position("checkers", "B:WK29:BK22")->position;
  return position;
}

const test::MemoryStore& sound_store() {
  static const auto store = [] {
    SolverOptions options = small;
    const auto made = std::make_shared<test::MemoryStore>();
    options.tables = made;
    require(*build_tables(table_position(), std::nullopt, options), "the table is not built");
    return made;
  }();
  return *store;
}

/// Gives a table the checksums and the length that TablebaseFile expects.
void mend_table(const std::string& name, std::vector<std::byte>& file) {
  TablebaseHead head;
  if (file.size() < sizeof head) return;
  std::memcpy(static_cast<void*>(&head), file.data(), sizeof head);
  head.checksum = checksum(std::span(file).first(offsetof(TablebaseHead, checksum)),
                           checksum(std::as_bytes(std::span(name))));
  std::memcpy(file.data(), &head, sizeof head);
  if (file.size() < sizeof head + 16) return;
  // A table of one block has its checksum in its word if it is plain, and else just after that.
  const std::size_t at = head.format == TablebaseHead::plain ? sizeof head : sizeof head + 8;
  const std::uint64_t length = file.size();
  std::memcpy(file.data() + sizeof head, &length, sizeof length);
  const std::uint64_t sum = checksum(std::span(file).subspan(at + 8), head.checksum + scramble(0));
  std::memcpy(file.data() + at, &sum, sizeof sum);
}

bool read_table(std::string_view bytes) {
  const auto& [name, sound] = *sound_store().files.begin();
  const auto solve_with = [](const std::shared_ptr<test::MemoryStore>& store) {
    const std::vector<StoredTable> listed = *stored_tables(*store);
    require(listed.size() == 1, "a table is not listed");
    SolverOptions options = small;
    options.tables = store;
    return *Solver(options).solve(table_position().with_plies_left(6), {.max_nodes = 2000});
  };
  const auto store_of = [&](std::span<const std::byte> file) {
    auto store = std::make_shared<test::MemoryStore>();
    store->files[sound_store().files.begin()->first].assign(file.begin(), file.end());
    return store;
  };
  static const Bounds truth = solve_with(store_of(sound)).value;
  const Bounds found = solve_with(store_of(std::as_bytes(std::span(bytes)))).value;
  require(found.lower <= truth.lower && found.upper >= truth.upper, "a damaged table is believed");

  // A forged table may give a wrong answer, but no crash and no endless search.
  const auto forged = store_of(std::as_bytes(std::span(bytes)));
  mend_table(name, forged->files[name]);
  const std::vector<std::byte> mended = forged->files[name];
  solve_with(forged);
  return mended == sound;
}

std::vector<std::string> table_seeds() {
  const std::vector<std::byte>& file = sound_store().files.begin()->second;
  return {std::string(reinterpret_cast<const char*>(file.data()), file.size()),
          *read_bytes("tests/cli/released/tables/checkers-KvK.table")};
}

}  // namespace

std::vector<Target> evidence_targets() {
  return {{"proof", read_proof, proof_seeds},
          {"book", read_book, book_seeds},
          {"table", read_table, table_seeds}};
}

}  // namespace gamesolve::fuzz
