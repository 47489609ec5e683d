#include "core/goals/complete/Audit.h"

#include "core/base/Random.h"
#include "core/goals/Hypergeometric.h"

#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace plateau {

namespace {

/// The chance that a Poisson count of that mean is above `count`.
double poissonTail(std::size_t count, double mean)
{
    return boost::math::gamma_p(double(count + 1), mean);
}

/// The audit, and the predictions that are likely to lie past the cut.
/// @param errors how many are expected among the surest so many predictions.
double expectedQuestions(std::span<const double> errors, std::size_t audited, std::size_t tolerated)
{
    const std::size_t step = errors.size() / 1000 + 1;
    const double share = double(audited) / double(errors.size());
    double past = 0;
    for (std::size_t at = step / 2; at < errors.size(); at += step)
        past += double(step) * poissonTail(tolerated, errors[at] * share);
    return double(audited) + (1 - share) * past;
}

/// The most audited errors with which the same sample bounds the others by `allowed`, as surely as was
/// planned. Nothing if even a sample without errors would not.
std::optional<std::size_t> toleratedErrors(const AuditPlan& plan, std::size_t allowed)
{
    const auto risk = [&](std::size_t tolerated, std::size_t others) {
        return hypergeometricCdf(tolerated, plan.order.size(), others + 1 + tolerated, plan.audited.size());
    };
    if (allowed >= plan.allowedErrors)
        return plan.toleratedErrors;
    for (std::size_t tolerated = plan.toleratedErrors + 1; !plan.audited.empty() && tolerated-- > 0;) {
        if (risk(tolerated, allowed) <= risk(plan.toleratedErrors, plan.allowedErrors))
            return tolerated;
    }
    return std::nullopt;
}

} // namespace

std::vector<ItemId> unpredictedItems(const AuditPlan& plan, const Labels& labels)
{
    std::vector<ItemId> items;
    for (ItemId item = 0; item < ItemId(plan.predictions.size()); ++item) {
        if (plan.predictions[item] >= 0 || labels.items().originals[item] != item)
            continue;
        const Mark::State state = labels.markOf(item).state;
        if (state != Mark::State::Labeled && state != Mark::State::Excluded && labels.isAssigned(item))
            items.push_back(item);
    }
    return items;
}

bool canFinish(const AuditPlan& plan, const Labels& labels)
{
    return std::ranges::none_of(plan.audited, [&](std::uint32_t position) {
        return !labels.isAssigned(plan.order[position]) && labels.markOf(plan.order[position]).waits();
    });
}

double likelyError(double confidence)
{
    const double doubt = 1 - confidence;
    return doubt * doubt / (doubt * doubt + confidence * confidence);
}

std::size_t auditSize(std::size_t items, std::size_t allowed, std::size_t tolerated, double alpha)
{
    if (items <= allowed + tolerated)
        return items <= allowed ? 0 : items;
    std::size_t low = 0;
    std::size_t high = items;
    while (low < high) {
        const std::size_t middle = (low + high) / 2;
        if (hypergeometricCdf(tolerated, items, allowed + 1 + tolerated, middle) <= alpha)
            high = middle;
        else
            low = middle + 1;
    }
    return high;
}

double auditLevel(std::size_t earlierAudits)
{
    return earlierAudits == 0 ? 0.045 : std::ldexp(0.005, -int(earlierAudits));
}

void planAudit(AuditPlan& plan, double alpha, std::uint64_t seed)
{
    constexpr std::size_t mostTolerated = 40;
    for (ItemId item = 0; item < ItemId(plan.predictions.size()); ++item) {
        if (plan.predictions[item] >= 0)
            plan.order.push_back(item);
    }
    if (plan.order.size() <= plan.allowedErrors)
        return;
    std::ranges::stable_sort(plan.order, std::greater(), [&](ItemId item) { return plan.confidence[item]; });
    std::vector<double> errors(plan.order.size());
    std::ranges::transform(plan.order, errors.begin(),
                           [&](ItemId item) { return likelyError(plan.confidence[item]); });
    std::partial_sum(errors.begin(), errors.end(), errors.begin());

    // No model is as good as it may claim: annotators slip too.
    for (std::size_t at = 0; at < errors.size(); ++at)
        errors[at] += 0.1 * double(plan.allowedErrors) * double(at) / double(errors.size());

    std::size_t size = 0;
    double fewest = std::numeric_limits<double>::max();
    for (std::size_t tolerated = 0; tolerated <= mostTolerated; ++tolerated) {
        const std::size_t audited = auditSize(errors.size(), plan.allowedErrors, tolerated, alpha);
        if (const double questions = expectedQuestions(errors, audited, tolerated); questions < fewest) {
            fewest = questions;
            size = audited;
            plan.toleratedErrors = tolerated;
        }
    }
    std::vector<std::uint32_t> positions(plan.order.size());
    std::iota(positions.begin(), positions.end(), 0);
    plan.audited = Random(seed).sample(std::move(positions), size);
}

AuditState auditState(const AuditPlan& plan, const Labels& labels, std::size_t allowed)
{
    AuditState state{.frozen = plan.order.size(),
                     .size = plan.audited.size(),
                     .allowedErrors = std::min(allowed, plan.allowedErrors)};
    std::vector<std::uint32_t> wrong;
    for (const std::uint32_t position : plan.audited) {
        const ItemId item = plan.order[position];
        const Mark mark = labels.markOf(item);
        if (mark.waits() || mark.state == Mark::State::Conflict)
            continue;
        ++state.answered;
        if (mark.state != Mark::State::Labeled || !mark.label.has(ClassId(plan.predictions[item])))
            wrong.push_back(position);
    }
    state.errors = wrong.size();
    if (state.answered < state.size)
        return state;
    std::ranges::sort(wrong);
    // With no help from the sample, only as many predictions can stand as may all be wrong.
    state.kept = std::min(state.allowedErrors, plan.order.size());
    if (const std::optional<std::size_t> tolerated = toleratedErrors(plan, allowed))
        state.kept = wrong.size() > *tolerated ? wrong[*tolerated] : plan.order.size();
    const auto isOverruled = [&](ItemId item) {
        const Mark mark = labels.markOf(item);
        return mark.state == Mark::State::Labeled && !mark.label.has(ClassId(plan.predictions[item]));
    };
    const auto overruled =
        std::size_t(std::ranges::count_if(std::span(plan.order).first(state.kept), isOverruled));
    state.contradicted = overruled > plan.allowedErrors + plan.toleratedErrors;
    if (state.contradicted)
        state.kept = 0;
    const auto isUnsettled = [&](ItemId item) {
        const Mark mark = labels.markOf(item);
        return (mark.waits() && labels.isAssigned(item)) || mark.state == Mark::State::Conflict;
    };
    state.toAsk = std::size_t(std::ranges::count_if(std::span(plan.order).subspan(state.kept), isUnsettled));
    for (const ItemId item : unpredictedItems(plan, labels))
        *state.toAsk += labels.copies(item);
    return state;
}

std::optional<RestScore> restByAudit(const AuditPlan& plan, const Labels& labels)
{
    const auto markAt = [&](std::size_t position) { return labels.markOf(plan.order[position]); };
    const auto isRight = [&](std::size_t position) {
        const Mark mark = markAt(position);
        return mark.state == Mark::State::Labeled &&
               mark.label.has(ClassId(plan.predictions[plan.order[position]]));
    };
    std::size_t end = plan.order.size();
    while (end > 0 && markAt(end - 1).state != Mark::State::Open)
        --end;

    // An audited item that was labeled before its turn is no random pick. One that has no label may be
    // either.
    std::size_t sample = 0;
    std::size_t right = 0;
    std::size_t wrong = 0;
    for (const std::uint32_t position : plan.audited) {
        const Mark::State state = markAt(position).state;
        if (state == Mark::State::Open)
            break;
        if (position >= end)
            continue;
        ++sample;
        right += isRight(position) ? 1 : 0;
        wrong += state == Mark::State::Labeled && !isRight(position) ? 1 : 0;
    }
    if (right + wrong == 0)
        return std::nullopt;

    double left = 0;
    double putOffPastEnd = 0;
    double mayBeFound = 0; // The errors before `end` that are no longer among the items left, at most.
    for (std::size_t position = 0; position < plan.order.size(); ++position) {
        if (markAt(position).waits())
            ++(position < end ? left : putOffPastEnd);
        else if (position < end && !isRight(position))
            ++mayBeFound;
    }
    // The most of the items before `end` that can be of a kind, if the sample holds only `seen` of them.
    const auto atMost = [&](std::size_t seen) {
        const auto counts = std::views::iota(seen, end + 1);
        return double(seen +
                      std::size_t(std::ranges::partition_point(counts,
                                                               [&](std::size_t count) {
                                                                   return hypergeometricCdf(seen, end, count,
                                                                                            sample) > 0.025;
                                                               }) -
                                  counts.begin()) -
                      1);
    };
    const double items = left + putOffPastEnd;
    const double fewestErrors = std::max(0.0, double(end) - atMost(sample - wrong) - mayBeFound);
    const double mostErrors = std::min(left, atMost(sample - right) - double(wrong)) + putOffPastEnd;
    const double low = 1 - mostErrors / items;
    const double high = std::max(low, 1 - fewestErrors / items);
    return RestScore{{std::clamp(double(right) / double(right + wrong), low, high), low, high},
                     right + wrong};
}

std::vector<Question> auditQuestions(const AuditPlan& plan, const Labels& labels, std::size_t allowed,
                                     std::size_t count)
{
    std::vector<Question> questions;
    const auto ask = [&](ItemId item, Mark::State state) {
        if (questions.size() < count && labels.markOf(item).state == state && labels.isAssigned(item))
            questions.push_back({labels.items().originals[item],
                                 state == Mark::State::Later ? Reason::Later : Reason::Audit});
    };
    const auto askLeastSure = [&](std::size_t first, std::size_t end, Mark::State state) {
        for (; end > first && questions.size() < count; --end)
            ask(plan.order[end - 1], state);
    };
    const std::size_t kept = auditState(plan, labels, allowed).kept;
    for (const Mark::State state : {Mark::State::Open, Mark::State::Later}) {
        for (const std::uint32_t position : plan.audited)
            ask(plan.order[position], state);
    }
    for (const Mark::State state : {Mark::State::Open, Mark::State::Later}) {
        for (const ItemId item : unpredictedItems(plan, labels))
            ask(item, state);
        askLeastSure(kept, plan.order.size(), state);
    }
    askLeastSure(0, kept, Mark::State::Open);
    return questions;
}

} // namespace plateau
