#include "gamesolve/formats/text/text.hpp"

#include <doctest/doctest.h>

#include "gamesolve/core/random.hpp"
#include "gamesolve/formats/text/csv.hpp"
#include "gamesolve/formats/text/diagnostics.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/json_reader.hpp"

namespace gamesolve::detail {
namespace {

using namespace std::string_view_literals;

std::string random_bytes(Random& random) {
  constexpr auto likely = "\",;\\=+-@'a1 \t\n\0\x1b\xC3\xA9\xE2\x80\xF0\x9F\xED\xA0"sv;
  std::string bytes(random.below(12), ' ');
  for (char& c : bytes) c = likely[random.below(likely.size())];
  return bytes;
}

TEST_CASE("text is decoded as people save it") {
  CHECK(decode_text("\xEF\xBB\xBFx\r\ny\rz\n\n") == "x\ny\nz\n\n");
  CHECK(decode_text("caf\xE9,\xA0\x96") == "caf\u00e9, \u2013");
  CHECK(decode_text("x\u00a0y\u200b") == "x y");
  CHECK(decode_text("\xFF\xFEx\0\r\0\n\0\x3D\xD8\x00\xDE"sv) == "x\n\U0001F600");
  CHECK(decode_text("\xFE\xFF\0x\0\xE9"sv) == "x\u00e9");
  CHECK(decode_text("x\0y\0"sv) == "xy");
  CHECK(decode_text("Zo\xC3\xAB\nZo\xEB") == "Zo\u00eb\nZo\u00eb");
  CHECK(decode_text("\xC8\r\n", "windows-1251") == "\u0418\n");
  CHECK(decode_text("\xFF\xFE\x3D\xD8x\0y"sv) == "\ufffdx\ufffd");
}

TEST_CASE("control characters never reach a terminal or a page") {
  CHECK(printable("a\x1b[2J\t\u009b\u202e") == "a\u241b[2J \ufffd\ufffd");
  CHECK(xml_escaped("<a b='\"'>&") == "&lt;a b=&#39;&quot;&#39;&gt;&amp;");
}

TEST_CASE("an error shows its line, and only the near part of a long one") {
  CHECK(render_error({"wrong", {2, 3}}, {"a.game", "one\n\u00e9\tx\n"}) ==
        "a.game:2:3: error: wrong\n    \u00e9 x\n      ^\n");
  CHECK(render_error({"wrong"}) == "gamesolve: error: wrong\n");
  const std::string line = std::string(5000, '.') + 'Q' + std::string(5000, '.');
  std::string_view rest;
  const std::string text = render_error({"wrong", {7, 5001}}, {"f", line, 7});
  CHECK(text.size() < 250);
  take_line(rest = text);
  const std::size_t quoted_at = take_line(rest).find('Q');
  CHECK(take_line(rest).find('^') == quoted_at);
}

TEST_CASE("the nearest word is the one with the fewest typing mistakes") {
  CHECK(nearest("TUNR", {"game", "turn", "moves"}) == "turn");
  CHECK(nearest("zzzzzz", {"game"}, 2) == std::nullopt);
}

TEST_CASE("any bytes make valid JSON that reads back") {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const std::string bytes = random_bytes(random);
    std::string text;
    JsonWriter(text).begin_object().field(bytes, std::vector{bytes}).end_object();
    const Result<JsonValue> json = read_json(text);
    REQUIRE(static_cast<bool>(json));
    CHECK(printable(text) == text);
    CHECK(printable(json->items.at(0).items.at(0).text) == printable(bytes));
    CHECK(json->dump() == text);
  }
}

TEST_CASE("JSON values know their places, and are never rounded") {
  const Result<JsonValue> json = read_json("{\"a\\\"\": [1.9,\n  4294967297, {}], \"b\":null}");
  REQUIRE(static_cast<bool>(json));
  const std::vector<JsonValue>& list = json->find("a\"")->items;
  CHECK(!list[0].integer());
  CHECK(list[1].integer() == 4294967297);
  CHECK((list[1].place == Place{2, 3}));
  CHECK((json->find("b")->key_place == Place{2, 20}));
}

TEST_CASE("JSON that is broken, repeats a key or nests too deep is refused") {
  CHECK((read_json("{\"a\":1,\n\"a\":2}").error().place == Place{2, 1}));
  CHECK((read_json("{\"a\":1,\n }").error().place == Place{2, 2}));
  CHECK(!read_json("1\0 2"sv));
  CHECK(static_cast<bool>(read_json(std::string(64, '[') + std::string(64, ']'))));
  CHECK((read_json(std::string(100000, '[')).error().place == Place{1, 65}));
}

TEST_CASE("CSV fields read back, and none is a formula") {
  Random random(2);
  for (int i = 0; i < 3000; ++i) {
    const std::string field = 'x' + printable(random_bytes(random)) + 'x';
    const std::string formula = "=+-@"[i % 4] + field;
    std::string row;
    CsvWriter(row).text(formula).text(field).text("0123", true);
    CHECK((row[0] == '\'' || row.starts_with("\"'")));
    CHECK((*read_csv_record(row, ',') == std::vector<Token>{{formula}, {field}, {"0123"}}));
  }
  CHECK(csv_delimiter("\"a,b,c\";d") == ';');
  CHECK(csv_continues("a,\"b", ','));
}

}  // namespace
}  // namespace gamesolve::detail
