// Prints how many items of a project are labeled.

#include <plateau/storage.h>

#include <QCoreApplication>

#include <cstdio>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        const plateau::Project project(QCoreApplication::arguments().value(1));
        std::printf("%zu\n", project.status().counts.labeled);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
