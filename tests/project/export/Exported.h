#pragma once

#include "core/project/export/Export.h"
#include "tests/project/Clouds.h"

namespace plateau::test {

/// Exports the project as CSV, and reads that file back.
inline Source exported(const Project& project, const Scratch& scratch, const ExportOptions& options)
{
    Learner learner;
    exportProject(project.snapshot(), learner, scratch.path("out.csv"), options);
    return readSource(scratch.path("out.csv"), {.header = true});
}

} // namespace plateau::test
