#pragma once

namespace plateau {

/// Whether this is an x86 processor on which AVX2 cannot be used. Some virtual machines switch it off though
/// the processor has it, which neither Highway 1.0 nor simdjson 3.0 notices.
[[nodiscard]] inline bool lacksAvx2() noexcept
{
#if defined(__x86_64__) && defined(__GNUC__)
    __builtin_cpu_init();
    return !__builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

} // namespace plateau
