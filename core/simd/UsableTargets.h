#pragma once

#include <hwy/targets.h>

namespace plateau {

#if HWY_ARCH_X86 && defined(__GNUC__)
/// Highway 1.0 picks AVX2 on a processor that has it even where the system has switched it off, as some
/// virtual machines do. Each file that dispatches includes this, which rules that out as the program starts.
inline const bool hasUsableAvx = []() noexcept {
    __builtin_cpu_init();
    const bool isUsable = __builtin_cpu_supports("avx2");
    if (!isUsable)
        hwy::DisableTargets(HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL);
    return isUsable;
}();
#endif

} // namespace plateau
