#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// What tells one published work from another, in a form that does not depend on the database. A member is
/// empty, or 0, if the record lacks it. Words are small letters and digits without accents, and stand between
/// single spaces.
struct Work
{
    /// @param cell gives the cell of one of the referenceFields(). Its views must outlive the work.
    explicit Work(const std::function<std::string_view(std::string_view field)>& cell);

    std::string title;     ///< Without a database's notes, such as "[Article in French]".
    std::string letters;   ///< The same without its spaces.
    std::string spelling;  ///< The letters, where British and American spellings are one.
    bool isRemark = false; ///< Such a note calls it a letter, a comment or an editorial.
    std::string surname;   ///< Of the first author.
    std::string firstAuthor;
    std::string journal;
    std::string doi;
    std::string_view pmid;
    std::string_view type;
    std::string_view authors;
    std::string_view abstract;
    int year = 0;
    int volume = 0;
    int issue = 0;
    std::string firstPage;
    bool isLong = false; ///< It has too many pages to share them with another work of its author.
};

/// How many different titles have a word. A slip is rare, so "rats" is not taken for a slip of "rates".
using WordCount = std::function<int(std::string_view word)>;

enum class Likeness { Different, Doubtful, Same };

struct WorkComparison
{
    Likeness likeness = Likeness::Different;
    int support = 0;          ///< How many fields agree.
    bool contradicts = false; ///< A field that both records have tells them apart.
};

/// Two records are the same if their titles differ by no more than slips of typing, other fields bear that
/// out, and none contradicts it. Neither a title nor a DOI is enough: a letter and its reply share the one,
/// and the talks of a meeting the other.
[[nodiscard]] WorkComparison compareWorks(const Work& a, const Work& b, const WordCount& titlesWith);

/// The words of a text that is in the form of a Work's title.
[[nodiscard]] std::vector<std::string_view> wordsOfTitle(std::string_view title);

} // namespace plateau
