#pragma once

#include "core/simd/Processor.h"

#include <hwy/targets.h>

namespace plateau {

/// Each file that dispatches includes this, which rules out what cannot be used as the program starts.
inline const bool areTargetsChecked = []() noexcept {
    if (lacksAvx2())
        hwy::DisableTargets(HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL);
    return true;
}();

} // namespace plateau
