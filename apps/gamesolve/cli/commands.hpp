#pragma once

#include <string>

#include "gamesolve/cli/command.hpp"
#include "gamesolve/formats/catalog.hpp"

// Each of these is defined in the file of its name under commands/.
namespace gamesolve::cli {

Command solve_command(const Catalog& catalog);
Command batch_command(const Catalog& catalog);
Command new_command(const Catalog& catalog);
Command show_command(const Catalog& catalog);
Command moves_command(const Catalog& catalog);
Command apply_command(const Catalog& catalog);
Command check_command(const Catalog& catalog);
Command convert_command(const Catalog& catalog);
Command perft_command(const Catalog& catalog);
Command play_command(const Catalog& catalog);
Command engine_command(const Catalog& catalog);
Command review_command(const Catalog& catalog);
Command verify_command(const Catalog& catalog);
Command generate_command(const Catalog& catalog);
Command split_command(const Catalog& catalog);
Command merge_command(const Catalog& catalog);
Command book_command(const Catalog& catalog);
Command tables_command(const Catalog& catalog);
Command selftest_command(const Catalog& catalog);
Command train_command(const Catalog& catalog);
Command bench_command(const Catalog& catalog);
Command games_command(const Catalog& catalog);
Command manual_command(const Catalog& catalog);
Command completions_command(const Catalog& catalog);

/// The program itself. Its subcommands are those that make sense for the catalog's games.
Command program_command(const Catalog& catalog, const std::string& name);

}  // namespace gamesolve::cli
