#pragma once

#include "core/base/Progress.h"

#include <chrono>
#include <mutex>

namespace plateau::cli {

/// For as long as it lives, shows how far long work is, if standard error is a terminal, and turns Ctrl+C
/// into a request to stop, so that no half-written file stays behind. A second Ctrl+C ends the program at
/// once.
///
/// Pass a temporary, `work(ProgressLine().progress())`, and the line is gone before anything else is printed.
class ProgressLine
{
public:
    ProgressLine();
    ~ProgressLine();

    [[nodiscard]] const Progress& progress() const { return m_progress; }

private:
    void show(std::string_view stage, double fraction);

    Progress m_progress;
    void (*m_formerHandler)(int) = nullptr;
    std::mutex m_mutex;
    std::chrono::steady_clock::time_point m_updated = std::chrono::steady_clock::now();
    bool m_shown = false;
};

} // namespace plateau::cli
