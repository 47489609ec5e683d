#pragma once

#include "core/models/FitRequest.h"
#include "core/models/Model.h"
#include "core/models/linear/DesignMatrix.h"

namespace plateau {

/// The kernel models of Zhang et al. 2017, section 7.1, whose weight vector lies in input space:
/// f(x) = a·K(w, x) + b for each output. The scale a and offset b are ours; without them an RBF's f would
/// always be positive. The boundary is only a sphere or a plane.
///
/// The expected model change is |a|·‖∂K/∂w‖, times 2p(1 − p) for logistic loss (eq. 50–52), or inside the
/// margin for hinge loss (eq. 54). With more classes it is the largest of these, one against the rest.
class PreimageModel final : public Model
{
public:
    enum class Loss { Logistic, Hinge };

    /// `parameters` has a column an output: w, then a, then b.
    PreimageModel(Kernel kernel, Loss loss, Matrix parameters);

    /// Descends on objective() from the class means; it is not convex, so a warm start is not used.
    [[nodiscard]] static std::shared_ptr<const PreimageModel> fit(const FitRequest& request, Loss loss);

    /// The summed loss of one output on `signs` (±1), plus (‖w‖² + a² / 100) / 2c. `parameters` holds w for
    /// the design's columns without the bias, then a and b; `gradient` gets the same shape.
    [[nodiscard]] static double objective(const Design& design, const Vector& signs, const Kernel& kernel,
                                          Loss loss, double c, const Vector& parameters, Vector& gradient);

    [[nodiscard]] const Kernel& kernel() const { return m_kernel; }
    [[nodiscard]] const Matrix& parameters() const { return m_parameters; }

    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override;
    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first,
                                    Eigen::Index count) const override;
    [[nodiscard]] WarmStart warmStart() const override { return {}; }
    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override;
    [[nodiscard]] Description describe() const override;

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                   Scores& scores) const override;

private:
    /// The outputs, and |a|·‖∂K/∂w‖ in the same shape.
    [[nodiscard]] std::pair<DenseRows, DenseRows> evaluate(const Dataset& data, Eigen::Index first,
                                                           Eigen::Index count) const;

    Kernel m_kernel;
    Loss m_loss;
    Matrix m_parameters;
    std::shared_ptr<const Model> m_decider;
};

} // namespace plateau
