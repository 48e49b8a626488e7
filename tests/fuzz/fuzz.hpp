#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

// Each target defines this. It may refuse its input, but must not crash or break an invariant.
void fuzz(std::string_view input);

inline void invariant(bool holds) {
  if (!holds) std::abort();
}
