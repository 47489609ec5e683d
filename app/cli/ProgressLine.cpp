#include "app/cli/ProgressLine.h"

#include "core/io/system/System.h"

#include <QtGlobal>

#include <csignal>
#include <cstdio>

namespace plateau::cli {
namespace {

std::stop_source interruption;

void interrupt(int number)
{
    std::signal(number, SIG_DFL);
    // Nothing registers a callback on this source, so the request is only an atomic write.
    interruption.request_stop();
}

} // namespace

ProgressLine::ProgressLine()
    : m_formerHandler(std::signal(SIGINT, interrupt))
{
    // A shell starts background jobs with Ctrl+C ignored, and they must stay so.
    if (m_formerHandler == SIG_IGN)
        std::signal(SIGINT, SIG_IGN);
    m_progress.stop = interruption.get_token();
    if (isTerminal(stderr) && qgetenv("TERM") != "dumb")
        m_progress.report = [this](std::string_view stage, double fraction) { show(stage, fraction); };
}

ProgressLine::~ProgressLine()
{
    std::signal(SIGINT, m_formerHandler);
    if (m_shown)
        std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::show(std::string_view stage, double fraction)
{
    const std::lock_guard lock(m_mutex);
    const auto now = std::chrono::steady_clock::now();
    if (now - m_updated < std::chrono::milliseconds(150))
        return;
    m_updated = now;
    m_shown = true;
    std::fputs(fmt::format("\r{} {:.0f}%\x1b[K", stage, 100 * fraction).c_str(), stderr);
}

} // namespace plateau::cli
