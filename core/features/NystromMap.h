#pragma once

#include "core/base/Progress.h"
#include "core/features/Kernel.h"

#include <cstdint>

namespace plateau {

/// Features whose dot products approximate a kernel: k(x, landmarks) · K(landmarks, landmarks)^−½. A linear
/// model of them is a kernel model, so every sampler and rule works unchanged.
class NystromMap
{
public:
    /// Takes 300 random rows as landmarks; fewer if the features of `data` would pass a gigabyte.
    NystromMap(const Dataset& data, Kernel kernel, std::uint64_t seed);

    [[nodiscard]] Dataset apply(const Dataset& data, const Progress& progress = {}) const;

    [[nodiscard]] const Kernel& kernel() const { return m_kernel; }
    [[nodiscard]] const Dataset& landmarks() const { return m_landmarks; }
    /// One row a landmark, one column a feature.
    [[nodiscard]] const DenseRows& projection() const { return m_projection; }

private:
    Kernel m_kernel;
    Dataset m_landmarks;
    DenseRows m_projection;
};

} // namespace plateau
