#include "gamesolve/formats/reports/proof_file.hpp"

#include <algorithm>

#include "gamesolve/analysis/proof/checker.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/remarks.hpp"

namespace gamesolve::detail {
namespace {

using Kind = JsonValue::Kind;

/// Each is written wherever it is enough.
enum ProofFormat { plain = 1, with_draw_rules, with_zones };

void write_target(JsonWriter& json, NodeId node) {
  node == no_node ? json.value(nullptr) : json.value(node);
}

void write_header(std::string& text, const Proof& proof) {
  const GameInfo& info = proof.start.info();
  JsonWriter json(text);
  json.begin_object()
      .field("format", int{proof.has_zones                ? with_zones
                           : proof.start.has_draw_rules() ? with_draw_rules
                                                          : plain})
      .field("kind", "proof");
  json.key("start").raw(write_json(Record::leading_to(proof.start).setup(), info));
  json.field("outcome", outcome_name(proof.outcome)).key("strategies").begin_object();
  for (const Strategy& strategy : proof.strategies) {
    write_target(json.key(info.player_name(strategy.side)), strategy.root);
  }
  json.end_object().end_object();
  text += '\n';
}

void write_node(std::string& text, const Proof& proof, NodeId node) {
  JsonWriter json(text);
  json.begin_object().field("id", node).key("moves").begin_object();
  for (const Branch& branch : proof.branches_of(node)) {
    json.key(proof.names[branch.move]);
    if (branch.last_reply == MoveNames::none) {
      write_target(json, branch.next);
    } else {
      json.value(proof.names[branch.last_reply]);
    }
  }
  json.end_object();
  if (std::ranges::any_of(proof.branches_of(node), &Branch::covers)) {
    json.key("covers").begin_array();
    for (const Branch& branch : proof.branches_of(node)) {
      if (branch.covers) json.value(proof.names[branch.move]);
    }
    json.end_array();
  }
  json.end_object();
  text += '\n';
}

/// A proof has nothing optional, so that nothing in it goes unchecked.
Result<void> expect_keys(const JsonValue& json, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (json.find(key) == nullptr) return Error{"this line has no " + in_quotes(key), json.place};
  }
  for (const JsonValue& member : json.items) {
    if (std::ranges::find(keys, member.key) != keys.end()) continue;
    return Error{"the key " + in_quotes(member.key) + " does not belong here", member.key_place};
  }
  return {};
}

Result<NodeId> read_target(const JsonValue& json) {
  if (json.kind == Kind::null) return no_node;
  const std::int64_t number = json.integer().value_or(-1);
  if (number >= 0 && number < no_node) return static_cast<NodeId>(number);
  return Error{"this should be the id of a node, or null", json.place};
}

Result<void> read_strategies(const JsonValue& json, Proof& proof) {
  if (json.kind != Kind::object) return Error{"the strategies should be an object", json.place};
  const auto& [first, second] = proof.start.info().players;
  for (const JsonValue& member : json.items) {
    if (member.key != first && member.key != second) {
      return Error{"the sides are " + first + " and " + second, member.key_place};
    }
    const Result<NodeId> root = read_target(member);
    if (!root) return root.error();
    proof.strategies.push_back({member.key == first ? Player::first : Player::second, *root});
  }
  return {};
}

Error not_a_proof(Place place) {
  return {"this is not a proof; `solve --proof FILE` writes one", place};
}

Result<Proof> read_header(const Catalog& catalog, const JsonValue& json) {
  const JsonValue* kind = json.find("kind");
  if (kind == nullptr || kind->text != "proof") return not_a_proof(json.place);
  const bool is_first_format = static_cast<bool>(check_format("proof", json, plain));
  if (auto known = check_format("proof", json, with_zones); !known) return known.error();
  const Result<void> keys = expect_keys(json, {"format", "kind", "start", "outcome", "strategies"});
  if (!keys) return keys.error();
  const Result<SavedGame> game = read_saved_json(catalog, *json.find("start"));
  if (!game) return game.error();
  if (!game->record) return Error{"proofs are for games of two players", json.find("start")->place};

  const JsonValue& claim = *json.find("outcome");
  for (const Outcome outcome : {Outcome::win, Outcome::tie, Outcome::loss}) {
    if (claim.text != outcome_name(outcome)) continue;
    const Position& start = game->record->position;
    Proof proof{(is_first_format ? start.without_draw_rules() : start).as_root(), outcome};
    proof.has_zones = !check_format("proof", json, with_draw_rules);
    const Result<void> read = read_strategies(*json.find("strategies"), proof);
    if (!read) return read.error();
    return proof;
  }
  return Error{"the outcome should be win, tie or loss", claim.place};
}

/// Of the node whose `moves` were read last.
Result<void> read_covers(const JsonValue& json, const JsonValue& moves, Proof& proof) {
  if (json.kind != Kind::array) return Error{"this should be a list of moves", json.place};
  for (const JsonValue& move : json.items) {
    const JsonValue* listed = move.kind == Kind::string ? moves.find(move.text) : nullptr;
    if (listed == nullptr) return Error{"this should be one of the node's moves", move.place};
    proof.branches[proof.nodes.back().first + (listed - moves.items.data())].covers = true;
  }
  return {};
}

Result<void> read_node(const JsonValue& json, Proof& proof) {
  static const std::vector<std::string> keys = {"id", "moves"};
  static const std::vector<std::string> keys_with_covers = {"id", "moves", "covers"};
  const JsonValue* covers = proof.has_zones ? json.find("covers") : nullptr;
  if (auto known = expect_keys(json, covers != nullptr ? keys_with_covers : keys); !known)
    return known;
  if (const JsonValue& id = *json.find("id"); id.integer() != std::ssize(proof.nodes)) {
    return Error{"node " + std::to_string(proof.nodes.size()) + " should come here", id.place};
  }
  if (proof.nodes.size() == max_proof_nodes) {
    return Error{"this proof has more than the limit of " + with_commas(max_proof_nodes) + " nodes",
                 json.place};
  }
  const JsonValue& moves = *json.find("moves");
  if (moves.kind != Kind::object) return Error{"the moves should be an object", moves.place};
  proof.nodes.push_back({proof.branches.size(), moves.items.size()});
  for (const JsonValue& member : moves.items) {
    Branch& branch = proof.branches.emplace_back(Branch{proof.names.add(member.key)});
    if (member.kind == Kind::string) {
      branch.last_reply = proof.names.add(member.text);
      continue;
    }
    const Result<NodeId> next = read_target(member);
    if (!next) return next.error();
    branch.next = *next;
  }
  return covers != nullptr ? read_covers(*covers, moves, proof) : Result<void>();
}

}  // namespace

Result<void> save_proof(const Proof& proof, const std::string& path) {
  Result<platform::Replacement> replacement = platform::Replacement::begin(path);
  if (!replacement) return replacement.error();
  std::string text;
  write_header(text, proof);
  for (NodeId node = 0; node < proof.nodes.size(); ++node) {
    write_node(text, proof, node);
    if (text.size() < 1 << 16) continue;
    if (Result<void> written = replacement->file().write(text); !written) return written;
    text.clear();
  }
  if (Result<void> written = replacement->file().write(text); !written) return written;
  return replacement->commit();
}

Result<Proof> read_sound_proof(const Catalog& catalog, LineReader& lines) {
  std::optional<Proof> proof;
  std::optional<Place> title;
  std::vector<int> numbers;  // of the header's line, then of each node's
  while (const std::optional<Line> line = lines.next()) {
    if (line->error) return *line->error;
    if (is_remark(line->text)) continue;
    if (!proof && !trim(line->text).starts_with('{')) {
      if (!title) title = Place{line->number, 1};
      if (could_be_title(line->text)) continue;
      break;
    }
    const Result<JsonValue> json = read_json(line->text, {line->number, 1});
    if (!json) return json.error();
    numbers.push_back(line->number);
    if (proof) {
      if (const Result<void> read = read_node(*json, *proof); !read) return read.error();
      continue;
    }
    Result<Proof> header = read_header(catalog, *json);
    if (!header) return header.error();
    proof = *std::move(header);
  }
  if (!proof)
    return title ? not_a_proof(*title) : Error{"this file is empty, so it proves nothing"};
  const std::optional<Hole> hole = check_proof(*proof);
  if (!hole) return *std::move(proof);
  const std::string route =
      hole->route.empty() ? "" : " (the moves to here: " + joined(hole->route, " ") + ')';
  return Error{hole->reason + route, {numbers[hole->node == no_node ? 0 : hole->node + 1], 1}};
}

}  // namespace gamesolve::detail
