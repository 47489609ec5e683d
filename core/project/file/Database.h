#pragma once

#include "core/base/Error.h"

#include <QString>

#include <chrono>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace plateau {

class Database;

/// The file holds what it should not.
class DamageError : public Error
{
public:
    using Error::Error;
};

/// Bytes to be bound as a BLOB rather than as text.
struct Blob
{
    std::string_view bytes;

    template <typename T>
    [[nodiscard]] static Blob of(const std::vector<T>& values)
    {
        return {{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
    }
};

/// The inverse of Blob::of().
template <typename T>
[[nodiscard]] std::vector<T> unpackBlob(std::string_view bytes)
{
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!values.empty())
        std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
    return values;
}

/// A prepared statement. Outside a transaction it holds a read lock from its first row until it is
/// finished, reset or destroyed.
class Statement
{
public:
    Statement(const Database& database, std::string_view sql);

    /// Starts again with these parameters. Text and blobs are not copied: they must outlive the last next().
    template <typename... Values>
    Statement& bind(const Values&... values)
    {
        reset();
        [[maybe_unused]] int index = 0;
        (bindOne(++index, values), ...);
        return *this;
    }

    /// Runs a statement that gives no rows.
    template <typename... Values>
    void run(const Values&... values)
    {
        bind(values...).next();
    }

    /// Runs with the values of the row that `source` is on, from its second column on.
    void runWithRowOf(const Statement& source);
    [[nodiscard]] int columnCount() const;

    /// Moves to the next row. @return false after the last.
    bool next();
    void reset();

    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    /// Text or a blob, valid until the statement moves on.
    [[nodiscard]] std::string_view bytes(int column) const;

private:
    template <typename T>
    void bindOne(int index, const T& value)
    {
        if constexpr (std::is_integral_v<T>)
            bindInteger(index, std::int64_t(value));
        else if constexpr (std::is_floating_point_v<T>)
            bindReal(index, value);
        else if constexpr (std::is_same_v<T, Blob>)
            bindBlob(index, value.bytes);
        else
            bindText(index, value);
    }

    void bindInteger(int index, std::int64_t value);
    void bindReal(int index, double value);
    void bindBlob(int index, std::string_view bytes);
    void bindText(int index, std::string_view text);

    const Database& m_database;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_handle;
    std::size_t m_rows = 0; ///< Given since the last reset.
};

/// One connection to a SQLite file, for one thread. Every failure is an Error that names the project and a
/// remedy.
class Database
{
public:
    enum class Mode {
        Read,
        Write,  ///< A commit is on the disk when it returns.
        Create, ///< A draft with no journal: throw it away after any failure.
        Watch   ///< Reads with no lock. A statement that a commit overtakes carries on in the newer file.
    };

    /// How long this process waits for another that is writing. An annotator should hear of that soon, but a
    /// command had better wait than fail. Set it before any project is opened.
    static inline std::chrono::milliseconds patience = std::chrono::seconds(2);

    /// @param shownPath the name in messages, if it is not `path`.
    Database(const QString& path, Mode mode, const QString& shownPath = {});

    [[nodiscard]] const QString& path() const { return m_path; }

    /// Runs any number of statements that have no parameters.
    void execute(const char* sql);
    /// The first value of the first row; 0 if there is none.
    [[nodiscard]] std::int64_t integer(std::string_view sql) const;

    /// Commits all that `work` writes, or, if anything throws, none of it.
    void transaction(const std::function<void()>& work);

    /// Makes this database, which is empty, a copy of `source`, even if that one's file has been deleted.
    void copyFrom(const Database& source);

    /// SQLite's quick_check, which reads the whole file. Nothing if it was stopped, or overtaken by a commit.
    [[nodiscard]] std::optional<bool> passesCheck(const std::stop_token& stop = {}) const;

    /// Whether the file has been deleted, renamed or replaced since it was opened.
    [[nodiscard]] bool hasMoved() const;

    /// @throws Error saying that the project is damaged, and how.
    [[noreturn]] void damaged(std::string_view detail) const;

private:
    friend class Statement;

    void check(int code) const;
    [[nodiscard]] bool wasOvertaken(int code) const;

    QString m_path;
    Mode m_mode;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
};

} // namespace plateau
