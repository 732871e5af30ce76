#include "gamesolve/games/othello/patterns.hpp"

namespace gamesolve::othello {
namespace {

constexpr auto square_readings = [] {
  std::array<Readings, 64> readings{};
  for (int index = 0; index < pattern_count; ++index) {
    const Shape& shape = shapes[patterns[index].shape];
    for (int place = 0, power = 1; place < shape.size(); ++place, power *= 3) {
      readings[shape.square(place, patterns[index].symmetry)].of[index] = power;
    }
  }
  return readings;
}();

// One constant for each row keeps within the compilers' limits on a constant's steps.
template <int row>
constexpr auto readings_of_row = [] {
  std::array<Readings, 256> readings{};
  for (unsigned discs = 1; discs < 256; ++discs) {
    readings[discs] = readings[discs & (discs - 1)];
    std::uint16_t* sum = readings[discs].of.data();
    const std::uint16_t* disc = square_readings[row * 8 + first_of(discs)].of.data();
    for (int index = 0; index < pattern_count; ++index) sum[index] += disc[index];
  }
  return readings;
}();

}  // namespace

constinit const std::array<std::array<Readings, 256>, 8> row_readings = {
    readings_of_row<0>, readings_of_row<1>, readings_of_row<2>, readings_of_row<3>,
    readings_of_row<4>, readings_of_row<5>, readings_of_row<6>, readings_of_row<7>};

}  // namespace gamesolve::othello
