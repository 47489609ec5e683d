#pragma once

#include "core/io/Source.h"
#include "core/io/json/JsonNode.h"

#include <set>

// What people answered in a labeling tool, and the label that this makes.
namespace plateau {

using ClassNames = std::set<std::string>;

/// What one annotator said of one item.
struct Judgment
{
    std::string annotator; ///< Empty if the file does not say.
    ClassNames classes = {};
    ClassNames ruledOut = {};
    bool isWhole = true; ///< False if it answers yes or no to some classes, and says nothing of the others.
};

using Judgments = std::vector<Judgment>;

/// Adds a yes or a no to what `annotator` has said. A change of mind counts as a second judgment.
void addYesOrNo(Judgments& judgments, const std::string& annotator, const std::string& name, bool applies);

/// The classes in an answer, however a tool wraps them. A path in a taxonomy is one class: "a > b".
[[nodiscard]] ClassNames classesInAnswer(const JsonNode& answer);

/// Makes label cells of judgments, and records in Source::answers who gave which.
class JudgmentSettler
{
public:
    struct Cells
    {
        std::string label;
        std::string all; ///< Every class that was named, if that makes no label. For the column all_label.
        std::string unknown; ///< The classes that a label of several leaves open. For unknown_classes.
    };

    /// `questions` are all the classes that were asked about with yes or no.
    explicit JudgmentSettler(Source& source, ClassNames questions = {});

    /// @param line where the item stands, or 0.
    [[nodiscard]] Cells settle(std::size_t row, std::size_t line, Judgments judgments);

    /// Warns of the items that got no label. Call it once, after the last.
    void finish();

private:
    struct Tally
    {
        std::size_t items = 0;
        std::size_t firstLine = 0;

        void add(std::size_t line) { firstLine = items++ == 0 ? line : firstLine; }
    };

    void keepAnswers(std::size_t row, const Judgments& judgments);
    [[nodiscard]] std::string labelOf(const ClassNames& classes) const;

    Source& m_source;
    ClassNames m_questions;
    Tally m_disputed;
    Tally m_several;
    std::size_t m_onlyRuledOut = 0;
};

/// Adds the column all_label, and that of unknown classes, where `settled` needs them, and writes its labels
/// into the column `label`. It has an entry for each row.
void putSettled(Source& source, std::size_t label, std::span<const JudgmentSettler::Cells> settled);

} // namespace plateau
