#pragma once

#include <functional>

#include "gamesolve/core/position.hpp"
#include "gamesolve/search/book.hpp"

namespace gamesolve::detail {

using BookVisitor = std::function<void(const Book::Line&, const Position&, const Successor& best)>;

/// Shows `visit` each line's position and best move. Fails if the book is not for the variant of
/// `any`, or has an illegal move.
Result<void> replay(const Book& book, const Position& any, const BookVisitor& visit);

}  // namespace gamesolve::detail
