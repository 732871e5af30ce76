#include "checkpoint/memory_checkpoint.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/target.hpp"
#include "gamesolve/core/any_state.hpp"
#include "gamesolve/core/bytes.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/search/checkpoint/records.hpp"
#include "gamesolve/tablebase/tablebase_set.hpp"
#include "tables/memory_store.hpp"

namespace gamesolve::fuzz {
namespace {

using test::MemoryCheckpoint;

const SolverOptions least_resources{.memory = 1 << 20, .threads = 1};

struct Unfinished {
  Position position;
  std::uint64_t nodes;
  Bounds truth = Solver(least_resources).solve(position)->value;
};

/// Between them they have every part. An input's first byte picks one.
const std::vector<Unfinished>& unfinished_solves() {
  const auto at = [](const char* game, const char* line, const Options& options = {}) {
    return read_position(game, line, options)->position;
  };
  static const std::vector<Unfinished> all = {
      {at("connect4", "start", {{"size", {"4x4"}}}), 60},
      {at("kalah", "start", {{"pits", {"4"}}, {"stones", {"3"}}}), 2500},
      {at("hex", "start", {{"size", {"4x4"}}}), 70'000},
      {at("chess", "k7/8/2K5/8/8/8/8/7R w - - 92 80 moves h1h2 a8b8 h2h1 b8a8"), 200}};
  return all;
}

/// The same records, with the checksums that they should have.
MemoryCheckpoint::Bytes with_sound_checksums(std::span<const std::byte> file) {
  MemoryCheckpoint mended;
  const auto copy = [&](const CheckpointStore::Write& write) {
    detail::ByteReader bytes(file);
    detail::checkpoint::RecordWriter records(write);
    for (bytes.raw(16); bytes.is_sound();) {
      const auto name_bytes = bytes.number<std::uint32_t>();
      const auto body_bytes = bytes.number<std::uint32_t>();
      bytes.raw(8);
      const auto name = bytes.raw(name_bytes);
      if (!name.empty())
        records.add({reinterpret_cast<const char*>(name.data()), name.size()},
                    bytes.raw(body_bytes));
    }
    return records.finish();
  };
  return mended.replace(copy) ? mended.bytes : MemoryCheckpoint::Bytes();
}

bool read_checkpoint(std::string_view input) {
  if (input.empty()) return false;
  const Unfinished& solve = unfinished_solves()[input[0] & 3];
  const auto file = std::as_bytes(std::span(input)).subspan(1);
  const auto resume = [&](const std::shared_ptr<MemoryCheckpoint>& store) {
    return Solver(least_resources)
        .solve(solve.position, {.all = true, .max_nodes = 3000, .checkpoint = store});
  };
  // A forged checkpoint may give a wrong answer, but no crash and no endless search.
  (void)resume(std::make_shared<MemoryCheckpoint>(with_sound_checksums(file)));

  const auto store =
      std::make_shared<MemoryCheckpoint>(MemoryCheckpoint::Bytes(file.begin(), file.end()));
  const Result<Solution> solution = resume(store);
  if (!solution) {
    require(store->saves == 0, "a refused checkpoint is replaced");
    return check_error(solution.error(), "");
  }
  require((solution->value & solve.truth) == solve.truth, "a damaged checkpoint is believed");
  return true;
}

std::string text_of_bytes(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::vector<std::string> checkpoint_seeds() {
  std::vector<std::string> seeds;
  for (const Unfinished& solve : unfinished_solves()) {
    const auto store = std::make_shared<MemoryCheckpoint>();
    SolverOptions options = least_resources;
    options.memory = 1 << 16;
    require(static_cast<bool>(Solver(options).solve(
                solve.position, {.max_nodes = solve.nodes, .checkpoint = store})),
            "the checkpoint is not saved");
    seeds.push_back(static_cast<char>(seeds.size()) + text_of_bytes(store->bytes));
  }
  return seeds;
}

constexpr const char* half_built_kings = "half.checkers.KvK";

/// Builds the table of a king each, and is stopped at the `last` check of its limits.
std::shared_ptr<test::MemoryStore> build_kings(std::shared_ptr<test::MemoryStore> store, int last) {
  static const Position position = read_position("checkers", "B:WK29:BK22")->position;
  const auto rules = position.state().tablebase_rules();
  const Effort effort{.memory = 1 << 20, .stop = [&] { return --last <= 0; }};
  require(static_cast<bool>(detail::TablebaseSet(*rules, store)
                                .store_all({*position.state().material()}, effort, {})),
          "the table is not built");
  return store;
}

std::vector<std::string> half_built_seeds() {
  return {text_of_bytes(
      build_kings(std::make_shared<test::MemoryStore>(), 4)->files.at(half_built_kings))};
}

bool read_half_built(std::string_view input) {
  constexpr int never = 1 << 30;
  static const auto sound = build_kings(std::make_shared<test::MemoryStore>(), never);
  static const std::string seed = half_built_seeds().front();
  const auto store = std::make_shared<test::MemoryStore>();
  const auto file = std::as_bytes(std::span(input));
  store->files[half_built_kings].assign(file.begin(), file.end());
  require(build_kings(store, never)->files == sound->files,
          "a damaged half-built table is believed");
  return input == seed;
}

}  // namespace

std::vector<Target> checkpoint_targets() {
  return {{"checkpoint", read_checkpoint, checkpoint_seeds},
          {"half_built_table", read_half_built, half_built_seeds}};
}

}  // namespace gamesolve::fuzz
