#pragma once

#include "core/base/Error.h"
#include "core/base/Ids.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>

#include <charconv>
#include <cmath>
#include <string>
#include <type_traits>
#include <utility>

namespace plateau {

/// Empty if the file cannot be read, or holds no JSON object.
[[nodiscard]] inline QJsonObject readJsonObject(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

/// A bool, number, enum or string, or an optional or vector of those, as JSON that reads back exactly.
/// Numbers that JSON cannot hold (infinities, NaN, integers past 2^53) become strings.
template <typename T>
[[nodiscard]] QJsonValue toJsonValue(const T& value)
{
    if constexpr (std::is_same_v<T, bool>) {
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        return int(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
        if (std::is_integral_v<T> ? std::abs(double(value)) < 0x1p53 : std::isfinite(double(value)))
            return double(value);
        return QString::fromStdString(fmt::format("{}", value));
    } else if constexpr (std::is_same_v<T, std::string>) {
        return QString::fromStdString(value);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? toJsonValue(*value) : QJsonValue();
    } else {
        QJsonArray array;
        for (const typename T::value_type& element : value)
            array.append(toJsonValue(element));
        return array;
    }
}

/// The inverse of toJsonValue(). @return false if `json` is of another type.
template <typename T>
bool fromJsonValue(const QJsonValue& json, T& value)
{
    if constexpr (std::is_same_v<T, bool>) {
        value = json.toBool();
        return json.isBool();
    } else if constexpr (std::is_enum_v<T>) {
        value = T(json.toInt());
        return json.isDouble();
    } else if constexpr (std::is_arithmetic_v<T>) {
        if (json.isString()) {
            const std::string text = json.toString().toStdString();
            return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
        }
        if constexpr (std::is_integral_v<T>) {
            value = T(json.toInteger());
            return json.isDouble() && std::in_range<T>(json.toInteger());
        } else {
            value = T(json.toDouble());
            return json.isDouble();
        }
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = json.toString().toStdString();
        return json.isString();
    } else if constexpr (requires { value.has_value(); }) {
        value.reset();
        return json.isNull() || json.isUndefined() || fromJsonValue(json, value.emplace());
    } else {
        value.clear();
        const QJsonArray array = json.toArray();
        for (const auto& element : array) {
            typename T::value_type read{};
            if (!fromJsonValue(element, read))
                return false;
            value.push_back(std::move(read));
        }
        return json.isArray();
    }
}

} // namespace plateau
