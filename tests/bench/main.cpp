#include "tests/bench/Bench.h"

#include <cstdio>
#include <functional>
#include <map>

int main(int argc, char** argv)
{
    using namespace plateau::bench;
    try {
        const std::map<std::string, std::function<void(const QString&, std::size_t)>> commands{
            {"numbers", makeNumbers},
            {"classes", makeClasses},
            {"texts", makeTexts},
            {"fits", timeFits},
            {"rounds", timeRounds},
            {"share", [](const QString& pool, std::size_t) { shareProject(pool); }},
            {"features", timeFeatures},
            {"auto", [](const QString& pool, std::size_t runs) { playToStops(pool, runs, "auto"); }},
            {"ms", [](const QString& pool, std::size_t runs) { playToStops(pool, runs, "ms"); }},
            {"forecast", playNumbers},
            {"rest", playForRest},
            {"window", [](const QString& pool, std::size_t keys) { timeWindow(pool, keys); }},
            {"freezes", [](const QString& pool, std::size_t) { timeFreezes(pool); }},
            {"encoding", [](const QString& pool, std::size_t keys) { timeWindow(pool, keys, "minilm"); }}};
        if (argc < 3 || !commands.contains(argv[1])) {
            std::fputs(
                "Usage: plateau-bench "
                "numbers|classes|texts|rounds|fits|share|features|window|freezes|encoding POOL [COUNT]\n"
                "       plateau-bench auto|ms|forecast|rest POOL RUNS\n"
                "For the whole benchmark, use tests/bench/run.\n",
                stderr);
            return 2;
        }
        commands.at(argv[1])(QString::fromLocal8Bit(argv[2]), argc > 3 ? std::stoul(argv[3]) : 0);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "plateau-bench: %s\n", error.what());
        return 1;
    }
}
