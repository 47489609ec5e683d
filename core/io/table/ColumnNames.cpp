#include "core/io/table/ColumnNames.h"

#include "core/data/Cells.h"
#include "core/data/Table.h"
#include "core/io/exported/ExportColumns.h"

#include <algorithm>
#include <array>

namespace plateau {
namespace {

constexpr auto surestLabelNames = std::to_array<std::string_view>(
    {"asreview_label", "label", "labels", "class_label", "gold_label", "true_label", "ground_truth",
     "included", "final_included", "label_included", "included_label", "included_final", "included_flag"});
constexpr auto otherLabelNames = std::to_array<std::string_view>(
    {"class", "target", "include", "y", "category", "sentiment", "intent", "intents", "klasse", "classe",
     "clase", "etiqueta", "étiquette", "kategorie", "标签", "类别", "ラベル", "라벨", "метка"});
constexpr auto textColumnNames = std::to_array<std::string_view>(
    {"text",     "title",   "abstract", "body",        "content",  "review",  "sentence", "comment",
     "comments", "message", "tweet",    "description", "question", "summary", "headline", "utterance",
     "document", "query",   "feedback", "subject",     "texte",    "texto",   "文本",     "内容"});
constexpr auto idColumnNames =
    std::to_array<std::string_view>({"id", "uuid", "guid", "uid", "idx", "rowid", "row_number", "row_names",
                                     "rownames", "unnamed_0", "doi", "pmid", "isbn", "issn", "url"});
constexpr auto bookkeepingNames = std::to_array<std::string_view>(
    {"predicted_label", "annotator", "labeled_at", "labeled_by", "label_time", "label_text", "label_name",
     "label_id", "annotation_id", "original_label", "all_label"});

template <std::size_t size>
bool isAmong(const std::array<std::string_view, size>& names, std::string_view name)
{
    return std::ranges::find(names, name) != names.end();
}

} // namespace

std::string plainName(std::string_view name)
{
    std::string plain;
    bool afterLower = false;
    for (const char c : name.substr(0, 200)) {
        const bool isUpper = c >= 'A' && c <= 'Z';
        const bool isLower = c >= 'a' && c <= 'z';
        const bool isKept = isUpper || isLower || (c >= '0' && c <= '9') || (c & 0x80) != 0;
        if ((!isKept || (isUpper && afterLower)) && !plain.empty() && plain.back() != '_')
            plain += '_';
        if (isKept)
            plain += asciiLower(c);
        afterLower = isLower;
    }
    if (plain.ends_with('_'))
        plain.pop_back();
    return plain;
}

std::optional<std::size_t> labelNameRank(std::string_view name)
{
    const std::string plain = plainName(name);
    if (isAmong(surestLabelNames, plain))
        return std::size_t(std::ranges::find(surestLabelNames, plain) - surestLabelNames.begin());
    if (isAmong(otherLabelNames, plain))
        return surestLabelNames.size() +
               std::size_t(std::ranges::find(otherLabelNames, plain) - otherLabelNames.begin());
    return std::nullopt;
}

bool isSureLabelName(std::string_view name)
{
    return isAmong(surestLabelNames, plainName(name));
}

bool isBookkeepingName(std::string_view name)
{
    std::string plain = plainName(name);
    // A repeated name is numbered.
    if (plain.ends_with("_2"))
        plain.resize(plain.size() - 2);
    return plain.starts_with("asreview_") || isAmong(surestLabelNames, plain) ||
           isAmong(bookkeepingNames, plain);
}

bool showsAnswer(const Column& column)
{
    const std::string_view name = column.name;
    return tellsAnswer(column.role) ||
           (column.role == Role::Ignored &&
            (name.starts_with(originalColumnName) || name == "label_text" || name == "label_name"));
}

bool isTextName(std::string_view name)
{
    const std::string plain = plainName(name);
    return isAmong(textColumnNames, plain) || plain.ends_with("_text");
}

bool isIdName(std::string_view name)
{
    const std::string plain = plainName(name);
    return isAmong(idColumnNames, plain) || plain.ends_with("_id") || plain.ends_with("_uuid") ||
           plain.starts_with("id_");
}

bool isCommonColumnName(std::string_view cell)
{
    // "Review:" or "Question?" is more likely a title or an item.
    if (cell.size() < 2 || cell.size() > 24 || cell.find_first_of(":?!.#") != std::string_view::npos)
        return false;
    const std::string plain = plainName(cell);
    return labelNameRank(plain) || isAmong(textColumnNames, plain) || isAmong(idColumnNames, plain) ||
           plain == "name" || plain == "file_name" || plain == "filename" || plain == "image" ||
           plain == "path";
}

bool isSplitName(std::string_view name)
{
    constexpr auto splits = std::to_array<std::string_view>(
        {"train", "training", "test", "testing", "val", "valid", "validation", "dev", "eval", "evaluation"});
    return isAmong(splits, plainName(name));
}

} // namespace plateau
