#pragma once

#include <string>
#include <vector>

#include "gamesolve/formats/catalog.hpp"
#include "gamesolve/formats/text/line_reader.hpp"
#include "gamesolve/search/proof.hpp"

// Proofs as JSON Lines. docs/proofs.md defines the format.
namespace gamesolve::detail {

/// Writes the file whole or not at all.
Result<void> save_proof(const Proof& proof, const std::string& path);

/// Reads a proof and checks it. An error names the first fault and its line.
Result<Proof> read_sound_proof(const Catalog& catalog, LineReader& lines);

}  // namespace gamesolve::detail
