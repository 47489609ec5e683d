#include "core/stream/OnlineModel.h"
#include "core/stream/StreamFeatures.h"
#include "tests/stream/Streams.h"
#include "tests/support/Suite.h"

#include <Eigen/Core>

namespace plateau::test {
namespace {

/// The learners as they are written on paper: dense, and with nothing put off.
struct Textbook
{
    Textbook(QString learner, int d)
        : name(std::move(learner))
        , w(Eigen::VectorXd::Zero(d))
        , mean(w)
        , matrix(Eigen::MatrixXd::Identity(d, d))
        , s(name == "idt" ? 1 : 1 / std::sqrt(d))
    {
    }

    /// @return whether it asks, unless that is a matter of chance.
    std::optional<bool> observe(const Eigen::VectorXd& x)
    {
        mean += (x - mean) / ++t;
        z = x - mean;
        radius = std::max(radius, z.norm());
        z /= radius > 0 ? radius : 1;
        z[z.size() - 1] += intercept;
        p = w.dot(z);
        u = matrix * z;
        v = z.dot(u);
        if (name == "idt")
            return std::abs(p) < s;
        if (name.startsWith("dkm"))
            return std::abs(p) <= s;
        if (name == "bbq")
            return v / (1 + v) > std::pow(t, -0.5);
        if (name == "dgs")
            return p * p <= 0.01 * v * (1 + 4 * spent + 36 * std::log(t / 0.1));
        return std::nullopt;
    }

    void learn(double y)
    {
        ++labels;
        mistakes += y * p <= 0 ? 1 : 0;
        if (name == "idt" || name == "random") {
            const double step = 1 / std::sqrt(name == "idt" ? t : labels);
            if (y * p < step)
                w = (w + y * step * z).normalized();
        } else if (name == "bbq" || name == "dgs") {
            if (name == "dgs" && std::abs(p) > 1) {
                w -= std::copysign(std::abs(p) - 1, p) * u / v;
                p = std::copysign(1, p);
            }
            w += (y - p) * u / (1 + v);
            matrix -= u.lazyProduct(u.transpose()) / (1 + v);
            spent += v / (1 + v);
        } else if (name == "probit" && v > 0) {
            const ScoreBelief next = probitPosterior({p, v}, y);
            w += u * (next.mean - p) / v;
            matrix -= u.lazyProduct(u.transpose()) * (v - next.variance) / (v * v);
        } else if (y * p <= 0 && name.endsWith("reflect")) {
            w += w.isZero() ? Eigen::VectorXd(y * z.normalized()) : Eigen::VectorXd(-2 * p * z / z.dot(z));
        } else if (y * p <= 0) {
            w += y * z;
        }
        streak = y * p > 0 ? streak + 1 : 0;
        if (name.startsWith("dkm") && streak > 0 && streak % 8 == 0)
            s /= 2;
    }

    void endItem()
    {
        if (name == "idt")
            s = std::min(s, (2 * mistakes / t + 1 / std::sqrt(t)) / std::sqrt(w.size()));
    }

    QString name;
    Eigen::VectorXd w, mean, z, u;
    Eigen::MatrixXd matrix;
    double s;
    double t = 0, labels = 0, mistakes = 0, radius = 0, p = 0, v = 0, spent = 0;
    double intercept = 0;
    int streak = 0;
};

} // namespace

class StreamTextbookTest : public QObject
{
    Q_OBJECT

private slots:
    void lazyAgreesWithDense_data()
    {
        QTest::addColumn<QString>("name");
        for (const Method& method : streamLearnerCatalog())
            QTest::newRow(std::string(method.name).c_str())
                << QString::fromStdString(std::string(method.name));
    }

    void lazyAgreesWithDense()
    {
        QFETCH(QString, name);
        StreamLearner learner(streamColumns(), {.learner = name.toStdString()}, true);
        Textbook book(name, 4);
        Random random(1);
        std::optional<ClassId> first;
        bool hasBoth = false;
        for (int at = 0; at < 3000; ++at) {
            const StreamItem item = streamItem(random, 2, 2);
            const Observation seen = learner.observe(item.cells());
            const auto asks = book.observe(Eigen::Map<const Eigen::VectorXd>(item.x.data(), 4));
            PLATEAU_NEAR(seen.margin, std::abs(book.p), 1e-8);
            if (hasBoth) {
                QCOMPARE(seen.ask, asks.value_or(seen.ask));
                QCOMPARE(seen.prediction == first, book.p >= 0);
            }
            if (seen.ask) {
                first = first.value_or(item.label);
                hasBoth = hasBoth || item.label != first;
                learner.learn(item.label);
                book.learn(item.label == first ? 1 : -1);
            }
            book.endItem();
        }
        QVERIFY(book.labels > 10);
    }

    void sparseAgreesWithDense()
    {
        StreamLearner learner(streamColumns(1, Role::Vector), {});
        Textbook book("idt", 41);
        book.intercept = 0.1;
        Random random(2);
        for (int at = 0; at < 2000; ++at) {
            const int label = at % 2;
            const auto own = Eigen::Index(label * 5 + random.below(10));
            const auto other = Eigen::Index(random.below(40));
            Eigen::VectorXd x = Eigen::VectorXd::Zero(41);
            x[own] += 1;
            x[other] += 0.5;
            const std::string cell = fmt::format("{}:1 {}:0.5", own, other);
            const Observation seen = learner.observe(std::vector<std::string_view>{cell});
            book.observe(x);
            PLATEAU_NEAR(seen.margin, std::abs(book.p), 1e-8);
            if (seen.ask) {
                learner.learn(label);
                book.learn(label == 0 ? 1 : -1);
            }
        }
    }

    void probitMatchesTheIntegral()
    {
        const ScoreBelief next = probitPosterior({0.3, 2}, -1);
        PLATEAU_NEAR(next.mean, -0.752303, 1e-6);
        PLATEAU_NEAR(next.variance, 1.103119, 1e-6);
        QVERIFY(probitPosterior({500, 2}, -1).variance > 0);
    }

    void numbersUseOnlyThePast()
    {
        StreamFeatures features(streamColumns(1), 16, false);
        std::vector<StreamEntry> x;
        const auto encoded = [&](std::string_view cell) {
            features.encode({&cell, 1}, true, x);
            return x.at(0).value;
        };
        QCOMPARE(encoded("10"), 0.0);
        QCOMPARE(encoded("20"), 1.0);
        QCOMPARE(encoded("NA"), 0.0);
        QCOMPARE(encoded("soon"), 0.0);
        PLATEAU_NEAR(encoded(" 30"), std::sqrt(1.5), 1e-12);
        QCOMPARE(features.unreadCells(), 1U);
    }
};

const Suite<StreamTextbookTest> streamTextbookTest;

} // namespace plateau::test

#include "StreamTextbookTest.moc"
