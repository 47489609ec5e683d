#include "core/io/tools/FastText.h"

#include "core/data/Cells.h"
#include "core/io/files/TextFile.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/text/PlainText.h"
#include "core/io/tools/Judgments.h"

#include <algorithm>

namespace plateau {
namespace {

constexpr std::string_view fastTextPrefix = "__label__";

/// Moves the labels of `line` to `classes`. @return the text that is left.
std::string takeFastTextLabels(std::string_view line, ClassNames& classes)
{
    std::string text;
    for (std::size_t at = 0; (at = line.find(fastTextPrefix, at)) != std::string_view::npos;) {
        if (at > 0 && line[at - 1] != ' ' && line[at - 1] != '\t') {
            ++at;
            continue;
        }
        const std::string_view head = line.substr(0, line.find_first_of(" \t", at));
        const std::size_t end = std::min(head.find("\u00a0", at), head.size());
        std::string_view name = line.substr(at, end - at).substr(fastTextPrefix.size());
        name.remove_suffix(name.ends_with(',') ? 1 : 0);
        if (!name.empty())
            classes.emplace(name);
        text += line.substr(0, at);
        line = trimmed(line.substr(end));
        // fastText's own examples put a comma between the label and the text.
        if (text.empty() && line.starts_with(", "))
            line.remove_prefix(2);
        at = 0;
    }
    return std::string(trimmed(text.append(line)));
}

} // namespace

Match sniffFastText(const Probe& probe)
{
    std::string_view rest = trimmed(probe.start);
    if (rest.find(fastTextPrefix) == std::string_view::npos || rest.find_first_of("{[") == 0)
        return Match::No;
    // A table may have such labels in a column, but then it has a header, or a comma in place of the space.
    if (isCommonColumnName(rest.substr(0, rest.find_first_of(",;\t\r\n"))))
        return Match::No;
    std::size_t lines = 0;
    std::size_t labeled = 0;
    for (; !rest.empty(); ++lines) {
        const std::string_view line = trimmed(takeTextLine(rest));
        const std::string_view last = line.substr(line.find_last_of(" \t") + 1);
        const std::string_view word =
            line.starts_with(fastTextPrefix) ? line.substr(0, line.find_first_of(" \t")) : last;
        labeled += word.starts_with(fastTextPrefix) && word.find_first_of(",;") >= word.size() - 1 ? 1 : 0;
    }
    const bool isNamedTable = probe.extension == "csv" || probe.extension == "tsv";
    return labeled > (isNamedTable ? lines / 2 : 0) ? Match::Certain : Match::No;
}

void readFastText(Source& source, const ReadOptions& options, const Progress& progress)
{
    TextFile file(source, options, progress);
    source.header = false;
    source.table.columns = {{"text"}, {"label"}};
    source.declaredRoles[0] = Role::Text;
    JudgmentSettler settler(source);
    std::vector<JudgmentSettler::Cells> settled;
    std::string_view rest = file.text();
    for (std::size_t line = 1; !rest.empty(); ++line) {
        const std::string_view text = trimmed(takeTextLine(rest));
        file.reached(file.text().size() - rest.size(), progress);
        if (text.empty() || text == "\x1a")
            continue;
        checkTextLimits(source, line, text.size());
        Judgment judgment;
        source.table.appendPacked(takeFastTextLabels(text, judgment.classes));
        settled.push_back(settler.settle(settled.size(), line,
                                         judgment.classes.empty() ? Judgments() : Judgments{judgment}));
    }
    putSettled(source, 1, settled);
    settler.finish();
}

} // namespace plateau
