#pragma once

#include <boost/spirit/home/x3.hpp>
#include <optional>
#include <string_view>

// What grammars are built from. Only their source files include this, since X3 is slow to compile.
namespace gamesolve::detail::grammar_parts {

namespace x3 = boost::spirit::x3;
using x3::lit;

// X3's own character classes and no_case assert on bytes over 127.
inline const auto any = x3::standard::char_;
inline const auto digit = x3::standard::char_('0', '9');
inline const auto letter = x3::standard::char_('a', 'z') | x3::standard::char_('A', 'Z');
inline const auto blank = lit(' ') | '\t' | '\n';
inline const auto list_mark = blank | ',' | ';';

/// A named rule of a grammar.
template <class Parser>
auto rule(const char* name, const Parser& parser) {
  return x3::rule<struct Named>(name) = parser;
}

template <class Context>
std::string_view matched(const Context& context) {
  return {x3::_attr(context).begin(), x3::_attr(context).end()};
}

/// Matches `parser` and keeps the text.
template <class Parser>
auto into(std::string_view& text, const Parser& parser) {
  return x3::omit[x3::raw[parser][([&text](const auto& context) { text = matched(context); })]];
}

/// How much of `text` the parser takes, if it succeeds.
template <class Parser>
std::optional<std::size_t> length_taken(std::string_view text, const Parser& parser) {
  const char* at = text.data();
  if (!x3::parse(at, text.data() + text.size(), parser)) return std::nullopt;
  return at - text.data();
}

}  // namespace gamesolve::detail::grammar_parts
