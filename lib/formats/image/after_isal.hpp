#pragma once

namespace diorama {

/// Passes on the result of a call of ISA-L. Its assembly leaves the upper halves of the vector registers in use, which
/// slows all later arithmetic of the thread, by half on some processors, until they are cleared.
template <class Result>
[[nodiscard]] Result after_isal(Result result) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroupper" ::
                             : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",
                               "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
#endif
    return result;
}

} // namespace diorama
