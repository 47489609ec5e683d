#include "core/stream/StreamOptions.h"

#include "core/base/Error.h"
#include "core/stream/OnlineModel.h"

namespace plateau {
namespace {

const std::vector<OnlineMethod>& onlineMethods()
{
    static const std::vector<OnlineMethod> methods = [] {
        std::vector<OnlineMethod> all = marginMethods();
        const std::vector<OnlineMethod> others = matrixMethods();
        all.insert(all.end() - 1, others.begin(), others.end());
        return all;
    }();
    return methods;
}

} // namespace

const OnlineMethod& onlineMethodNamed(std::string_view name)
{
    std::string names;
    for (const OnlineMethod& row : onlineMethods()) {
        if (row.method.name == name)
            return row;
        names += (names.empty() ? "" : ", ") + std::string(row.method.name);
    }
    throw Error("There is no stream learner \"{}\". Choose one of: {}.", name, names);
}

std::vector<Method> streamLearnerCatalog()
{
    std::vector<Method> catalog;
    for (const OnlineMethod& row : onlineMethods())
        catalog.push_back(row.method);
    return catalog;
}

void checkStreamOptions(const StreamOptions& options)
{
    static_cast<void>(onlineMethodNamed(options.learner));
    const auto checkShare = [](double value, std::string_view what) {
        const bool isShare = value >= 0 && value <= 1;
        if (!isShare)
            throw Error("The {} must be from 0 to 1, not {}.", what, value);
    };
    checkShare(options.rate, "rate");
    checkShare(options.checkShare, "share of check items");
    checkShare(options.stabilityThreshold, "stability threshold");
}

} // namespace plateau
