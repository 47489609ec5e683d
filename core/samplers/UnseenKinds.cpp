#include "core/samplers/UnseenKinds.h"

#include <algorithm>

namespace plateau {

std::vector<UnseenKind> unseenKinds(const Dataset& sample, const Dataset& labeled)
{
    constexpr std::size_t mostKinds = 3;
    // An item belongs with a centre if that is this many times nearer, in squared distance, than any label.
    constexpr float nearer = 3;
    const Eigen::Index count = sample.rows();
    const Eigen::Index fewestMembers = std::max<Eigen::Index>(4, count / 100);
    if (count < fewestMembers || labeled.rows() == 0)
        return {};

    std::vector<float> reach(count);
    Eigen::RowVectorXf::Map(reach.data(), count) =
        labeled.squaredDistances(sample).colwise().minCoeff() / nearer;
    const DenseRows distances = sample.squaredDistances(sample);
    const auto isMember = [&](ItemId centre, ItemId item) { return distances(centre, item) < reach[item]; };
    std::vector<UnseenKind> kinds;
    while (kinds.size() < mostKinds) {
        std::vector<int> members(count);
        for (ItemId centre = 0; centre < count; ++centre) {
            int sum = 0;
            for (ItemId item = 0; item < count; ++item)
                sum += isMember(centre, item) ? 1 : 0;
            members[centre] = sum;
        }
        const auto centre = ItemId(std::ranges::max_element(members) - members.begin());
        if (members[centre] < fewestMembers)
            break;
        kinds.push_back({centre, double(members[centre]) / double(count)});
        for (ItemId item = 0; item < count; ++item)
            reach[item] = std::min(reach[item], distances(centre, item) / nearer);
    }
    return kinds;
}

} // namespace plateau
