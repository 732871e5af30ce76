#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "gamesolve/games/othello/board.hpp"

// A pattern is a group of squares, read as a number in base 3: empty, the mover's, the opponent's.
// The images of a shape under the board's symmetries share one table of the network's rows.
namespace gamesolve::othello {

/// One of the eight symmetries: bit 0 mirrors the columns, bit 1 the rows, bit 2 then transposes.
constexpr int image_of(int square, int symmetry) {
  square ^= (symmetry & 1) * 7 | (symmetry & 2) * 28;
  return (symmetry & 4) != 0 ? square % 8 * 8 + square / 8 : square;
}

struct Shape {
  std::string_view names;

  constexpr int size() const { return static_cast<int>(names.size()) / 2; }
  constexpr int square(int place, int symmetry = 0) const {
    return image_of((names[2 * place + 1] - '1') * 8 + names[2 * place] - 'a', symmetry);
  }
  constexpr Squares squares(int symmetry) const {
    Squares all = 0;
    for (int place = 0; place < size(); ++place) all |= only(square(place, symmetry));
    return all;
  }
  constexpr int readings() const {
    int power = 1;
    for (int place = 0; place < size(); ++place) power *= 3;
    return power;
  }
};

inline constexpr std::array<Shape, 11> shapes = {{
    {"b2g2a1b1c1d1e1f1g1h1"},
    {"a2b2c2d2a1b1c1d1"},
    {"c3b3c2a3c1b2a2b1a1"},
    {"a2b2c2d2e2f2g2h2"},
    {"a3b3c3d3e3f3g3h3"},
    {"a4b4c4d4e4f4g4h4"},
    {"a1b2c3d4e5f6g7h8"},
    {"b1c2d3e4f5g6h7"},
    {"c1d2e3f4g5h6"},
    {"d1e2f3g4h5"},
    {"e1f2g3h4"},
}};

/// Where each shape's rows begin, and last their number in all.
inline constexpr auto shape_offsets = [] {
  std::array<int, shapes.size() + 1> offsets{};
  for (std::size_t i = 0; i < shapes.size(); ++i)
    offsets[i + 1] = offsets[i] + shapes[i].readings();
  return offsets;
}();

struct Pattern {
  int shape;
  int symmetry;
};

inline constexpr int pattern_count = 46;
inline constexpr auto patterns = [] {
  std::array<Pattern, pattern_count> all{};
  int found = 0;
  for (int shape = 0; shape < std::ssize(shapes); ++shape) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      int twin = 0;
      while (shapes[shape].squares(twin) != shapes[shape].squares(symmetry)) ++twin;
      if (twin == symmetry) all.at(found++) = {shape, symmetry};
    }
  }
  return all;
}();
static_assert(patterns.back().shape == shapes.size() - 1);

/// The reading of every pattern, padded to whole vectors.
struct alignas(32) Readings {
  std::array<std::uint16_t, 48> of;
};

/// By row and the discs in it: what they add to each reading if they are the mover's.
extern const std::array<std::array<Readings, 256>, 8> row_readings;

inline Readings read_patterns(Board board) {
  Readings sum;
#pragma GCC unroll 3
  for (int at = 0; at < 48; at += 16) {
    // The compiler turns this into whatever vectors the target has.
    using Lanes [[gnu::vector_size(32)]] = std::uint16_t;
    Lanes total{};
#pragma GCC unroll 2
    for (const Squares discs : {board.theirs, board.mine}) {
      total += total;
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row) {
        Lanes part;
        std::memcpy(&part, &row_readings[row][discs >> 8 * row & 0xFF].of[at], sizeof part);
        total += part;
      }
    }
    std::memcpy(&sum.of[at], &total, sizeof total);
  }
  // Readings are quicker to load one by one than to take out of their registers.
  asm("" : "+m"(sum));
  return sum;
}

}  // namespace gamesolve::othello
