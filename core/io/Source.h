#pragma once

#include "core/base/Error.h"
#include "core/base/Ids.h"
#include "core/base/Progress.h"
#include "core/data/Table.h"

#include <QString>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace plateau {

class Unpacked;

/// What the user has said about a file. Whatever is left unset is guessed.
struct ReadOptions
{
    std::string format; ///< A name in the format table.
    std::string encoding;
    std::string sheet; ///< Of a workbook, or a list in JSON: by name, or else by position from 1.
    std::optional<char> delimiter;
    std::optional<int> indexBase; ///< 0 or 1: the index of a LIBSVM file's first feature.
    bool quotes = true;           ///< False: a quotation mark is an ordinary character.
    bool folderLabels = true;     ///< Whether the subfolders of a folder name its items' classes.
    std::optional<bool> header;   ///< Whether the first row names the columns.
    /// Columns by name, or else by position from 1. An empty `labelColumn` means "there is none".
    std::optional<std::string> labelColumn;
    std::vector<std::string> textColumns;
    std::vector<std::string> ignoredColumns;
    std::map<std::size_t, Role> roles;  ///< By position from 0; wins over the names above.
    std::vector<std::string> unlabeled; ///< Label cells that mean "no label yet", as an empty one does.
    bool labelSets = false;             ///< An item may have several classes; see givenSets().
    char labelSeparator = 0;            ///< Between them; 0 to guess.
    /// The classes that the user declared. None of them means "no label yet", and a column that holds other
    /// values is not guessed to be the label.
    std::vector<std::string> classes;
    bool joinsProject =
        false; ///< `classes` are a project's, to which a column called "label" may add others.
    /// Roles for columns by name, or else by position from 1. Reading adds them to `roles`.
    std::vector<std::pair<std::string, Role>> namedRoles = {};
};

struct Warning
{
    std::size_t line = 0; ///< From 1; 0 if it is about the whole file.
    std::string message;  ///< What was found, what was done about it, and the remedy.
    Remedy remedy{};
};

/// What one annotator said of an item.
struct GivenAnswer
{
    std::string annotator;
    std::string label; ///< As a label cell would hold it.
};

/// A file as read: its cells, a role for each column, and how it was understood.
struct Source
{
    QString path;
    std::string format;   ///< A name in the format table.
    std::string encoding; ///< Empty where the format has none.
    std::optional<char> delimiter;
    std::optional<int> indexBase; ///< Of a LIBSVM file.
    bool header = true;
    std::vector<std::string> sheets; ///< Of a workbook, or the lists in a JSON file that has several.
    std::string sheet;               ///< The one that was read.
    Table table; ///< At most one column has Role::Label. Image cells are paths relative to imageFolderOf().
    std::vector<Warning> warnings;
    /// Roles that the file itself states, by position from 0. They win over guesses, but not over the user.
    std::map<std::size_t, Role> declaredRoles;
    bool hasClassFolders = false; ///< It is a folder whose subfolders could be labels.
    QString imageSubfolder;       ///< Where a table's pictures are, if their paths do not start beside it.
    std::string doubtfulLabel;    ///< A label such as "NA", which may be a class or may mean "no label yet".
    bool hasLabelSets = false;    ///< It was read with ReadOptions::labelSets.
    bool offersLabelSets = false; ///< It was not, but looks as if it should be.
    bool doubtfulIsUnlabeled = false; ///< `doubtfulLabel` was taken to mean "no label yet".
    std::string telltale = {};        ///< The last column that was ignored because it gives the label away.
    /// By row, where a labeling tool's export says who answered. If they differ, the label cell is empty.
    std::map<std::size_t, std::vector<GivenAnswer>> answers = {};
    std::shared_ptr<Unpacked> unpacked = {}; ///< The files inside it, if it is an archive or holds pictures.
};

/// The folder that a source's image cells are relative to, as a canonical path.
[[nodiscard]] QString imageFolderOf(const Source& source);

/// Call before a project takes the source's items: pictures that were unpacked are copied to stay beside it.
/// @throws Error.
void keepPicturesBeside(const Source& source, const QString& project);

/// Reads a data file of any known format, and gives its columns their roles.
/// @throws Error if it cannot be read or has no items; Cancelled.
[[nodiscard]] Source readSource(const QString& path, const ReadOptions& options = {},
                                const Progress& progress = {});

/// `options`, with its named roles given by position. @throws Error if it names a column that is not there.
[[nodiscard]] ReadOptions withRolesPlaced(const Source& source, ReadOptions options);

/// Guesses every column's role again and applies the user's choices, without rereading the file.
/// @throws Error if `options` names a column that is not there.
void assignRoles(Source& source, const ReadOptions& options);

} // namespace plateau
