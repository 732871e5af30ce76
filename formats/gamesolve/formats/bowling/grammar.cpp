#include "gamesolve/formats/bowling/grammar.hpp"

#include <boost/spirit/home/x3.hpp>

namespace gamesolve::bowling::detail {
namespace {

namespace x3 = boost::spirit::x3;
using Kind = Ball::Kind;

// Marks of more than one byte. X3's own character classes assert on bytes over 127.
const auto em_dash = x3::lit("\u2014") | "\u2015";
const auto long_dash = em_dash | "\u2013";
const auto dash = long_dash | "\u2010" | "\u2011" | "\u2012" | "\u2212" | "\uff0d";
const auto cross = x3::lit("\u00d7") | "\u2715";
const auto digit = x3::uint_parser<unsigned, 10, 1, 1>{};

bool take_long_mark(const char*& first, const char* last, Ball& ball) {
  const auto is_miss = [&](auto&) { ball = {}; };
  const auto is_strike = [&](auto&) { ball = {all_pins, Note::none, Kind::strike}; };
  // The last byte of a circled digit counts up from A0, which is the 1.
  const auto is_circled = [&](auto& context) {
    ball = {static_cast<std::uint8_t>((x3::_attr(context) & 0x0F) + 1), Note::split};
  };
  const auto is_split = [&](auto& context) {
    ball = {static_cast<std::uint8_t>(x3::_attr(context)), Note::split};
  };
  const auto split = (x3::lit('S') | 's') >> digit[is_split] | '(' >> digit[is_split] >> ')' |
                     "\xE2\x91" >> x3::char_('\xA0', '\xA8')[is_circled];
  return x3::parse(first, last, split | dash[is_miss] | cross[is_strike]);
}

constexpr unsigned bit(Kind kind) {
  return 1U << static_cast<int>(kind);
}

struct ShortMark {
  Ball ball;
  std::uint8_t kind_bit = 0;  ///< 0 if the byte is no mark by itself
};
using ShortMarks = std::array<ShortMark, 256>;

// One look-up for the marks of one byte, where a chain of alternatives would mispredict on each.
constexpr ShortMarks short_marks(Scoring scoring) {
  ShortMarks table{};
  const auto add = [&](std::string_view spellings, Ball ball) {
    const bool strikes = ball.pins >= strike_pins(scoring);
    for (const char c : spellings) {
      table[c] = {ball, static_cast<std::uint8_t>(bit(strikes ? Kind::strike : ball.kind))};
    }
  };
  for (char c = '1'; c <= '9'; ++c) add({&c, 1}, {static_cast<std::uint8_t>(c - '0')});
  add("-0Gg", {});
  add("Ff", {0, Note::foul});
  add("/", {0, Note::none, Kind::spare});
  add("Xx", {all_pins, Note::none, Kind::strike});
  return table;
}
constexpr ShortMarks plain_marks = short_marks(Scoring::traditional);
constexpr ShortMarks no_tap_marks = short_marks(Scoring::no_tap);

struct Reading {
  const ShortMarks& first_ball_marks;
  ParsedMarks& parsed;
  const char* end_of_marks;

  void add(Ball ball, const char* at, const char* end) {
    parsed.marks.push_back({ball, at});
    end_of_marks = end;
  }
};

/// Matches and records one mark of the given kinds. Every choice in the grammar is decided by its
/// first mark, so nothing recorded is ever taken back.
template <unsigned Kinds>
struct MarkParser : x3::parser<MarkParser<Kinds>> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;
  static constexpr bool second_ball = (Kinds & bit(Kind::spare)) != 0;

  template <class Context, class RuleContext, class Attribute>
  bool parse(const char*& first, const char* last, const Context& context, RuleContext&,
             Attribute&) const {
    if (first == last) return false;
    Reading& reading = x3::get<Reading>(context);
    const ShortMarks& table = second_ball ? plain_marks : reading.first_ball_marks;
    const ShortMark& mark = table[static_cast<unsigned char>(*first)];
    const char* end = first + 1;
    if ((mark.kind_bit & Kinds) != 0) {
      reading.add(mark.ball, first, end);
    } else {
      if (mark.kind_bit != 0) return false;
      Ball ball;
      const char* long_end = first;
      if (!take_long_mark(long_end, last, ball) || (bit(ball.kind) & Kinds) == 0) return false;
      end = long_end;
      reading.add(ball, first, end);
    }
    first = end;
    return true;
  }
};

const MarkParser<bit(Kind::strike)> strike;
const MarkParser<bit(Kind::count)> count;
const MarkParser<bit(Kind::spare)> spare;
const MarkParser<bit(Kind::count) | bit(Kind::strike)> first_ball;
const MarkParser<bit(Kind::count) | bit(Kind::spare)> second_ball;

// The look-ahead keeps the common case from trying each Unicode space in turn.
const auto wide = &x3::char_('\xC2', '\xE3');
const auto blank = x3::lit(' ') | '\t' | wide >> (x3::lit("\u00a0") | "\u2009" | "\u202f");
const auto bar = x3::lit(',') | '|' | ';';
const auto divider = *blank >> -(bar >> *blank);
const auto fill = *blank >> -(("||" | bar) >> *blank);

// A word processor turns `--` into one long dash. As a frame by itself it can mean nothing else.
const auto add_two_misses = [](auto& context) {
  const auto& text = x3::_attr(context);
  for (int i = 0; i < 2; ++i) x3::get<Reading>(context).add({}, text.begin(), text.end());
};
const auto joined_misses =
    wide >> x3::raw[long_dash >> &(blank | bar) | em_dash >> x3::eoi][add_two_misses];

const auto frame = strike | joined_misses | count >> second_ball;
const auto nine_frames = x3::repeat(frames_in_game - 1)[frame >> divider];

// The four forms of the tenth, each from its second ball on.
const auto open = !x3::lit('/') >> second_ball;
const auto spare_and_one = spare >> fill >> first_ball;
const auto strike_and_two = count >> fill >> second_ball;
const auto two_strikes_and_one = strike >> fill >> first_ball;
const auto tenth = strike >> fill >> (two_strikes_and_one | strike_and_two) | joined_misses
                   | count >> (open | spare_and_one);

}  // namespace

ParsedMarks parse_marks(std::string_view text, Scoring scoring) {
  ParsedMarks parsed;
  const char* first = text.data();
  const char* const last = first + text.size();
  Reading reading{scoring == Scoring::no_tap ? no_tap_marks : plain_marks, parsed, first};
  const auto with_reading = x3::with<Reading>(reading);
  // An unfinished game fails to match; what counts is how far the marks went.
  if (x3::parse(first, last, with_reading[divider >> nine_frames])) {
    if (scoring == Scoring::world) {
      x3::parse(first, last, with_reading[frame]);
    } else {
      x3::parse(first, last, with_reading[tenth]);
    }
  }
  parsed.rest = {reading.end_of_marks, last};
  return parsed;
}

std::optional<Ball> leading_mark(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const ShortMark& mark = plain_marks[static_cast<unsigned char>(text[0])];
  Ball ball = mark.ball;
  const char* first = text.data();
  if (mark.kind_bit == 0 && !take_long_mark(first, first + text.size(), ball)) return std::nullopt;
  return ball;
}

std::string_view skip_dividers(std::string_view text) {
  const char* first = text.data();
  const char* const last = first + text.size();
  x3::parse(first, last, *(blank | bar));
  return {first, last};
}

std::optional<std::pair<int, Note>> take_pin_count(std::string_view& text) {
  std::pair<int, Note> roll{0, Note::none};
  const auto is_count = [&](auto& context) { roll.first = x3::_attr(context); };
  const auto is_foul = [&](auto&) { roll.second = Note::foul; };
  const auto pin_count = x3::int_[is_count] | (x3::lit('F') | 'f')[is_foul];
  const char* first = text.data();
  const char* const last = first + text.size();
  if (!x3::parse(first, last, pin_count >> &(blank | bar | x3::eoi))) return std::nullopt;
  text = {first, last};
  return roll;
}

}  // namespace gamesolve::bowling::detail
