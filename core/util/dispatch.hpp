#pragma once

// Compiles a function twice, the second time with AVX2 and the bit instructions that came with it.
// The loader picks one, so that one program runs on every node of a mixed cluster. Whatever should
// share in this must be inlined into the function.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__AVX2__)
#define GAMESWEEP_ALSO_FOR_AVX2 [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define GAMESWEEP_ALSO_FOR_AVX2
#endif

// For a function that is written for wider vectors. Call it only if `has_avx2`.
#ifdef __x86_64__
#define GAMESWEEP_ONLY_FOR_AVX2 [[gnu::target("avx2,bmi,bmi2")]]
#else
#define GAMESWEEP_ONLY_FOR_AVX2
#endif

namespace gamesweep {

inline bool has_avx2() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

}  // namespace gamesweep
