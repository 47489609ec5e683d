#include "core/io/Output.h"

#include "core/io/Formats.h"

namespace plateau {

std::vector<std::string> writeOutput(const QString& path, const Output& output, const WriteOptions& options,
                                     const Progress& progress)
{
    return outputFormat(path, options.format).write(path, output, options, progress);
}

} // namespace plateau
