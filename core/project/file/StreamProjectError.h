#pragma once

#include "core/base/Error.h"

#include <QString>

namespace plateau {

/// What Project throws for a file that StreamProject opens.
class StreamProjectError : public Error
{
public:
    explicit StreamProjectError(const QString& path)
        : Error("{} is a stream project. Label it in the window; on the command line, only status and export "
                "work on it.",
                path.toStdString())
    {
    }
};

} // namespace plateau
