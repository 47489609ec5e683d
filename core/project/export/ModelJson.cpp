#include "core/project/export/ModelJson.h"

#include "core/features/CategoryEncoder.h"
#include "core/features/EmbeddingEncoder.h"
#include "core/features/ImageEncoder.h"
#include "core/features/TextEncoder.h"
#include "core/features/VectorEncoder.h"
#include "core/models/kernel/GaussianProcess.h"
#include "core/models/kernel/KernelModel.h"
#include "core/models/kernel/PreimageModel.h"
#include "core/models/linear/LinearSvm.h"

#include <QJsonArray>

#include <array>

namespace plateau {
namespace {

template <typename Values>
QJsonArray listJson(const Values& values)
{
    QJsonArray array;
    for (const auto& value : values) {
        if constexpr (std::is_arithmetic_v<std::remove_cvref_t<decltype(value)>>)
            array.append(double(value));
        else
            array.append(QString::fromStdString(value));
    }
    return array;
}

QJsonObject encoderJson(const Encoder& encoder, std::span<const Column> columns)
{
    const auto name = [&](std::size_t column) { return QString::fromStdString(columns[column].name); };
    if (const auto* numbers = dynamic_cast<const NumberEncoder*>(&encoder)) {
        constexpr std::array kinds{"value", "logarithm", "missing"};
        QJsonArray terms;
        for (const NumberEncoder::Term& term : numbers->terms()) {
            terms.append(QJsonObject{{"column", name(term.column)},
                                     {"function", kinds.at(std::size_t(term.kind))},
                                     {"unit", term.unit},
                                     {"centre", term.centre},
                                     {"spread", term.spread},
                                     {"fallback", term.fallback}});
        }
        return {{"kind", "numeric"}, {"weight", numbers->weight()}, {"terms", terms}};
    }
    if (const auto* category = dynamic_cast<const CategoryEncoder*>(&encoder)) {
        return {{"kind", "categorical"},
                {"column", name(category->column())},
                {"weight", category->weight()},
                {"values", listJson(category->values().terms())}};
    }
    if (const auto* text = dynamic_cast<const TextEncoder*>(&encoder)) {
        QJsonArray names;
        for (const std::size_t column : text->columns())
            names.append(name(column));
        return {{"kind", "text"},
                {"columns", names},
                {"terms", listJson(text->vocabulary().terms())},
                {"idf", listJson(text->idf())}};
    }
    if (const auto* vector = dynamic_cast<const VectorEncoder*>(&encoder)) {
        return {{"kind", "vector"},
                {"column", name(vector->column())},
                {"weight", vector->weight()},
                {"indices", listJson(vector->indices())},
                {"scales", listJson(vector->scales())}};
    }
    if (const auto* embedding = dynamic_cast<const EmbeddingEncoder*>(&encoder))
        return {{"kind", "embedding"},
                {"centre", listJson(embedding->centre())},
                {"spread", embedding->spread()}};
    return {{"kind", "image"}, {"column", name(dynamic_cast<const ImageEncoder&>(encoder).column())}};
}

QJsonObject linearJson(const LinearModel& model)
{
    const Matrix& weights = model.weights();
    QJsonArray slopes;
    for (Eigen::Index output = 0; output < weights.cols(); ++output)
        slopes.append(listJson(Vector(weights.col(output).head(weights.rows() - 1))));
    std::vector<float> offsets = model.offsets();
    offsets.resize(std::size_t(weights.cols()));
    QJsonObject json{{"kind", "lr"},
                     {"weights", slopes},
                     {"bias", listJson(Vector(weights.row(weights.rows() - 1)))},
                     {"offsets", listJson(offsets)}};
    if (const auto* svm = dynamic_cast<const LinearSvm*>(&model)) {
        QJsonArray scalings;
        for (const Platt& platt : svm->scalings())
            scalings.append(QJsonObject{{"slope", platt.slope}, {"offset", platt.offset}});
        json["kind"] = "svm";
        json["platt"] = scalings;
    }
    return json;
}

template <typename Rows>
QJsonArray rowsJson(const Rows& rows)
{
    QJsonArray array;
    for (Eigen::Index row = 0; row < rows.rows(); ++row)
        array.append(listJson(Vector(rows.row(row).template cast<double>())));
    return array;
}

QJsonArray pointsJson(const Dataset& points)
{
    const SparseRows rows = points.isSparse() ? points.sparse() : SparseRows(points.dense().sparseView());
    QJsonArray array;
    for (Eigen::Index row = 0; row < rows.rows(); ++row) {
        const auto first = std::size_t(rows.outerIndexPtr()[row]);
        const auto count = std::size_t(rows.outerIndexPtr()[row + 1]) - first;
        array.append(QJsonObject{{"indices", listJson(std::span(rows.innerIndexPtr() + first, count))},
                                 {"values", listJson(std::span(rows.valuePtr() + first, count))}});
    }
    return array;
}

QJsonObject kernelJson(const Kernel& kernel)
{
    return {{"kind", kernel.kind == Kernel::Kind::Rbf ? "rbf" : "poly"},
            {"width", kernel.width},
            {"degree", kernel.degree}};
}

QJsonObject fittedJson(const Model& model)
{
    if (const auto* mapped = dynamic_cast<const KernelModel*>(&model)) {
        return {{"kind", "nystrom"},
                {"kernel", kernelJson(mapped->map().kernel())},
                {"points", pointsJson(mapped->map().landmarks())},
                {"projection", rowsJson(mapped->map().projection())},
                {"model", fittedJson(mapped->inner())}};
    }
    if (const auto* preimage = dynamic_cast<const PreimageModel*>(&model)) {
        return {{"kind", "preimage"},
                {"kernel", kernelJson(preimage->kernel())},
                {"parameters", rowsJson(Matrix(preimage->parameters().transpose()))},
                {"model", fittedJson(preimage->decider())}};
    }
    if (const auto* process = dynamic_cast<const GaussianProcess*>(&model)) {
        const Covariance& covariance = process->covariance();
        return {{"kind", "gpr"},
                {"signal", covariance.signal},
                {"noise", covariance.noise},
                {"widths", listJson(covariance.widths)},
                {"centre", process->scale().centre},
                {"spread", process->scale().spread},
                {"points", pointsJson(process->rows())},
                {"alpha", listJson(process->alpha())}};
    }
    return linearJson(dynamic_cast<const LinearModel&>(model));
}

} // namespace

QJsonObject modelJson(const Model& model, const FeatureMap& features, std::span<const Column> columns,
                      std::span<const LabelClass> classes)
{
    QJsonArray encoders;
    for (const auto& encoder : features.encoders()) {
        QJsonObject json = encoderJson(*encoder, columns);
        json["width"] = qint64(encoder->width());
        encoders.append(json);
    }
    QJsonArray names;
    for (const LabelClass& labelClass : classes)
        names.append(QString::fromStdString(labelClass.name));
    return {{"format", "plateau-model"},
            {"version", 1},
            {"classes", names},
            {"features", encoders},
            {"model", fittedJson(model)}};
}

} // namespace plateau
