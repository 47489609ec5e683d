#pragma once

#include <QString>

#include <string_view>

namespace plateau {

/// Holds what a compressed or binary file unpacks to against the limit for its size.
class SizeBudget
{
public:
    explicit SizeBudget(const QString& path);

    /// @throws Error once the bytes are past the limit.
    void spend(std::size_t bytes);

    [[nodiscard]] std::size_t left() const { return m_limit - m_spent; }
    [[nodiscard]] const QString& path() const { return m_path; }

private:
    QString m_path;
    std::size_t m_limit;
    std::size_t m_spent = 0;
};

/// @throws Error, which says that the file is damaged, and why.
[[noreturn]] void refuseDamaged(const QString& path, std::string_view cause);

} // namespace plateau
