#include "core/stream/StreamOptions.h"

#include "core/base/Error.h"
#include "core/stream/MarginModels.h"
#include "core/stream/MatrixModels.h"

namespace plateau {
namespace {

const std::vector<OnlineMethod>& onlineMethods()
{
    using Options = const StreamOptions&;
    static const std::vector<OnlineMethod> methods{
        {{"idt", "IDT+SGD", "Asks when the margin is below a threshold that falls with the error rate."},
         false,
         [](std::size_t d, Options) { return makeIdt(d); }},
        {{"dkm", "DKM", "A perceptron whose threshold halves after eight right answers in a row."},
         false,
         [](std::size_t d, Options) { return makeDkm(d, PerceptronUpdate::Add); }},
        {{"dkm-reflect", "DKM, reflecting", "DKM with the update that mirrors the weights."},
         false,
         [](std::size_t d, Options) { return makeDkm(d, PerceptronUpdate::Reflect); }},
        {{"cbgz", "CBGZ", "A perceptron that is the likelier to ask, the smaller the margin."},
         false,
         [](std::size_t d, Options) { return makeCbgz(d, PerceptronUpdate::Add); }},
        {{"cbgz-reflect", "CBGZ, reflecting", "CBGZ with the update that mirrors the weights."},
         false,
         [](std::size_t d, Options) { return makeCbgz(d, PerceptronUpdate::Reflect); }},
        {{"bbq", "BBQ", "Least squares that asks for items unlike the labeled ones. For tables."},
         true,
         [](std::size_t d, Options) { return makeBbq(d); }},
        {{"dgs", "DGS", "Least squares that asks while the class is in doubt. For tables."},
         true,
         [](std::size_t d, Options) { return makeDgs(d); }},
        {{"probit", "Bayesian probit", "Asks as often as its prediction is uncertain. For tables."},
         true,
         [](std::size_t d, Options) { return makeProbit(d); }},
        {{"random", "Random", "Asks for a fixed share of the items: the baseline."},
         false,
         [](std::size_t d, Options options) { return makeRandomSgd(d, options.rate); }},
    };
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
