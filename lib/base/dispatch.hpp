#pragma once

/// Put before a function whose loops gain from wide vectors or from counting bits in one instruction. It is compiled
/// for each level of x86-64, with all that it calls inlined, and the processor's best is chosen when the program
/// starts. Every level gives the same results, since multiply-adds are never fused.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define DIORAMA_FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "sse4.2", "default"), flatten))
#else
#define DIORAMA_FOR_EACH_PROCESSOR
#endif
