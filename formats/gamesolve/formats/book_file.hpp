#pragma once

#include <memory>
#include <string>

#include "gamesolve/search/book.hpp"

namespace gamesolve {

/// For SolverOptions::book. Errors name the file.
Result<std::shared_ptr<const Book>> load_book(const std::string& path);

/// Writes the file whole or not at all.
Result<void> write_book(const Book& book, const std::string& path);

}  // namespace gamesolve
