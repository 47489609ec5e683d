#include "core/project/file/StoredFields.h"

#include "core/project/file/Database.h"
#include "core/project/file/JsonValues.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace plateau {
namespace {

// The two field tables. A new member of either struct needs one line here, and no migration.

constexpr auto summaryFields = [](auto& summary, const auto& field) {
    field("revision", summary.revision);
    field("basis", summary.basis);
    field("labels", summary.labels);
    field("labeled", summary.labeled);
    field("pool", summary.pool);
    field("fitted", summary.fitted);
    field("all_classes", summary.allClasses);
    field("constant", summary.constant);
    field("checkpoint", summary.checkpoint);
    field("stability", summary.stability);
    field("eta", summary.eta);
    field("quire_share", summary.quireShare);
    field("tuned_at", summary.tunedAt);
    field("max_entropy", summary.maxEntropy);
    field("mean_entropy", summary.meanEntropy);
    field("mean_error", summary.meanError);
    field("min_margin", summary.minMargin);
    field("selected_confidence", summary.selectedConfidence);
    field("selected_right", summary.selectedRight);
    field("quire", summary.quire);
    field("agreement", summary.agreement);
    field("aims_at_f1", summary.aimsAtF1);
    field("offsets", summary.offsets);
    field("learning", summary.learning);
    field("not_learning", summary.notLearning);
    field("kappa", summary.kappa);
    field("changed", summary.changed);
    field("mean_confidence", summary.meanConfidence);
    field("progress", summary.progress);
    field("error", summary.error);
    field("kernel_better", summary.kernelBetter);
    field("gain", summary.gain);
    field("probe_predictions", summary.probePredictions);
    field("next_items", summary.nextItems);
    field("next_predictions", summary.nextPredictions);
    field("next_confidence", summary.nextConfidence);
    field("check_predictions", summary.checkPredictions);
};

constexpr auto settingsFields = [](auto& settings, const auto& field) {
    field("task", settings.task);
    field("model", settings.model);
    field("kernel", settings.kernel);
    field("preimage", settings.preimage);
    field("kernel_width", settings.kernelWidth);
    field("degree", settings.degree);
    field("error_tolerance", settings.errorTolerance);
    field("sampler", settings.sampler);
    field("rules", settings.rules);
    field("all_rules", settings.allRules);
    field("tolerance", settings.tolerance);
    field("budget", settings.budget);
    field("eta", settings.eta);
    field("c", settings.c);
    field("batch", settings.batch);
    field("checks", settings.checks);
    field("checks_now", settings.checksNow);
    field("seed", settings.seed);
};

template <typename T>
constexpr bool isNumberList = false;
template <typename T>
constexpr bool isNumberList<std::vector<T>> = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <bool WithBlobs, typename Struct, typename Fields>
StoredFields storeFields(const Struct& source, const Fields& fields)
{
    StoredFields stored;
    QJsonObject object;
    fields(source, [&]<typename T>(const char* name, const T& value) {
        if constexpr (WithBlobs && isNumberList<T>)
            stored.vectors[name] = Blob::of(value).bytes;
        else
            object[QLatin1String(name)] = toJsonValue(value);
    });
    stored.json = QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
    return stored;
}

template <typename Struct, typename Fields>
Struct loadFields(const StoredFields& stored, const Fields& fields)
{
    const QJsonDocument document = QJsonDocument::fromJson(QByteArray::fromStdString(stored.json));
    if (!document.isObject())
        throw Error("a record is not a JSON object");
    const QJsonObject object = document.object();
    Struct result;
    fields(result, [&]<typename T>(const char* name, T& value) {
        if constexpr (isNumberList<T>) {
            if (const auto found = stored.vectors.find(name); found != stored.vectors.end())
                value = unpackBlob<typename T::value_type>(found->second);
        }
        const QJsonValue json = object[QLatin1String(name)];
        if (!json.isUndefined() && !fromJsonValue(json, value))
            throw Error("the field \"{}\" has a value of the wrong type", name);
    });
    return result;
}

} // namespace

StoredFields storeSummary(const RoundSummary& summary)
{
    return storeFields<true>(summary, summaryFields);
}

RoundSummary loadSummary(const StoredFields& stored)
{
    return loadFields<RoundSummary>(stored, summaryFields);
}

std::string storeSettings(const Settings& settings)
{
    return storeFields<false>(settings, settingsFields).json;
}

Settings loadSettings(const std::string& json)
{
    return loadFields<Settings>({.json = json}, settingsFields);
}

bool needsRestart(const Settings& before, const Settings& after)
{
    return before.model != after.model || !sameKernel(before, after) || before.sampler != after.sampler ||
           before.c != after.c || before.eta != after.eta;
}

} // namespace plateau
