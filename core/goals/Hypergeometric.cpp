#include "core/goals/Hypergeometric.h"

#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

double logChoose(double all, double some)
{
    // Unlike std::lgamma, Boost's writes to no global, so threads can share it. Doubles are exact enough.
    constexpr boost::math::policies::policy<boost::math::policies::promote_double<false>> inDoubles;
    using boost::math::lgamma;
    return lgamma(all + 1, inDoubles) - lgamma(some + 1, inDoubles) - lgamma(all - some + 1, inDoubles);
}

} // namespace

// Boost's hypergeometric_distribution factors its counts into primes. For 2,000 to 100,000 items that takes
// 100 to 10,000 times as long, and the recall bound calls this many times after every key.
double hypergeometricCdf(std::size_t hits, std::size_t population, std::size_t marked, std::size_t draws)
{
    marked = std::min(marked, population);
    if (hits >= std::min(marked, draws))
        return 1;
    if (hits + population < marked + draws)
        return 0;
    const auto all = double(population);
    const auto good = double(marked);
    const auto taken = double(draws);
    // The far side of the mean is summed, as its terms only fall.
    if (double(hits) * all > good * taken)
        return 1 - hypergeometricCdf(draws - hits - 1, population, population - marked, draws);

    auto count = double(hits);
    double term =
        std::exp(logChoose(good, count) + logChoose(all - good, taken - count) - logChoose(all, taken));
    double sum = 0;
    while (term > sum * 1e-15) {
        sum += term;
        term *= count * (all - good - taken + count) / ((good - count + 1) * (taken - count + 1));
        --count;
    }
    return sum;
}

} // namespace plateau
