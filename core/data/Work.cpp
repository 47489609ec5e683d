#include "core/data/Work.h"

#include "core/data/Cells.h"
#include "core/data/References.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <span>
#include <tuple>
#include <utility>

namespace plateau {

namespace {

// Reading a record.

bool isFigure(char c)
{
    return c >= '0' && c <= '9';
}

/// Without accents, and with the letters that databases spell out in ASCII spelled out.
std::string withPlainLetters(const std::string& text)
{
    if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; }))
        return text;
    static const std::map<char32_t, std::string_view> spelled{
        {U'α', "alpha"}, {U'β', "beta"},  {U'γ', "gamma"}, {U'δ', "delta"}, {U'κ', "kappa"},
        {U'μ', "mu"},    {U'ω', "omega"}, {U'ß', "ss"},    {U'ø', "o"},     {U'æ', "ae"},
        {U'œ', "oe"},    {U'ł', "l"},     {U'ı', "i"},     {U'đ', "d"},     {U'’', "'"}};
    UErrorCode fault = U_ZERO_ERROR;
    const icu::Normalizer2* const normalizer = icu::Normalizer2::getNFKDInstance(fault);
    if (U_FAILURE(fault))
        return text;
    const icu::UnicodeString parts =
        normalizer->normalize(icu::UnicodeString::fromUTF8(text).findAndReplace(u"™", u""), fault);
    std::string plain;
    for (std::int32_t at = 0; at < parts.length(); at = parts.moveIndex32(at, 1)) {
        const UChar32 letter = u_tolower(parts.char32At(at));
        if (const auto found = spelled.find(char32_t(letter)); found != spelled.end())
            plain += found->second;
        else if (letter < 0x80 || u_isalnum(letter))
            icu::UnicodeString(letter).toUTF8String(plain);
        else if (u_charType(letter) != U_NON_SPACING_MARK)
            plain += ' ';
    }
    return plain;
}

/// In the form of a Work's title.
std::string plainWords(std::string_view text)
{
    std::string words;
    for (const char byte : withPlainLetters(withoutMarkup(text))) {
        const char c = asciiLower(byte);
        if ((c >= 'a' && c <= 'z') || isFigure(c) || (c & 0x80) != 0)
            words += c;
        else if (c != '\'' && !words.empty() && !words.ends_with(' '))
            words += c == '&' ? " and " : " ";
        else if (c == '&')
            words += "and ";
    }
    words.resize(words.find_last_not_of(' ') + 1);
    return words;
}

/// Makes British and American spellings meet: "randomised paediatric tumour".
std::string inOneSpelling(std::string_view words)
{
    std::string same;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view rest = words.substr(at);
        const bool isSilent = rest.starts_with("ae") || rest.starts_with("oe") ||
                              (rest.starts_with("ur") && at > 2 && words[at - 1] == 'o' &&
                               words.substr(at - 3, 2).find(' ') == std::string::npos);
        if (!isSilent)
            same += rest.front() == 'z' ? 's' : rest.front();
    }
    return same;
}

bool hasAnyWord(std::string_view words, std::initializer_list<std::string_view> sought)
{
    return std::ranges::any_of(wordsOfTitle(words),
                               [&](std::string_view word) { return std::ranges::count(sought, word) > 0; });
}

/// Whether these words, added to a title, make it that of another work.
bool namesAnotherWork(std::string_view words)
{
    return hasAnyWord(words,
                      {"erratum",    "errata",     "corrigendum", "correction", "retraction", "reply",
                       "replies",    "re",         "response",    "respond",    "comment",    "comments",
                       "commentary", "letter",     "addendum",    "part",       "protocol",   "update",
                       "vol",        "discussion", "rejoinder"});
}

/// Takes off the end of a title what databases note there in brackets. @return whether it is called a letter.
bool takeTitleNotes(std::string_view& title)
{
    bool isRemark = false;
    for (;;) {
        title = title.substr(0, title.find_last_not_of(" .;") + 1);
        const bool isSquare = title.ends_with(']');
        const std::size_t start = title.rfind(isSquare ? '[' : '(');
        if ((!isSquare && !title.ends_with(')')) || start == std::string::npos || start == 0)
            return isRemark;
        const std::string note = plainWords(title.substr(start));
        const bool callsItRemark = note == "letter" || note == "comment" || note == "editorial";
        const bool isAboutIt = note.starts_with("see comment") || note.starts_with("published erratum") ||
                               note.starts_with("erratum appears") || note.starts_with("retracted") ||
                               note.starts_with("article in ") || note.starts_with("in ") ||
                               note.ends_with(" refs") || note == "review";
        // A round bracket that names a place, as "(in Spain)" does, is part of the title.
        const bool isNote = isSquare ? isAboutIt || (!namesAnotherWork(note) && note.size() > 3)
                                     : isAboutIt && (!note.starts_with("in ") || note.ends_with("ish") ||
                                                     note.ends_with("ese") || note.ends_with("ian") ||
                                                     note == "in french" || note == "in german");
        if (!isNote && !callsItRemark)
            return isRemark;
        isRemark = isRemark || callsItRemark;
        title = title.substr(0, start);
    }
}

/// The last word that is no initials, of "Reed", "Reed AB", "A. B. Reed" or "Anna Reed".
std::string surnameIn(std::string_view name)
{
    std::string surname;
    while (!name.empty()) {
        const std::string_view word = takeUntil(name, ' ');
        const std::string plain = plainWords(word);
        const bool isCapitals = std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
        const std::string last = plain.substr(plain.rfind(' ') + 1);
        if (last.size() > 1 && last != "jr" && (surname.empty() || !isCapitals || last.size() > 3))
            surname = last;
    }
    return surname;
}

int firstNumberIn(std::string_view cell)
{
    const auto start = std::ranges::find_if(cell, isFigure);
    return exactNumber<int>(std::string(start, std::find_if_not(start, cell.end(), isFigure))).value_or(0);
}

// Comparing titles.

/// How many slips turn one text into the other: a letter that is wrong, missing or added, or two that are
/// swapped. `gap` letters must agree after each. It stops counting above `most`.
int slipsBetween(std::string_view a, std::string_view b, int most, std::size_t gap = 0)
{
    const auto start = std::size_t(std::ranges::mismatch(a, b).in1 - a.begin());
    a.remove_prefix(start);
    b.remove_prefix(start);
    if (a.empty() || b.empty())
        return gap > 0 && a.size() + b.size() > 1 ? most + 1
                                                  : int(std::min<std::size_t>(a.size() + b.size(), most + 1));
    int fewest = most + 1;
    const auto tryAfter = [&](std::size_t inA, std::size_t inB) {
        if (most > 0 && a.substr(inA, gap) == b.substr(inB, gap))
            fewest = std::min(fewest, 1 + slipsBetween(a.substr(inA), b.substr(inB), most - 1, gap));
    };
    tryAfter(1, 1);
    tryAfter(1, 0);
    tryAfter(0, 1);
    if (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0])
        tryAfter(2, 2);
    return fewest;
}

/// "ii" or "b", as in "Part II" and "hepatitis B".
bool isNumeral(std::string_view word)
{
    return word.size() == 1 || (word.size() <= 4 && word.find_first_not_of("ivx") == std::string::npos);
}

std::vector<std::string_view> distinctWords(std::string_view words)
{
    std::vector<std::string_view> distinct = wordsOfTitle(words);
    std::ranges::sort(distinct);
    return distinct;
}

std::vector<std::string_view> wordsOnlyIn(const std::vector<std::string_view>& one,
                                          const std::vector<std::string_view>& other)
{
    std::vector<std::string_view> only;
    std::ranges::set_difference(one, other, std::back_inserter(only));
    return only;
}

std::string figuresOf(std::string text)
{
    std::erase_if(text, [](char c) { return !isFigure(c); });
    return text;
}

/// Many works are called "Editorial" or "Letter to the editor".
constexpr std::size_t tellingLength = 25;

enum class Titles {
    OfTwoWorks, ///< One says that it is a reply, an erratum or another part.
    Unlike,
    Similar,
    Shortened, ///< One lacks its end, such as a subtitle.
    Close,     ///< They differ in a few letters, which may make another word.
    Mistyped,
    Equal
};

/// Whether the words that two titles differ in are all in use, and none is a rare variant of a common one.
bool areRealWords(std::vector<std::string_view> words, std::span<const std::string_view> more,
                  const WordCount& titlesWith)
{
    constexpr int rarer = 50;
    words.insert(words.end(), more.begin(), more.end());
    if (words.empty())
        return true;
    const auto [rarest, commonest] = std::ranges::minmax(words, {}, titlesWith);
    return titlesWith(rarest) > 1 && rarer * titlesWith(rarest) > titlesWith(commonest);
}

Titles compareTitles(const Work& a, const Work& b, const WordCount& titlesWith)
{
    if (a.letters == b.letters || a.spelling == b.spelling)
        return Titles::Equal;
    const auto& [brief, full] = a.letters.size() < b.letters.size() ? std::tie(a, b) : std::tie(b, a);
    const std::vector<std::string_view> briefWords = distinctWords(brief.title);
    const std::vector<std::string_view> fullWords = distinctWords(full.title);
    const std::vector<std::string_view> lost = wordsOnlyIn(briefWords, fullWords);
    const std::vector<std::string_view> gained = wordsOnlyIn(fullWords, briefWords);
    const bool countsOn =
        std::ranges::any_of(gained, isNumeral) &&
        (std::ranges::any_of(lost, isNumeral) || (lost.empty() && gained != decltype(gained){"a"}));

    const int mostSlips = std::min(3, 2 + int(brief.letters.size() / tellingLength));
    const auto isWithin = [&](std::size_t gap) {
        return slipsBetween(a.letters, b.letters, mostSlips, gap) <= mostSlips ||
               slipsBetween(a.spelling, b.spelling, mostSlips, gap) <= mostSlips;
    };
    if (!countsOn && figuresOf(a.letters) == figuresOf(b.letters) && isWithin(0)) {
        // Two changes side by side often make another word: "hypertension" is not "hypotension".
        constexpr std::size_t gap = 3;
        const int doubts = int(!isWithin(gap)) + int(areRealWords(lost, gained, titlesWith));
        return doubts == 0 ? Titles::Mistyped : doubts == 1 ? Titles::Close : Titles::Similar;
    }
    const bool hasOtherFigures =
        std::ranges::any_of(lost, [](std::string_view word) { return isFigure(word[0]); });
    if (std::ranges::any_of(gained, namesAnotherWork) || std::ranges::any_of(lost, namesAnotherWork) ||
        (countsOn && gained.size() == 1) || (hasOtherFigures && figuresOf(a.letters) != figuresOf(b.letters)))
        return Titles::OfTwoWorks;
    if (brief.letters.size() >= tellingLength && full.letters.starts_with(brief.letters))
        return Titles::Shortened;
    return 4 * lost.size() <= briefWords.size() && 2 * gained.size() <= fullWords.size() ? Titles::Similar
                                                                                         : Titles::Unlike;
}

// Comparing the other fields.

enum class Field { Missing, Agrees, Differs };

template <typename Value>
Field compareValues(const Value& a, const Value& b)
{
    return a == Value() || b == Value() ? Field::Missing : a == b ? Field::Agrees : Field::Differs;
}

bool hasName(std::string_view words, std::string_view surname)
{
    return std::ranges::any_of(wordsOfTitle(words), [&](std::string_view word) {
        return word == surname ||
               (std::min(word.size(), surname.size()) > 4 && slipsBetween(word, surname, 1) == 1);
    });
}

Field compareAuthors(const Work& a, const Work& b)
{
    if (a.surname.empty() || b.surname.empty())
        return Field::Missing;
    if (hasName(a.firstAuthor, b.surname) || hasName(b.firstAuthor, a.surname))
        return Field::Agrees;
    // The same people in another order say little either way.
    return hasName(plainWords(a.authors), b.surname) && hasName(plainWords(b.authors), a.surname)
               ? Field::Missing
               : Field::Differs;
}

/// One may be an abbreviation of the other, which has its letters in their order.
Field compareJournals(const Work& a, const Work& b)
{
    if (a.journal.empty() || b.journal.empty())
        return Field::Missing;
    const auto& [brief, full] =
        a.journal.size() < b.journal.size() ? std::tie(a.journal, b.journal) : std::tie(b.journal, a.journal);
    std::size_t found = 0;
    for (const char letter : full)
        found += found < brief.size() && brief[found] == letter ? 1 : 0;
    return found == brief.size() && brief[0] == full[0] ? Field::Agrees : Field::Differs;
}

/// The share of the shorter abstract's pairs of words that the other has too. Databases cut an abstract
/// short, and add headings or a copyright line.
double abstractOverlap(const Work& a, const Work& b)
{
    if (a.abstract == b.abstract)
        return 1;
    const auto pairsOf = [](std::string_view abstract) {
        const std::string text = plainWords(abstract);
        std::vector<std::size_t> pairs;
        std::size_t before = 0;
        for (const std::string_view word : wordsOfTitle(text)) {
            const std::size_t hash = std::hash<std::string_view>()(word);
            pairs.push_back(hash + 31 * std::exchange(before, hash));
        }
        std::ranges::sort(pairs);
        return pairs;
    };
    const std::vector<std::size_t> one = pairsOf(a.abstract);
    const std::vector<std::size_t> other = pairsOf(b.abstract);
    std::vector<std::size_t> both;
    std::ranges::set_intersection(one, other, std::back_inserter(both));
    return double(both.size()) / double(std::max<std::size_t>(1, std::min(one.size(), other.size())));
}

Field compareAbstracts(const Work& a, const Work& b)
{
    if (a.abstract.empty() || b.abstract.empty())
        return Field::Missing;
    // Two papers on one study share whole sentences, but seldom most of them.
    constexpr double agreeing = 0.85;
    constexpr double differing = 0.7;
    const double overlap = abstractOverlap(a, b);
    return overlap >= agreeing ? Field::Agrees : overlap < differing ? Field::Differs : Field::Missing;
}

/// One database may give the number of an article where another gives its pages.
Field comparePages(const Work& a, const Work& b)
{
    const Field pages = compareValues(a.firstPage, b.firstPage);
    const auto isPage = [](std::string_view page) {
        return page != "1" && page[0] != 'e' && page.size() < 6;
    };
    return pages == Field::Differs && isPage(a.firstPage) != isPage(b.firstPage) ? Field::Missing : pages;
}

} // namespace

std::vector<std::string_view> wordsOfTitle(std::string_view title)
{
    std::vector<std::string_view> words;
    while (!title.empty())
        words.push_back(takeUntil(title, ' '));
    return words;
}

Work::Work(const std::function<std::string_view(std::string_view field)>& cell)
    : doi(asciiLower(doiIn(cell("doi"))))
    , pmid(trimmed(cell("pmid")))
    , type(trimmed(cell("type")))
    , authors(trimmed(cell("authors")))
    , abstract(trimmed(cell("abstract")))
    , year(firstNumberIn(yearIn(cell("year"))))
    , volume(firstNumberIn(cell("volume")))
    , issue(firstNumberIn(cell("issue")))
{
    const std::string plain = withoutMarkup(cell("title"));
    std::string_view bare = trimmed(plain);
    isRemark = takeTitleNotes(bare);
    title = plainWords(bare);
    std::ranges::remove_copy(title, std::back_inserter(letters), ' ');
    std::ranges::remove_copy(inOneSpelling(title), std::back_inserter(spelling), ' ');

    // Scopus writes "[No abstract available]" and "[No author name available]".
    const auto saysNone = [](std::string_view text) {
        const std::string start = plainWords(text.substr(0, 20));
        return isMissing(text) || start.starts_with("no abstract") || start.starts_with("no author") ||
               start == "anonymous" || start == "anon";
    };
    if (saysNone(abstract))
        abstract = {};
    if (const std::vector<std::string_view> names = authorsIn(authors);
        !names.empty() && !saysNone(authors)) {
        const std::string_view first = names.front().substr(0, names.front().find(" and "));
        surname = surnameIn(first.substr(0, first.find(',')));
        // In "Anna Reed, Ben Moss" the comma ends the first author, and in "Reed, Anna" it does not.
        firstAuthor = plainWords(first.substr(0, first.find(',', first.find(' '))));
    }

    const std::string source = plainWords(cell("journal").substr(0, cell("journal").find_first_of("(:=")));
    for (const std::string_view word : wordsOfTitle(source))
        journal += word == "the" || word == "and" ? "" : word;
    if (const auto range = pageRangeIn(cell("pages")))
        isLong = firstNumberIn(range->second) - firstNumberIn(range->first) >= 3;
    // Ovid's "Suppl-29" has lost its first page.
    const std::string pages = plainWords(cell("pages").substr(0, cell("pages").find('-')));
    for (const std::string_view word : wordsOfTitle(pages)) {
        if (firstPage.empty() && std::ranges::any_of(word, isFigure))
            firstPage = word;
    }
}

WorkComparison compareWorks(const Work& a, const Work& b, const WordCount& titlesWith)
{
    using enum Field;
    const Field doi = compareValues(a.doi, b.doi);
    const Field pmid = compareValues(a.pmid, b.pmid);
    const Field pages = comparePages(a, b);
    const Field volume = compareValues(a.volume, b.volume);
    const Field year = compareValues(a.year, b.year);
    const Field journal = compareJournals(a, b);
    const Titles titles = compareTitles(a, b, titlesWith);
    if (titles == Titles::OfTwoWorks || (titles == Titles::Unlike && doi != Agrees && pmid != Agrees))
        return {.contradicts = true};
    const Field authors = compareAuthors(a, b);
    const Field abstract = compareAbstracts(a, b);
    const std::array fields{doi, pmid, pages, volume, year, journal, authors, abstract};
    const auto support = int(std::ranges::count(fields, Agrees));

    // A work may appear online in one year, and in print in the next.
    const bool isIdentified = doi == Agrees || pmid == Agrees;
    const bool isPlaced = isIdentified || (pages == Agrees && authors == Agrees);
    const bool yearsFit = year != Differs || (std::abs(a.year - b.year) == 1 &&
                                              (isPlaced || (abstract == Agrees && journal == Agrees)));
    const auto isBook = [](const Work& work) { return work.type == "BOOK" || work.type == "THES"; };
    const bool kindsFit =
        a.isRemark == b.isRemark && (a.type.empty() || b.type.empty() || isBook(a) == isBook(b));
    const bool placesFit = journal != Differs && compareValues(a.issue, b.issue) != Differs && kindsFit;
    const bool isTelling = std::min(a.letters.size(), b.letters.size()) >= tellingLength;
    const bool textsFit =
        (abstract != Differs && authors != Differs) ||
        (isIdentified && isTelling && titles == Titles::Equal && (abstract == Agrees || authors == Agrees));
    const bool numbersFit = (pages != Differs && volume != Differs) || (isIdentified && abstract == Agrees);
    const bool contradicts = doi == Differs || pmid == Differs || !yearsFit || !textsFit || !numbersFit ||
                             (!placesFit && !isPlaced) || titles == Titles::Unlike;

    // The chapters of a book share its DOI, and several may be called "Introduction".
    const bool isBorneOut = (isPlaced && (isTelling || compareValues(a.surname, b.surname) == Agrees ||
                                          pages == Agrees || pmid == Agrees)) ||
                            (abstract == Agrees && (isTelling || authors == Agrees)) ||
                            (isTelling && year == Agrees && (authors == Agrees || pages == Agrees));
    const bool isSameArticle =
        a.isLong && b.isLong && pages == Agrees && volume == Agrees && authors == Agrees;
    const bool isSure = titles == Titles::Equal      ? isBorneOut
                        : titles == Titles::Mistyped ? isBorneOut && (isTelling || support >= 3)
                        : titles == Titles::Close
                            ? authors == Agrees && abstract == Agrees && abstractOverlap(a, b) == 1
                        : titles == Titles::Shortened
                            ? isSameArticle || (abstract == Agrees && (isPlaced || authors == Agrees))
                            : false;
    if (isSure && !contradicts)
        return {Likeness::Same, support + (titles == Titles::Equal ? 1 : 0), false};

    // A translated title has only the other fields to go by.
    const auto objections = std::ranges::count(fields, Differs);
    const bool isDoubtful =
        titles == Titles::Unlike
            ? authors == Agrees && objections == 0 && (abstract == Agrees || pages == Agrees)
        : titles == Titles::Similar
            ? (abstract == Agrees || (authors == Agrees && !contradicts)) && objections < 2
        : isTelling ? abstract == Agrees || objections < 2
                    : authors == Agrees && !contradicts;
    return {isDoubtful ? Likeness::Doubtful : Likeness::Different, support, contradicts};
}

} // namespace plateau
