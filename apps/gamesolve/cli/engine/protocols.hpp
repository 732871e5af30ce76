#pragma once

#include "gamesolve/cli/engine/client.hpp"
#include "gamesolve/cli/engine/driver.hpp"

// Each serves a client until it quits or its input ends.
namespace gamesolve::cli {

/// The game that an engine plays.
struct EngineGame {
  const Catalog& catalog;
  const Game& game;
  Options options;
  Position start;  ///< under those options
};

void speak_uci(Client& client, const EngineGame& game, const EngineOptions& options);
void speak_gomocup(Client& client, const EngineGame& game, const EngineOptions& options);
void speak_gtp(Client& client, const EngineGame& game, const EngineOptions& options);

}  // namespace gamesolve::cli
