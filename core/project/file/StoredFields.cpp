#include "core/project/file/StoredFields.h"

#include "core/criteria/RoundFields.h"
#include "core/io/json/JsonValues.h"
#include "core/loop/SettingTable.h"
#include "core/project/file/Database.h"
#include "core/task/TaskTraits.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace plateau {
namespace {

std::string compactJson(const QJsonObject& object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
}

QJsonObject storedObject(const std::string& json)
{
    const QJsonDocument document = QJsonDocument::fromJson(QByteArray::fromStdString(json));
    if (!document.isObject())
        throw Error("a record is not a JSON object");
    return document.object();
}

template <typename T>
void loadField(const QJsonObject& object, std::string_view name, T& value)
{
    const QJsonValue json = object[QString::fromUtf8(name)];
    if (!json.isUndefined() && !fromJsonValue(json, value))
        throw Error("the field \"{}\" has a value of the wrong type", name);
}

} // namespace

StoredFields storeSummary(const RoundSummary& summary)
{
    StoredFields stored;
    QJsonObject object;
    const auto store = [&]<typename T>(const char* name, const T& value) {
        if constexpr (isNumberList<T>)
            stored.vectors[name] = Blob::of(value).bytes;
        else
            object[QLatin1String(name)] = toJsonValue(value);
    };
    summaryFields(summary, store);
    if (summary.audit)
        auditFields(*summary.audit, store);
    stored.json = compactJson(object);
    return stored;
}

RoundSummary loadSummary(const StoredFields& stored)
{
    const QJsonObject object = storedObject(stored.json);
    RoundSummary summary;
    const auto load = [&]<typename T>(const char* name, T& value) {
        if constexpr (isNumberList<T>) {
            if (const auto found = stored.vectors.find(name); found != stored.vectors.end())
                value = unpackBlob<typename T::value_type>(found->second);
        }
        loadField(object, name, value);
    };
    summaryFields(summary, load);
    if (object.contains("allowed_errors")) {
        AuditPlan plan;
        auditFields(plan, load);
        if (plan.confidence.size() != plan.predictions.size() ||
            std::ranges::any_of(plan.order,
                                [&](ItemId item) { return std::size_t(item) >= plan.predictions.size(); }) ||
            std::ranges::any_of(plan.audited,
                                [&](std::uint32_t position) { return position >= plan.order.size(); }))
            throw Error("an audit names an item that there is not");
        summary.audit = {std::make_shared<const AuditPlan>(std::move(plan))};
    }
    return summary;
}

std::string storeSettings(const Settings& settings)
{
    QJsonObject object{{"task", QString::fromUtf8(traitsOf(settings.task).name)}};
    for (const Setting& setting : settingTable())
        object[QString::fromUtf8(setting.key)] =
            std::visit([](const auto& value) { return toJsonValue(value); }, setting.access.get(settings));
    return compactJson(object);
}

Settings loadSettings(const std::string& json)
{
    const QJsonObject object = storedObject(json);
    std::string name(traitsOf(Settings().task).name);
    loadField(object, "task", name);
    const TaskTraits* task = findTask(name);
    if (!task)
        throw Error("the field \"task\" has a value of the wrong type");
    Settings settings{.task = task->task};
    for (const Setting& setting : settingTable()) {
        SettingValue value = setting.access.get(settings);
        std::visit([&](auto& held) { loadField(object, setting.key, held); }, value);
        setting.access.set(settings, value);
    }
    return settings;
}

bool needsRestart(const Settings& before, const Settings& after)
{
    return std::ranges::any_of(settingTable(), [&](const Setting& setting) {
        return setting.restarts && setting.access.get(before) != setting.access.get(after);
    });
}

} // namespace plateau
