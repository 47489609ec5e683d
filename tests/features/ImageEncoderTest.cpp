#include "core/base/Random.h"
#include "core/features/FeatureMap.h"
#include "core/features/Histograms.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class ImageEncoderTest : public QObject
{
    Q_OBJECT

    /// Grey stripes with a random phase: across for an even number, down for an odd one. "gone" is
    /// unreadable.
    static Picture stripes(std::string_view cell)
    {
        Picture picture;
        if (cell == "gone")
            return picture;
        const int number = std::stoi(std::string(cell));
        Random random(number);
        const auto phase = int(random.below(8));
        for (int at = 0; at < Picture::side * Picture::side; ++at) {
            const int along = number % 2 == 0 ? at / Picture::side : at % Picture::side;
            picture.rgb.insert(picture.rgb.end(), 3,
                               std::uint8_t((along + phase) / 4 % 2 * 200 + random.below(40)));
        }
        return picture;
    }

    static Table tableOf(const std::vector<std::string>& cells)
    {
        Table table;
        table.columns = {{"file", Role::Image}};
        for (const std::string& cell : cells)
            table.appendPacked(cell);
        return table;
    }

private slots:
    void histogramsOfAHalfRedPicture()
    {
        Picture picture;
        for (int at = 0; at < Picture::side * Picture::side; ++at)
            picture.rgb.insert(picture.rgb.end(), {std::uint8_t(at % Picture::side < 32 ? 0 : 255), 0, 0});
        const Eigen::RowVectorXf colours = colourHistograms(picture);
        PLATEAU_NEAR(colours[7], std::sqrt(0.5), 1e-5);
        PLATEAU_NEAR(colours[36 + 30 + 1], std::sqrt(0.5), 1e-5);
        // The second cell holds 16 pixels of the upright edge, each with a step of 85.
        const Eigen::RowVectorXf gradients = gradientHistograms(picture);
        PLATEAU_NEAR(gradients[9], std::sqrt(1360.0 / 1760), 1e-5);
        QCOMPARE((gradients.array() > 0).count(), 8);
    }

    void texturesAreToldApartWhereverTheyLie()
    {
        const Table table = tableOf({"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"});
        const Dataset data = FeatureMap(table, stripes).apply(tableOf({"20", "22", "21", "gone"}), stripes);
        const DenseRows likeness = data.dots(data);
        PLATEAU_NEAR(likeness(0, 0), 1, 1e-4);
        QVERIFY(likeness(0, 1) > 0.5);
        QVERIFY(likeness(0, 2) < 0);
        QCOMPARE(data.norms()[3], 0.0F);
    }

    void thePaperScalesComponentsToTheUnitRange()
    {
        const Table table = tableOf({"0", "1", "2", "3", "4", "5"});
        const DenseRows rows = FeatureMap(table, stripes, {}, Scaling::Unit).apply(table, stripes).dense();
        PLATEAU_NEAR(rows.col(0).minCoeff(), 0, 1e-3);
        PLATEAU_NEAR(rows.col(0).maxCoeff(), 1, 1e-3);
    }

    void unreadablePicturesAreAnError()
    {
        PLATEAU_FAILS_WITH(FeatureMap(tableOf({"gone"}), stripes), "relink");
    }
};

const Suite<ImageEncoderTest> imageEncoderTest;

} // namespace plateau::test

#include "ImageEncoderTest.moc"
