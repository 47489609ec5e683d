#pragma once

#include "core/data/Metrics.h"
#include "core/labels/Label.h"

namespace plateau {

/// Counts how two sets of classes for the same items agree: a label and a prediction, or two annotators'.
class SetTally
{
public:
    /// Neither set has any of the classes that are `unknown` for the item.
    void add(const ClassSet& truth, const ClassSet& predicted, const ClassSet& unknown = {});

    /// F1 over all pairs of an item and a class. The interval is Wilson's, for the number of independent
    /// pairs that would give the same variance between items.
    [[nodiscard]] Interval microF1() const;
    /// Over the classes that occurred or were predicted.
    [[nodiscard]] double macroF1() const;
    /// With two rows: 0 for without the class, and 1 for with it.
    [[nodiscard]] Confusion of(ClassId id) const;

private:
    struct Pairs
    {
        double both = 0;
        double truths = 0;
        double predictions = 0;
        double unknown = 0;
    };

    std::map<ClassId, Pairs> m_byClass;
    std::vector<Pairs> m_byItem;
};

/// Of class 1 of two; nothing if it neither occurred nor was predicted.
[[nodiscard]] std::optional<double> f1Of(const Confusion& confusion);

} // namespace plateau
