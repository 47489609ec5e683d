#include "core/project/review/Search.h"

#include "core/project/intake/Addition.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class SearchTest : public QObject
{
    Q_OBJECT

    static OpenProject texts()
    {
        return OpenProject("text,place,label\n"
                           "A café in New York,north,secret\n"
                           "York is not new,south,\n"
                           "这家酒店的房间很干净,north,\n"
                           "東京タワーへ行った,south,\n"
                           "서울에서 만나요,north,\n"
                           "Große ΑΘΉΝΑ Москва,south,\n"
                           "ภาษาไทยง่าย,north,\n"
                           "كَتَبَ हिन्दी 👍,south,\n"
                           "don't e-mail NEAR me OR call,north,\n",
                           {.settings = {.checks = 0}}, {.textColumns = {"text"}});
    }

    static ItemIds found(const OpenProject& project, std::string_view query)
    {
        ItemIds items = searchItems(project->snapshot(), query);
        std::ranges::sort(items);
        return items;
    }

private slots:
    void findsWordsInAnyScript()
    {
        const OpenProject project = texts();
        const std::vector<std::pair<const char*, ItemIds>> cases{
            {"york NEW", {0, 1}},  {"\"new york\"", {0}},
            {"“new york”", {0}},   {"\"new yo", {0}},
            {"CAFE", {0}},         {"yor", {0, 1}},
            {"yor new", {}},       {"\"yor\"", {}},
            {"york south", {1}},   {"\"york north\"", {}},
            {"secret", {}},        {"酒店", {2}},
            {"净", {2}},           {"店酒", {}},
            {"干净　酒店", {2}},   {"ﾀﾜｰ", {3}},
            {"서울", {4}},         {"grosse αθηνα МОСК", {5}},
            {"ไทย", {6}},          {"كتب", {7}},
            {"हिन्दी", {7}},        {"👍", {7}},
            {"don’t e-mail", {8}}, {"NEAR OR", {8}},
            {"york OR call", {}},  {"words:york", {}},
            {"(york*", {0, 1}},    {"", {}},
            {"\" * ^", {}}};
        for (const auto& [query, expected] : cases)
            QVERIFY2(found(project, query) == expected, query);
    }

    void findsNoLabelThatWasHidden()
    {
        const OpenProject project("text,original_label,label_text\nit broke,secret,covert\nit works,b,c\n");
        QCOMPARE(found(project, "broke"), ItemIds{0});
        QCOMPARE(found(project, "secret"), ItemIds());
        QCOMPARE(found(project, "covert"), ItemIds());
    }

    void ranksTheDenserHitFirst() { QCOMPARE(searchItems(texts()->snapshot(), "york"), (ItemIds{1, 0})); }

    void followsNotesAndAddedData()
    {
        const OpenProject project = texts();
        QVERIFY(!QFile::exists(searchIndexPath(project->path())));
        QCOMPARE(found(project, "ask"), ItemIds());
        project->setNote(1, "Ask about this");
        QCOMPARE(found(project, "york ask"), ItemIds{1});
        QCOMPARE(found(project, "york"), (ItemIds{0, 1}));
        project->addData(prepareAddition(project->snapshot(), project.read("text,place\nold york,west\n")));
        QCOMPARE(found(project, "york"), (ItemIds{0, 1, 9}));
        project->undo();
        QCOMPARE(found(project, "york"), (ItemIds{0, 1}));
    }

    void rebuildsAnIndexThatIsDamagedOrCutShort()
    {
        const OpenProject project = texts();
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = searchItems(project->snapshot(), "york",
                                                                      WordMatch::All, {stop.get_token()}));
        QCOMPARE(QDir(project.path("")).entryList({"*.search", "*.part"}), QStringList());
        project.write("not an index", "p.plateau.search");
        QCOMPARE(found(project, "york"), (ItemIds{0, 1}));
    }

    void findsSimilarItems()
    {
        Learner learner;
        const OpenProject numbers("x\n5.5\n1.5\n6.5\n5.5\n3.5\n6.5\n9.9\n");
        QCOMPARE(similarItems(numbers->snapshot(), learner, 3, 3), (ItemIds{2, 4, 1}));

        Learner wordLearner;
        const OpenProject words("text\nred apple pie\nblue sky above\nred brick wall\nwarm apple pie\n", {},
                                {.textColumns = {"text"}});
        QCOMPARE(similarItems(words->snapshot(), wordLearner, 0), (ItemIds{3, 2}));
    }
};

const Suite<SearchTest> searchTest;

#include "SearchTest.moc"
