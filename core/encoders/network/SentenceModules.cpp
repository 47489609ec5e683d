#include "core/encoders/network/SentenceModules.h"

#include "core/data/Dataset.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/encoders/network/ModelFolder.h"
#include "core/io/files/FileBytes.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <utility>

namespace plateau {

namespace {

bool namesE5(const QString& name)
{
    return name.contains(
        QRegularExpression("(^|[-_/ ])e5([-_/ ]|$)", QRegularExpression::CaseInsensitiveOption));
}

/// E5 models were trained with a prefix that none of their settings states. So they are known by what the
/// folder says of its origin, or by their weights.
bool isE5(const ModelFolder& model)
{
    QStringList names{model.folder.dirName(), model.config["_name_or_path"].toString().section('/', -1)};
    // Hugging Face's cache has a model in models--MAKER--NAME/snapshots/HASH.
    if (model.folder.path().section('/', -2, -2) == "snapshots")
        names << model.folder.path().section('/', -3, -3);
    if (const QString card = model.folder.filePath("README.md"); QFileInfo(card).isFile()) {
        const QRegularExpression origin(R"(^(?:base_model:\s+(?:- )?|model-index:\s+- name: )(\S+))",
                                        QRegularExpression::MultilineOption);
        for (const auto& match : origin.globalMatch(QString::fromStdString(FileBytes::start(card, 1 << 20))))
            names << match.captured(1);
    }
    return std::ranges::any_of(names, namesE5) ||
           hasChecksum(model.folder.filePath("model.safetensors"), findEncoder("e5-small")->files.back());
}

void readPooling(const ModelSettings& settings, SentenceModules& modules)
{
    using enum SentenceModules::Pooling;
    struct Mode
    {
        const char* name;
        const char* flag; ///< As it was written before "pooling_mode".
        SentenceModules::Pooling pooling;
    };
    constexpr std::array<Mode, 4> modes{
        {{"mean", "pooling_mode_mean_tokens", Mean},
         {"mean_sqrt_len_tokens", "pooling_mode_mean_sqrt_len_tokens", SumOverRootOfLength},
         {"cls", "pooling_mode_cls_token", FirstToken},
         {"max", "pooling_mode_max_tokens", Max}}};
    QJsonValue named = settings["pooling_mode"];
    if (named.toArray().size() == 1)
        named = named.toArray().first();
    const bool hasFlags = named.isUndefined() || named.isNull();
    if (hasFlags) {
        settings.allow("pooling_mode_weightedmean_tokens", {false});
        settings.allow("pooling_mode_lasttoken", {false});
    }
    bool found = false;
    for (const Mode& mode : modes) {
        if (hasFlags ? !settings[mode.flag].toBool() : named != mode.name)
            continue;
        if (std::exchange(found, true))
            settings.refuse(mode.flag);
        modules.pooling = mode.pooling;
    }
    if (!found && !hasFlags)
        settings.refuse("pooling_mode");
    if (!modules.prompt.empty())
        settings.allow("include_prompt", {true});
    if (modules.pooling == Max || (modules.pooling == FirstToken && !hasFlags))
        modules.variant += fmt::format("pooling {};", int(modules.pooling));
}

void readDense(const ModelFolder& model, const QString& path, SentenceModules& modules)
{
    const ModelSettings settings = model.json(path + "/config.json");
    const QString tanh = "torch.nn.modules.activation.Tanh";
    settings.allow("activation_function", {tanh, "torch.nn.modules.linear.Identity"});
    settings.allow("use_residual", {false});
    settings.allow("module_input_name", {"sentence_embedding"});
    settings.allow("module_output_name", {"sentence_embedding"});
    const int outputs = settings["out_features"].toInt();
    if (outputs < 1)
        settings.refuse("out_features");

    const Safetensors file(model.folder.filePath(path + "/model.safetensors"));
    const std::vector<float> weights = file.values("linear.weight", modules.width * std::size_t(outputs));
    const std::vector<float> bias = settings["bias"].toBool(true)
                                        ? file.values("linear.bias", std::size_t(outputs))
                                        : std::vector<float>(std::size_t(outputs));
    const bool hasTanh = settings["activation_function"].toString(tanh) == tanh;
    modules.steps.emplace_back([=](Eigen::VectorXf& vector) {
        vector =
            Eigen::VectorXf(Eigen::Map<const DenseRows>(weights.data(), outputs, vector.size()) * vector +
                            Eigen::VectorXf::Map(bias.data(), outputs));
        if (hasTanh)
            vector = vector.array().tanh();
    });
    modules.width = std::size_t(outputs);
    modules.variant += fmt::format("dense {} {};", file.fingerprint(), hasTanh);
}

void readModules(const ModelFolder& model, SentenceModules& modules)
{
    const ModelSettings file = model.json("modules.json");
    const QJsonArray list = file["list"].toArray();
    if (list.isEmpty())
        return readPooling(model.json("1_Pooling/config.json"), modules);
    if (list.size() == 1)
        throw Error(
            "{} has no Pooling module, so the model gives no vector for a text. Choose another encoder.",
            file.path.toStdString());
    for (qsizetype at = 0; at < list.size(); ++at) {
        const ModelSettings module{file.path, list[at].toObject()};
        const QString type = module["type"].toString();
        const QString kind = type.startsWith("sentence_transformers.") ? type.section('.', -1) : QString();
        const QString path = module["path"].toString();
        if (at == 0 && kind == "Transformer") {
            module.allow("path");
        } else if (at == 1 && kind == "Pooling") {
            if (!model.folder.exists(path + "/config.json"))
                throw Error(
                    "{} is missing, so Plateau cannot tell how the model pools. Get the whole folder.",
                    model.folder.filePath(path + "/config.json").toStdString());
            readPooling(model.json(path + "/config.json"), modules);
        } else if (at > 1 && kind == "Dense") {
            readDense(model, path, modules);
        } else if (at > 1 && kind == "Normalize") {
            modules.steps.emplace_back([](Eigen::VectorXf& vector) { vector.normalize(); });
        } else {
            module.refuse("type");
        }
    }
}

} // namespace

SentenceModules::SentenceModules(const ModelFolder& model)
    : width(model.shape.width)
{
    const ModelSettings transformer = model.json("sentence_bert_config.json");
    transformer.allow("transformer_task", {"feature-extraction"});
    transformer.allow("module_output_name", {"token_embeddings"});
    transformer.part("modality_config").part("text").allow("method", {"forward"});
    transformer.part("modality_config").part("text").allow("method_output_name", {"last_hidden_state"});
    for (const char* key : {"processing_kwargs", "model_args", "model_kwargs", "tokenizer_args",
                            "processor_kwargs", "config_args", "config_kwargs", "query_expansion"})
        transformer.allow(key);
    lowersCase = transformer["do_lower_case"].toBool();
    if (lowersCase)
        variant += "lower case;";
    // A tokenizer without a limit states a number too large for an int.
    constexpr int usualWindow = 512;
    const int ofTokenizer = model.json("tokenizer_config.json")["model_max_length"].toInt(usualWindow);
    window = std::size_t(std::max(0, transformer["max_seq_length"].toInt(ofTokenizer)));
    if (!transformer["max_seq_length"].isDouble() && ofTokenizer != usualWindow)
        variant += fmt::format("window {};", window);

    const ModelSettings whole = model.json("config_sentence_transformers.json");
    whole.allow("model_type", {"SentenceTransformer"});
    if (const QJsonValue name = whole["default_prompt_name"]; name.isString()) {
        if (!whole["prompts"][name.toString()].isString())
            whole.refuse("default_prompt_name");
        prompt = whole["prompts"][name.toString()].toString().toStdString();
    } else if (isE5(model)) {
        prompt = findEncoder("e5-small")->prefix;
    }
    if (!prompt.empty() && !(namesE5(model.folder.dirName()) && prompt == findEncoder("e5-small")->prefix))
        variant += fmt::format("prompt {};", prompt);

    readModules(model, *this);
    if (const int kept = whole["truncate_dim"].toInt(); kept > 0 && std::size_t(kept) < width) {
        steps.emplace_back([kept](Eigen::VectorXf& vector) { vector.conservativeResize(kept); });
        width = std::size_t(kept);
        variant += fmt::format("width {};", width);
    }
}

} // namespace plateau
