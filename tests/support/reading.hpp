#pragma once

#include <doctest/doctest.h>

#include <string>

#include "gamesolve/formats/gamesolve.hpp"

namespace gamesolve::test {

/// `2:5 message`, or `read` if there is no error.
inline std::string refusal_of(const Result<Record>& record) {
  if (record) return "read";
  const Error& error = record.error();
  return std::to_string(error.place.line) + ':' + std::to_string(error.place.column) + ' ' +
         error.message;
}

inline void check_refused(const Result<Record>& record, const std::string& part) {
  const std::string found = refusal_of(record);
  CAPTURE(found);
  CAPTURE(part);
  CHECK(found.find(part) != std::string::npos);
}

/// Both the position's file and its picture must read back as that position.
inline void check_reads_back(const Position& position) {
  const std::string keys = "game: " + position.info().name +
                           "\nturn: " + position.info().player_name(position.turn()) + '\n';
  for (const std::string& text : {show_game(Record(position)), keys + draw(position)}) {
    CAPTURE(text);
    const Result<Record> back = read_game(text);
    REQUIRE(refusal_of(back) == "read");
    CHECK((back->position == position));
  }
}

}  // namespace gamesolve::test
