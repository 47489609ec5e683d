#include "core/encoders/network/ModelFolder.h"
#include "core/encoders/network/Tokenizer.h"
#include "core/io/files/FileBytes.h"

#include <QRegularExpression>

namespace plateau {

namespace {

constexpr std::size_t largestVocabulary = 64 << 20;

/// The steps of tokenizer.json's normalizer or pre-tokenizer, which is one step or a sequence.
std::vector<ModelSettings> stepsOf(const ModelSettings& stage, const char* listKey)
{
    if (stage["type"] != "Sequence")
        return stage.values.isEmpty() ? std::vector<ModelSettings>() : std::vector{stage};
    std::vector<ModelSettings> steps;
    for (const QJsonValue step : stage[listKey].toArray())
        steps.push_back({stage.path, step.toObject()});
    return steps;
}

/// The marks must be the usual ones and stand around the text, and no word may have been added.
void checkMarks(const ModelFolder& model, const ModelSettings& options, const ModelSettings& saved,
                bool isWordPiece)
{
    const QJsonArray marks = isWordPiece ? QJsonArray{"[CLS]", "[SEP]", "[UNK]", "[PAD]", "[MASK]"}
                                         : QJsonArray{"<s>", "</s>", "<unk>", "<pad>", "<mask>"};
    for (qsizetype at = 0; const char* key : {"cls_token", "sep_token", "unk_token"}) {
        if (options[key].isObject())
            options.part(key).allow("content", {marks[at++]});
        else
            options.allow(key, {marks[at++]});
    }
    const auto checkAdded = [&](const QString& path, const QJsonValue& token) {
        ModelSettings{path, {{"added_tokens", token}}}.allow("added_tokens", marks);
    };
    for (const QJsonValue token : saved["added_tokens"].toArray())
        checkAdded(saved.path, token["content"]);
    for (const QJsonValue token : options["added_tokens_decoder"].toObject())
        checkAdded(options.path, token["content"]);
    const ModelSettings added = model.json("added_tokens.json");
    for (const QString& token : added.values.keys())
        checkAdded(added.path, token);

    const ModelSettings framing = saved.part("post_processor");
    framing.allow("type", {"TemplateProcessing", "BertProcessing", "RobertaProcessing"});
    const auto piece = [](const char* kind, const QJsonValue& id) {
        return QJsonObject{{kind, QJsonObject{{"id", id}, {"type_id", 0}}}};
    };
    QJsonArray usual;
    usual.append(
        QJsonArray{piece("SpecialToken", marks[0]), piece("Sequence", "A"), piece("SpecialToken", marks[1])});
    framing.allow("single", usual);
}

std::unique_ptr<Tokenizer> wordPieceIn(const ModelFolder& model, const ModelSettings& options,
                                       const ModelSettings& saved)
{
    const ModelSettings normalizer = saved.part("normalizer");
    const ModelSettings pieces = saved.part("model");
    normalizer.allow("type", {"BertNormalizer"});
    normalizer.allow("clean_text", {true});
    saved.part("pre_tokenizer").allow("type", {"BertPreTokenizer"});
    pieces.allow("unk_token", {"[UNK]"});
    pieces.allow("continuing_subword_prefix", {"##"});
    pieces.allow("max_input_chars_per_word", {100});
    options.allow("do_basic_tokenize", {true});
    options.allow("never_split");

    // BERT's own classes put their options before tokenizer.json. The general classes read only that file.
    const QString kind = options["tokenizer_class"].toString();
    const bool isGeneral = kind == "PreTrainedTokenizerFast" || kind == "TokenizersBackend";
    for (const char* stage : {"normalizer", "pre_tokenizer", "post_processor"}) {
        if (isGeneral && !saved[stage].isObject())
            saved.refuse(stage);
    }
    const auto setting = [&](const char* option, const char* ofNormalizer, bool usual) {
        return (isGeneral || options[option].isUndefined() ? normalizer[ofNormalizer] : options[option])
            .toBool(usual);
    };
    const bool lowersCase = setting("do_lower_case", "lowercase", true);
    const WordPieceOptions reading{lowersCase, setting("strip_accents", "strip_accents", lowersCase),
                                   setting("tokenize_chinese_chars", "handle_chinese_chars", true)};

    QHash<QString, std::int32_t> ids;
    const QJsonObject vocabulary = pieces["vocab"].toObject();
    for (auto entry = vocabulary.begin(); entry != vocabulary.end(); ++entry)
        ids.insert(entry.key(), entry.value().toInt(-1));
    if (!pieces.values.isEmpty())
        return wordPieceTokenizer(saved.path, std::move(ids), reading);

    const QString path = model.folder.filePath("vocab.txt");
    const QStringList lines = QString::fromStdString(FileBytes::start(path, largestVocabulary)).split('\n');
    for (std::int32_t id = 0; id < lines.size() - (lines.back().isEmpty() ? 1 : 0); ++id)
        ids.insert(lines[id].endsWith('\r') ? lines[id].chopped(1) : lines[id], id);
    return wordPieceTokenizer(path, std::move(ids), reading);
}

std::unique_ptr<Tokenizer> sentencePieceIn(const ModelFolder& model, const ModelSettings& options,
                                           const ModelSettings& saved)
{
    options.allow("add_prefix_space", {true});
    options.allow("sp_model_kwargs");
    const ModelSettings pieces = saved.part("model");
    if (pieces.values.isEmpty()) {
        const QString path = model.folder.filePath("sentencepiece.bpe.model");
        return sentencePieceTokenizer(path, FileBytes::start(path, largestVocabulary));
    }
    pieces.allow("unk_id", {3});
    pieces.allow("byte_fallback", {false});
    bool splitsAtLineBreaks = false;
    for (const ModelSettings& step : stepsOf(saved.part("pre_tokenizer"), "pretokenizers")) {
        step.allow("type", {"WhitespaceSplit", "Metaspace"});
        step.allow("replacement", {QString(QChar(0x2581))});
        step.allow("add_prefix_space", {true});
        step.allow("prepend_scheme", {"always", "first"});
        splitsAtLineBreaks = splitsAtLineBreaks || step["type"] == "WhitespaceSplit";
    }
    QByteArray characterMap;
    for (const ModelSettings& step : stepsOf(saved.part("normalizer"), "normalizers")) {
        // SentencePiece strips spaces and joins runs of them by itself.
        step.allow("type", {"Precompiled", "Strip", "Replace"});
        step.allow("pattern", {QJsonObject{{"Regex", " {2,}"}}});
        characterMap += QByteArray::fromBase64(step["precompiled_charsmap"].toString().toLatin1());
    }
    return sentencePieceTokenizer(saved.path, unigramModel(pieces["vocab"].toArray(), characterMap),
                                  splitsAtLineBreaks);
}

} // namespace

std::unique_ptr<Tokenizer> tokenizerIn(const ModelFolder& model)
{
    const ModelSettings options = model.json("tokenizer_config.json");
    const ModelSettings saved = model.json("tokenizer.json");
    static const QRegularExpression followed(
        "^((Bert|DistilBert|Electra|XLMRoberta|PreTrained)Tokenizer(Fast)?|TokenizersBackend|)$");
    for (const ModelSettings* settings : {&options, &model.config}) {
        if (!followed.match((*settings)["tokenizer_class"].toString()).hasMatch())
            settings->refuse("tokenizer_class");
    }
    options.allow("auto_map");
    const ModelSettings pieces = saved.part("model");
    pieces.allow("type", {"WordPiece", "Unigram"});
    const bool hasSentencePiece = model.folder.exists("sentencepiece.bpe.model");
    if (pieces.values.isEmpty() && !hasSentencePiece && !model.folder.exists("vocab.txt"))
        throw Error("{} has no tokenizer.json, vocab.txt or sentencepiece.bpe.model. Put the model's own "
                    "beside its weights.",
                    model.folder.path().toStdString());
    const bool isWordPiece = pieces.values.isEmpty() ? !hasSentencePiece : pieces["vocab"].isObject();
    checkMarks(model, options, saved, isWordPiece);
    return isWordPiece ? wordPieceIn(model, options, saved) : sentencePieceIn(model, options, saved);
}

} // namespace plateau
