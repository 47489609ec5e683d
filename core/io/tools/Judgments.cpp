#include "core/io/tools/Judgments.h"

#include "core/data/Cells.h"
#include "core/data/LabelLists.h"
#include "core/io/Warnings.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/table/Layouts.h"

#include <algorithm>
#include <iterator>

namespace plateau {
namespace {

void gatherAnswer(const JsonNode& node, ClassNames& classes)
{
    // Zooniverse repeats the question with each answer.
    if (node.has("task") && node.has("value"))
        return gatherAnswer(node["value"], classes);
    if (!node.text.empty())
        classes.insert(node.text);
    for (const JsonNode& child : node.children) {
        if (child.key == "taxonomy") {
            for (const JsonNode& path : child.children) {
                std::string name = path.text;
                for (const JsonNode& step : path.children)
                    name += (name.empty() ? "" : " > ") + step.text;
                classes.insert(name);
            }
        } else if (node.isObject() && child.kind == JsonNode::Kind::Boolean) {
            // A form has a tick box for each class.
            if (child.text == "true")
                classes.insert(child.key == "on" ? node.key : child.key);
        } else {
            gatherAnswer(child, classes);
        }
    }
}

bool areSameClasses(const ClassNames& some, const ClassNames& others)
{
    return some == others || std::ranges::is_permutation(some, others, {}, classKey, classKey);
}

/// The yeses and noes of all annotators as one judgment, unless they contradict each other.
void joinPartialJudgments(Judgments& judgments)
{
    if (judgments.size() < 2 || std::ranges::any_of(judgments, &Judgment::isWhole))
        return;
    Judgments joined;
    for (const Judgment& judgment : judgments) {
        for (const std::string& name : judgment.classes)
            addYesOrNo(joined, {}, name, true);
        for (const std::string& name : judgment.ruledOut)
            addYesOrNo(joined, {}, name, false);
    }
    if (joined.size() == 1 && !std::ranges::all_of(judgments, [&](const Judgment& each) {
            return each.classes == joined[0].classes;
        }))
        judgments = std::move(joined);
}

} // namespace

void addYesOrNo(Judgments& judgments, const std::string& annotator, const std::string& name, bool applies)
{
    const auto own = std::ranges::find_if(judgments, [&](const Judgment& each) {
        return !each.isWhole && each.annotator == annotator &&
               !(applies ? each.ruledOut : each.classes).contains(name);
    });
    Judgment& judgment = own != judgments.end()
                             ? *own
                             : judgments.emplace_back(Judgment{.annotator = annotator, .isWhole = false});
    (applies ? judgment.classes : judgment.ruledOut).insert(name);
}

ClassNames classesInAnswer(const JsonNode& answer)
{
    ClassNames classes;
    gatherAnswer(answer, classes);
    return classes;
}

JudgmentSettler::JudgmentSettler(Source& source, ClassNames questions)
    : m_source(source)
    , m_questions(std::move(questions))
{
}

JudgmentSettler::Cells JudgmentSettler::settle(std::size_t row, std::size_t line, Judgments judgments)
{
    const bool takesSets = m_source.hasLabelSets;
    if (takesSets)
        joinPartialJudgments(judgments);
    ClassNames named;
    ClassNames ruledOut;
    for (Judgment& judgment : judgments) {
        if (!takesSets && !judgment.isWhole && judgment.classes.empty() && m_questions.size() == 1)
            judgment.classes = {"not " + *m_questions.begin()};
        named.insert(judgment.classes.begin(), judgment.classes.end());
        ruledOut.insert(judgment.ruledOut.begin(), judgment.ruledOut.end());
    }
    std::erase_if(judgments, [&](const Judgment& judgment) {
        return judgment.classes.empty() &&
               !(takesSets && (judgment.isWhole || judgment.ruledOut == m_questions));
    });
    if (judgments.empty()) {
        m_onlyRuledOut += ruledOut.empty() ? 0 : 1;
        return {};
    }

    const ClassNames& first = judgments.front().classes;
    const bool areAlike = std::ranges::all_of(
        judgments, [&](const Judgment& each) { return areSameClasses(each.classes, first); });
    const bool isContradicted =
        std::ranges::any_of(first, [&](const std::string& name) { return ruledOut.contains(name); });
    const bool hasTooMany = !takesSets && std::ranges::any_of(judgments, [](const Judgment& each) {
        return each.classes.size() > 1;
    });
    // A bare no cannot stand against a class in a conflict, so such an item is simply asked.
    if (!hasTooMany && !(areAlike && isContradicted))
        keepAnswers(row, judgments);
    if (hasTooMany || !areAlike || isContradicted) {
        (hasTooMany ? m_several : m_disputed).add(line);
        m_source.offersLabelSets = m_source.offersLabelSets || hasTooMany;
        return {.all = labelList(std::vector(named.begin(), named.end()))};
    }
    std::vector<std::string> unknown;
    if (takesSets && std::ranges::none_of(judgments, &Judgment::isWhole))
        std::ranges::copy_if(m_questions, std::back_inserter(unknown), [&](const std::string& name) {
            return !named.contains(name) && !ruledOut.contains(name);
        });
    return {.label = labelOf(first), .unknown = joinLabels(unknown)};
}

std::string JudgmentSettler::labelOf(const ClassNames& classes) const
{
    return m_source.hasLabelSets ? labelList(std::vector(classes.begin(), classes.end())) : *classes.begin();
}

void JudgmentSettler::keepAnswers(std::size_t row, const Judgments& judgments)
{
    if (judgments.size() == 1 && judgments[0].annotator.empty())
        return;
    std::vector<GivenAnswer>& answers = m_source.answers.try_emplace(m_source.answers.end(), row)->second;
    answers.reserve(judgments.size());
    for (const Judgment& judgment : judgments) {
        const std::string& name = judgment.annotator;
        answers.push_back({name.empty()                ? fmt::format("answer {}", answers.size() + 1)
                           : exactNumber<double>(name) ? "annotator " + name
                                                       : name,
                           labelOf(judgment.classes)});
    }
}

void JudgmentSettler::finish()
{
    if (m_disputed.items > 0)
        m_source.warnings.push_back(
            {m_disputed.firstLine,
             fmt::format("Items on which the annotators differ: {}. They have no label until you settle the "
                         "conflict, and their answers are in the column all_label.",
                         m_disputed.items)});
    if (m_several.items > 0)
        m_source.warnings.push_back(
            {m_several.firstLine,
             fmt::format(
                 "Items that were given several classes: {}. They were left unlabeled, with the answers in "
                 "the column all_label. To keep them all, let an item have several classes.",
                 m_several.items),
             {FileOption::LabelSets, "let an item have several classes"}});
    if (m_onlyRuledOut > 0)
        warn(m_source,
             "Items with only rejections were left unlabeled ({}): ruling a class out does not say which one "
             "applies.",
             m_onlyRuledOut);
}

void putSettled(Source& source, std::size_t label, std::span<const JudgmentSettler::Cells> settled)
{
    using Member = std::string JudgmentSettler::Cells::*;
    std::vector<std::pair<std::size_t, Member>> places{{label, &JudgmentSettler::Cells::label}};
    for (const auto& [name, member] :
         {std::pair<std::string_view, Member>("all_label", &JudgmentSettler::Cells::all),
          std::pair<std::string_view, Member>(unknownColumnName, &JudgmentSettler::Cells::unknown)}) {
        if (std::ranges::all_of(settled, &std::string::empty, member))
            continue;
        places.emplace_back(source.table.columns.size(), member);
        addColumn(source, std::string(name), Role::Ignored);
    }
    source.declaredRoles[label] = Role::Label;
    rewriteRows(source.table, [&](std::size_t row, std::vector<std::string>& cells) {
        for (const auto& [column, member] : places)
            cells[column] = settled[row].*member;
        return true;
    });
}

} // namespace plateau
