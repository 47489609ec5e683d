#include "core/project/export/ModelJson.h"

#include <QJsonArray>

namespace plateau {
namespace {

/// Turns each kind of Property::value into JSON.
struct PropertyJson
{
    QJsonValue operator()(double number) const { return number; }
    QJsonValue operator()(const std::string& text) const { return QString::fromStdString(text); }

    QJsonValue operator()(const Description& description) const
    {
        if (description.empty())
            throw Error(
                "This model does not describe itself, so it cannot be exported. Choose another model.");
        QJsonObject object;
        for (const Property& property : description)
            object[QString::fromStdString(property.name)] = std::visit(*this, property.value);
        return object;
    }

    template <typename Value>
    QJsonValue operator()(const std::vector<Value>& values) const
    {
        QJsonArray array;
        for (const Value& value : values)
            array.append((*this)(value));
        return array;
    }
};

} // namespace

QJsonObject modelJson(const Description& model, const FeatureMap& features, std::span<const Column> columns,
                      std::span<const LabelClass> classes)
{
    QJsonArray encoders;
    for (const auto& encoder : features.encoders()) {
        QJsonObject json = PropertyJson()(encoder->describe(columns)).toObject();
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
            {"model", PropertyJson()(model)}};
}

QJsonObject descriptionJson(const Description& description)
{
    return PropertyJson()(description).toObject();
}

} // namespace plateau
