#include <doctest/doctest.h>

#include "gamesolve/search/checkpoint/saved_transpositions.hpp"

namespace gamesolve::test {
namespace {

using detail::checkpoint::SavedTranspositions;

template <class Bucket>
struct Table {
  detail::TranspositionTable<Bucket> entries{32 << 20};
  SavedTranspositions<Bucket> saved{
      entries, [this](std::uint64_t capacity) { entries.reserve(capacity, [] { return false; }); }};

  static auto address(int number) { return Bucket::address_of({scramble(number) >> 14}); }
  /// Every other one took the least work, every fourth twice that, and so on.
  static detail::Entry entry(int number) {
    return {{number % 50 - 55, number % 60}, number % 31, 1 + std::countr_zero(0U + number)};
  }
  bool has(int number) const {
    const detail::Entry found = entries.find(address(number));
    const detail::Entry wanted = entry(number);
    return found.bounds == wanted.bounds && found.move == wanted.move && found.work == wanted.work;
  }
};

template <class From, class To>
void check_costliest_are_kept() {
  constexpr int count = 40'000;
  Table<From> first;
  first.entries.reserve(1 << 20, [] { return false; });
  for (int number = 1; number <= count; ++number)
    first.entries.store(first.address(number), first.entry(number));
  // It is saved while it doubles.
  Table<To> second;
  std::size_t bytes = 0;
  constexpr std::size_t allowance = 14 * count / 3;
  const auto save = [&] {
    first.saved.save(
        [&](Savable::Piece piece) {
          bytes += piece.size();
          CHECK(second.saved.load(piece));
        },
        allowance);
    return true;
  };
  first.entries.reserve(1 << 21, save);
  CHECK(bytes > allowance * 0.9);
  CHECK(bytes < allowance * 1.1);
  int lost = 0;
  for (int number = 4; number <= count; number += 4) lost += int{!second.has(number)};
  CHECK(lost < count / 4 / 100);
}

TEST_CASE("the entries that cost most are kept, whichever kind of bucket takes them") {
  check_costliest_are_kept<detail::PackedBucket, detail::WideBucket<1>>();
  check_costliest_are_kept<detail::WideBucket<1>, detail::PackedBucket>();
}

}  // namespace
}  // namespace gamesolve::test
