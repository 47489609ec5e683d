#include "core/wording/Readout.h"
#include "core/criteria/SmallGain.h"
#include "core/loop/SettingTable.h"
#include "core/project/file/StoredFields.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class ReadoutTest : public QObject
{
    Q_OBJECT

private slots:
    void theWordsNameTheThresholdThatTheRuleUses()
    {
        const std::vector<RoundSummary> history(
            2, {.fitted = true, .checkpoint = true, .gain = 50, .error = 200});
        QCOMPARE(SmallGain({}).evaluate(history).threshold, 6.0);
        const Status status{.task = Task::Regress, .rules = {{"auto"}}};
        QVERIFY(readoutOf(status, defaultSettings(Task::Regress))
                    .rules.at(0)
                    .description.endsWith("RMSE by less than 3%."));
    }

    void anErrorIsNeverShownAsAnAccuracy()
    {
        const Readout readout =
            readoutOf({.task = Task::Regress, .accuracySample = 30, .rmse = {{40, {2.5, 2, 3}}}});
        QCOMPARE(readout.scoreChart.title, "Error (RMSE) 2.5");
        QCOMPARE(readout.scoreChart.subtitle, "(2–3) on 30 random items");
        QCOMPARE(readout.score.text(), "2.5 (95% interval 2 to 3)");
        QVERIFY(readout.aim.key == "rmse");
    }

    void everySettingHasItsOwnMemberAndIsStored()
    {
        for (const Setting& setting : settingTable()) {
            Settings changed;
            SettingValue value = setting.access.get(changed);
            std::visit(
                []<typename T>(T& held) {
                    if constexpr (std::is_constructible_v<T, int> && !requires { held.size(); })
                        held = T(2);
                    else
                        held = {"other"};
                },
                value);
            setting.access.set(changed, value);
            QVERIFY2(changed != Settings() && loadSettings(storeSettings(changed)) == changed,
                     setting.key.data());
            for (const Setting& other : settingTable())
                QCOMPARE(other.access.get(changed) == other.access.get({}), &other != &setting);
        }
    }
};

const Suite<ReadoutTest> readoutTest;

} // namespace plateau::test

#include "ReadoutTest.moc"
