#include "core/models/kernel/PreimageModel.h"

#include "core/models/linear/LinearSvm.h"
#include "core/models/linear/LogisticLoss.h"
#include "core/models/linear/LogisticRegression.h"

namespace plateau {
namespace {

/// K(w, x), and ∂K/∂w = alongX·x + alongW·w.
struct KernelSlope
{
    double value = 0;
    double alongX = 0;
    double alongW = 0;
};

KernelSlope kernelSlope(const Kernel& kernel, double dot, double squaredW, double squaredX)
{
    const double scale = 1 / (kernel.width * kernel.width);
    if (kernel.kind == Kernel::Kind::Rbf) {
        const double value = std::exp(-scale * (squaredW + squaredX - 2 * dot) / 2);
        return {value, scale * value, -scale * value};
    }
    const double base = (scale * dot + 1) / 2;
    const double lower = std::pow(base, kernel.degree - 1);
    return {lower * base, kernel.degree * lower * scale / 2, 0};
}

/// Adam, which copes with the hinge's corner and with a, b and w having different scales.
Vector descend(const std::function<double(const Vector&, Vector&)>& objective, Vector parameters,
               const Vector& rates)
{
    constexpr int steps = 250;
    Vector gradient;
    Vector best = parameters;
    double lowest = std::numeric_limits<double>::infinity();
    Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(parameters.size());
    Eigen::ArrayXd square = mean;
    for (int step = 1; step <= steps; ++step) {
        if (const double value = objective(parameters, gradient); value < lowest) {
            lowest = value;
            best = parameters;
        }
        mean += (gradient.array() - mean) / std::min(step, 10);
        square += (gradient.array().square() - square) / std::min(step, 100);
        parameters.array() -= (1 - double(step) / steps) * rates.array() * mean / (square.sqrt() + 1e-9);
    }
    return best;
}

} // namespace

PreimageModel::PreimageModel(Kernel kernel, Loss loss, Matrix parameters)
    : m_kernel(kernel)
    , m_loss(loss)
    , m_parameters(std::move(parameters))
{
    const Matrix unit = Matrix::Identity(m_parameters.cols() + 1, m_parameters.cols());
    if (loss == Loss::Logistic)
        m_decider = std::make_shared<LogisticRegression>(unit);
    else
        m_decider = std::make_shared<LinearSvm>(unit, std::vector(std::size_t(unit.cols()), Platt{2, 0}));
}

double PreimageModel::objective(const Design& design, const Vector& signs, const Kernel& kernel, Loss loss,
                                double c, const Vector& parameters, Vector& gradient)
{
    const Eigen::Index size = design.columns() - 1;
    Vector w = parameters.head(size + 1);
    w[size] = 0;
    const double a = parameters[size];
    const double squaredW = w.squaredNorm();
    const Matrix dots = design.times(w, design.rows());

    double value = (squaredW + a * a / 100) / (2 * c);
    double alongW = 1 / c;
    Eigen::Vector2d byScale(a / 100 / c, 0);
    Matrix alongX(design.rows(), 1);
    for (Eigen::Index row = 0; row < design.rows(); ++row) {
        const double squaredX = (design.isSparse() ? design.sparse().row(row).squaredNorm()
                                                   : design.dense().row(row).squaredNorm()) -
                                1;
        const KernelSlope k = kernelSlope(kernel, dots(row, 0), squaredW, squaredX);
        const double margin = signs[row] * (a * k.value + parameters[size + 1]);
        const bool hinge = loss == Loss::Hinge;
        value += hinge ? std::max(0.0, 1 - margin)
                       : std::max(0.0, -margin) + std::log1p(std::exp(-std::abs(margin)));
        const double byOutput = -signs[row] * (hinge ? double(margin < 1) : 1 / (1 + std::exp(margin)));
        alongX(row, 0) = byOutput * a * k.alongX;
        alongW += byOutput * a * k.alongW;
        byScale += byOutput * Eigen::Vector2d(k.value, 1);
    }
    gradient.resize(size + 2);
    gradient.head(size + 1) = design.transposeTimes(alongX).col(0) + alongW * w;
    gradient.tail(2) = byScale;
    return value;
}

std::shared_ptr<const PreimageModel> PreimageModel::fit(const FitRequest& request, Loss loss)
{
    const Design design(request.data, request.examples.items);
    const Kernel& kernel = request.kernel.value();
    const Eigen::Index outputs = outputsFor(request.examples.classCount);
    const Eigen::Index size = design.columns() - 1;
    Vector rates = Vector::Constant(size + 2, 0.1 * kernel.width / std::sqrt(double(size + 1)));
    rates.tail(2) << 1, 0.3;

    Matrix parameters(request.data.columns() + 2, outputs);
    for (Eigen::Index output = 0; output < outputs; ++output) {
        Vector signs(design.rows());
        for (Eigen::Index row = 0; row < design.rows(); ++row)
            signs[row] = request.examples.targets[row] == (outputs == 1 ? 1 : double(output)) ? 1 : -1;
        const auto cost = [&](const Vector& at, Vector& gradient) {
            request.progress.check();
            return objective(design, signs, kernel, loss, request.c, at, gradient);
        };
        // The sphere may lie around either side.
        Vector best;
        Vector unused;
        for (const double side : {1.0, -1.0}) {
            const Vector members = (side * signs).cwiseMax(0);
            Vector start(size + 2);
            start.head(size + 1) = design.transposeTimes(members).col(0) / std::max(1.0, members.sum());
            start.tail(2) << 4 * side, -side;
            const Vector found = descend(cost, start, rates);
            best = best.size() == 0 || cost(found, unused) < cost(best, unused) ? found : best;
        }
        parameters.col(output) << design.expand(best.head(size + 1)).col(0), best[size + 1];
    }
    return std::make_shared<PreimageModel>(kernel, loss, std::move(parameters));
}

std::shared_ptr<const Model> PreimageModel::leaning(std::span<const float> offsets) const
{
    auto copy = std::make_shared<PreimageModel>(*this);
    copy->m_decider = m_decider->leaning(offsets);
    return copy;
}

std::pair<DenseRows, DenseRows> PreimageModel::evaluate(const Dataset& data, Eigen::Index first,
                                                        Eigen::Index count) const
{
    const Eigen::Index size = data.columns();
    DenseRows values = data.times(m_parameters.topRows(size).cast<float>(), first, count);
    DenseRows slopes(count, values.cols());
    for (Eigen::Index output = 0; output < values.cols(); ++output) {
        const double squaredW = m_parameters.col(output).head(size).squaredNorm();
        const double a = m_parameters(size, output);
        for (Eigen::Index row = 0; row < count; ++row) {
            const double dot = values(row, output);
            const double squaredX = std::pow(double(data.norms()[first + row]), 2);
            const KernelSlope k = kernelSlope(m_kernel, dot, squaredW, squaredX);
            const double squaredSlope = k.alongX * k.alongX * squaredX + 2 * k.alongX * k.alongW * dot +
                                        k.alongW * k.alongW * squaredW;
            values(row, output) = float(a * k.value + m_parameters(size + 1, output));
            slopes(row, output) = float(std::abs(a) * std::sqrt(std::max(0.0, squaredSlope)));
        }
    }
    return {std::move(values), std::move(slopes)};
}

DenseRows PreimageModel::outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    return evaluate(data, first, count).first;
}

DenseRows PreimageModel::probabilities(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    return m_decider->probabilities(Dataset(outputs(data, first, count)), 0, count);
}

void PreimageModel::scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                              Scores& scores) const
{
    auto [values, slopes] = evaluate(data, first, count);
    scores = m_decider->score(Dataset(values));
    if (m_loss == Loss::Hinge)
        slopes.array() *= (values.array().abs() < 1).cast<float>();
    else
        slopes.array() /= 1 + values.array().abs().min(80).cosh();
    Eigen::Map<Eigen::VectorXf>(scores.change.data(), count) = slopes.rowwise().maxCoeff();
}

Description PreimageModel::describe() const
{
    return {{"kind", "preimage"},
            {"kernel", m_kernel.describe()},
            {"parameters", rowLists(Matrix(m_parameters.transpose()))},
            {"model", m_decider->describe()}};
}

} // namespace plateau
