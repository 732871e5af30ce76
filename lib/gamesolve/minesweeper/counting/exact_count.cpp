#include "gamesolve/minesweeper/counting/exact_count.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include "gamesolve/minesweeper/counting/tally.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

/// Halving keeps the two sides of each multiplication alike, where it is fastest.
Big product_of(std::span<const int> factors, const Budget& budget) {
  if (factors.size() <= 1) return factors.empty() ? 1 : factors[0];
  if (factors.size() > 256) budget.check();
  const std::size_t half = factors.size() / 2;
  return product_of(factors.first(half), budget) * product_of(factors.subspan(half), budget);
}

/// From its prime factors (Legendre's formula), since a million cells give 300,000 digits.
Big binomial(int n, int k, const Budget& budget) {
  std::vector<bool> composite(n + 1);
  std::vector<int> factors;
  for (int prime = 2; prime <= n; ++prime) {
    if (composite[prime]) continue;
    for (int multiple = 2 * prime; multiple <= n; multiple += prime) composite[multiple] = true;
    for (long long power = prime; power <= n; power *= prime) {
      if (n / power > k / power + (n - k) / power) factors.push_back(prime);
    }
  }
  return product_of(factors, budget);
}

/// Unlike Big::str(), this can be stopped.
std::string decimal(Big number, const Budget& budget) {
  constexpr int chunk_digits = 18;
  const Big chunk = 1'000'000'000'000'000'000;
  std::string digits;
  for (Big higher, rest; number != 0; number.swap(higher)) {
    if (digits.size() > 1000) budget.check();
    divide_qr(number, chunk, higher, rest);
    auto value = rest.convert_to<std::uint64_t>();
    for (int i = 0; i < chunk_digits; ++i, value /= 10)
      digits += static_cast<char>('0' + value % 10);
  }
  digits.erase(digits.find_last_not_of('0') + 1);
  return {digits.rbegin(), digits.rend()};
}

}  // namespace

std::string exact_layouts(const Field& field, const Counter& counter, const Budget& budget) {
  Product<Big> product;
  std::vector<Big> paths;
  for (const Region* region : counter.regions()) {
    budget.check(region->vertices * (sizeof(Big) + region->boxes.size() / 16));
    count_paths(*region, paths);
    product.add(region->starts[0], paths);
  }
  product.join(budget);

  const Totals whole = product.whole();
  const int loose = counter.loose_cells();
  const int spare = field.mines_left() - whole.least;
  int mines = std::min(spare, loose);
  Big ways = binomial(loose, mines, budget);
  Big layouts = 0;
  for (; mines >= 0 && spare - mines < whole.length; --mines) {
    budget.check();
    layouts += ways * product.counts()[whole.offset + spare - mines];
    ways = ways * mines / (loose - mines + 1);
  }
  return decimal(std::move(layouts), budget);
}

}  // namespace gamesolve::minesweeper::detail
