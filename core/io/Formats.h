#pragma once

#include "core/io/Output.h"
#include "core/io/Source.h"

#include <QString>
#include <QStringList>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// What detection knows about a file.
struct Probe
{
    QString path;
    bool isFolder = false;
    std::string extension; ///< Its dataExtension().
    std::string start;     ///< The first 64 KiB, inflated, without a byte order mark; UTF-16 and 32 as UTF-8.
};

/// How well content fits a format. Certain beats the extension, which beats Possible; No rules it out.
enum class Match { No, Possible, Likely, Certain };

/// One row of the table that drives detection, file dialogs and help.
struct Format
{
    std::string_view name;                    ///< As the options give it: "csv".
    std::string_view title;                   ///< "Comma-separated values".
    std::vector<std::string_view> extensions; ///< Lower case, without the dot; the first is the usual one.

    /// Null if the format is known by its extension alone. Must not throw.
    Match (*sniff)(const Probe& probe) = nullptr;

    /// Gets a Source with `path` and `format` set, and fills in the rest. Roles are assigned afterwards;
    /// the reader puts those it knows into `declaredRoles`. Null if the format cannot be read.
    void (*read)(Source& source, const ReadOptions& options, const Progress& progress) = nullptr;

    /// Writes through an AtomicFile, and returns warnings. Null if the format cannot be written.
    std::vector<std::string> (*write)(const QString& path, const Output& output, const WriteOptions& options,
                                      const Progress& progress) = nullptr;

    bool holdsSets = true; ///< Whether it can be written with several classes an item.
};

enum class Access { Read, Write };

/// Every format. Between equally good matches, the earlier row wins.
[[nodiscard]] std::span<const Format> formats();

/// @throws Error, which lists the choices, if no format of that name allows `access`.
[[nodiscard]] const Format& formatNamed(std::string_view name, Access access);

/// The format of an existing file or folder, by its content and its extension.
/// @throws Error if it cannot be opened, or is of no known format.
[[nodiscard]] const Format& detectFormat(const QString& path);

/// What one format's reader makes of a file, before roles are assigned and the items are checked.
/// @throws Error, Cancelled.
[[nodiscard]] Source readCells(const QString& path, const Format& format, const ReadOptions& options,
                               const Progress& progress);

/// Lower case, without the dot; "csv" for "a.CSV.gz".
[[nodiscard]] std::string dataExtension(const QString& path);

/// The format that writeOutput() uses for `path`: the one called `name`, or else the extension's.
/// @throws Error.
[[nodiscard]] const Format& outputFormat(const QString& path, std::string_view name = {});

/// "Comma-separated values (*.csv)".
[[nodiscard]] QString fileFilter(const Format& format, Access access);

/// Name filters for a file dialog, in the table's order. For reading, one for all data files comes first
/// and one for any file last.
[[nodiscard]] QStringList fileFilters(Access access);

/// "csv, tsv", for help texts and messages.
[[nodiscard]] std::string formatNames(Access access);

} // namespace plateau
