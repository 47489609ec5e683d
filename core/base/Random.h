#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace plateau {

/// SplitMix64. The standard library's distributions differ between platforms; these draws do not.
class Random
{
public:
    /// Each `stream` of a seed is an independent sequence.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
        : m_state(mix(mix(seed + gamma) + stream))
    {
    }

    std::uint64_t next() { return mix(m_state += gamma); }
    /// In [0, 1).
    double uniform() { return double(next() >> 11) * 0x1p-53; }
    /// In [0, count).
    std::size_t below(std::size_t count) { return std::size_t(uniform() * double(count)); }

    double normal()
    {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    /// `count` of the values, or all if there are fewer, in random order.
    template <typename T>
    std::vector<T> sample(std::vector<T> values, std::size_t count = SIZE_MAX)
    {
        count = count < values.size() ? count : values.size();
        for (std::size_t i = 0; i < count; ++i)
            std::swap(values[i], values[i + below(values.size() - i)]);
        values.resize(count);
        return values;
    }

private:
    static constexpr std::uint64_t gamma = 0x9e3779b97f4a7c15;

    static std::uint64_t mix(std::uint64_t bits)
    {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t m_state;
};

} // namespace plateau
