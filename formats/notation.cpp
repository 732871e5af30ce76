#include "gamesolve/formats/notation.hpp"
