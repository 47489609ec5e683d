#pragma once

#include "core/models/FitRequest.h"
#include "core/models/Model.h"
#include "core/models/sets/SetCalibration.h"

namespace plateau {

/// Several classes an item: one model of two classes for each, which learns from the items for which that
/// class is known. The outputs are the log-odds of a SetCalibration, a column a class.
///
/// In its Scores, `prediction` is the likeliest class, `confidence` the chance that the whole set is right,
/// `gap` that of the class nearest to the threshold, and `change` the largest of the classes' 2p(1 − p)‖x‖.
class SetModel final : public Model
{
public:
    /// On all cores. @param outOfTurn is as in RoundRequest.
    [[nodiscard]] static std::shared_ptr<const SetModel> fit(const FitRequest& request, const Fitter& fitOne,
                                                             const std::vector<bool>& outOfTurn = {});

    /// For each example, the rawOutputs() of a model that was fitted without it.
    [[nodiscard]] static DenseRows heldOut(const FitRequest& request, const Fitter& fitOne);

    /// Those of the members, before the calibration.
    [[nodiscard]] DenseRows rawOutputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const;
    [[nodiscard]] Scores scoresOf(const DenseRows& raw, const float* norms) const;
    [[nodiscard]] std::shared_ptr<const SetModel> with(SetCalibration calibration) const;

    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override;
    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first,
                                    Eigen::Index count) const override;
    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override;
    [[nodiscard]] std::optional<float> setThreshold() const override { return m_calibration.threshold; }
    [[nodiscard]] WarmStart warmStart() const override;
    [[nodiscard]] Description describe() const override;

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                   Scores& scores) const override;

private:
    struct Member
    {
        std::shared_ptr<const Model> model; ///< Null unless the class was both given and ruled out.
        float constant = -SetCalibration::certain;
    };

    std::vector<Member> m_members;
    SetCalibration m_calibration;
    Eigen::Index m_columns = 0;
};

} // namespace plateau
