#pragma once

// TENSCOPE_VECTORIZED compiles a function twice, and runs the AVX2 one where the processor has it. The choice is made
// before a sanitizer has started, so sanitized builds do without.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TENSCOPE_SANITIZED 1
#else
#define TENSCOPE_SANITIZED 0
#endif

#if defined(__x86_64__) && !defined(__clang__) && !TENSCOPE_SANITIZED
#define TENSCOPE_VECTORIZED [[gnu::target_clones("avx2", "default")]]
#else
#define TENSCOPE_VECTORIZED
#endif

namespace tenscope {

inline constexpr bool kSanitized = TENSCOPE_SANITIZED != 0;

} // namespace tenscope
