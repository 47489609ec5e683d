#include "core/io/files/SizeBudget.h"

#include "core/io/Limits.h"
#include "core/io/files/FileBytes.h"

#include <QFileInfo>

namespace plateau {

SizeBudget::SizeBudget(const QString& path)
    : m_path(path)
    , m_limit(limits::inflated(std::size_t(QFileInfo(path).size())))
{
}

void SizeBudget::spend(std::size_t bytes)
{
    if (bytes > left())
        throw Error("{} unpacks to more than {} MiB, the limit for its size. Unpack it, or save it as CSV.",
                    shownName(m_path), m_limit / limits::mebibyte);
    m_spent += bytes;
}

void refuseDamaged(const QString& path, std::string_view cause)
{
    // A library's message may be a whole sentence, in any encoding.
    cause.remove_suffix(cause.ends_with('.') ? 1 : 0);
    throw Error("{} is damaged: {}. Copy it again, or save it again in the program that made it.",
                shownName(path), QString::fromUtf8(cause).simplified().toStdString());
}

} // namespace plateau
