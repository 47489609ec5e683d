#pragma once

#include "core/io/Source.h"

namespace plateau {

/// A reference's values in the order of the file. Each goes by its tag in RIS, or else by a column's name.
using Record = std::vector<std::pair<std::string, std::string>>;

/// Makes a source's table from records. The referenceFields() come first, and then a column for each other
/// tag. The title and the abstract are the text. The notes of ASReview, Rayyan and Plateau give the label.
class RecordTable
{
public:
    /// @param database is for the records that name none; if it is empty, the file's name is taken.
    explicit RecordTable(Source& source, std::string_view database = {});

    /// @throws Error if the record is past a limit.
    void add(const Record& record, std::size_t line);
    /// Call once, after the last record. @throws Error if there was none.
    void finish(std::string_view formatTitle);

private:
    struct Exported
    {
        std::string label;
        std::string by;
    };

    void addValue(std::string_view tag, std::string value);
    void completeRecord();
    [[nodiscard]] std::string searchedDatabase() const;
    void takeReviewNote(std::string& note);
    void takeExportedNote(std::string& note);
    void nameLabels();
    std::size_t column(std::string_view name);
    /// Adds the column if it is new, which ends earlier references.
    std::string& cell(std::string_view name) { return m_cells[column(name)]; }
    [[nodiscard]] std::string valueOf(std::string_view name) const;

    Source& m_source;
    std::string m_database;
    std::string m_search;
    std::map<std::string, std::size_t, std::less<>> m_positions;
    std::vector<std::string> m_cells;
    std::string m_lastPage;
    std::vector<Exported> m_exported;    ///< By row.
    std::vector<std::size_t> m_textless; ///< Lines.
};

/// Whether the values of a tag are short, and stand in one cell with "; " between them. Others get a line
/// each.
[[nodiscard]] bool isListTag(std::string_view tag);

/// The database that a text such as "Ovid MEDLINE(R) ALL <1946 to 2024>" or "wos_export" names; empty if it
/// is none of the well-known ones.
[[nodiscard]] std::string knownDatabase(const QString& text);
/// The database that a file is named after, or else the tool that wrote it, or else its name without the
/// extension.
[[nodiscard]] std::string databaseOfFile(const QString& path, std::string_view tool = {});

/// Gives a source that has no label the decisions in its notes: RAYYAN-INCLUSION: {"Name"=>"Included"}.
void takeRayyanDecisions(Source& source);

} // namespace plateau
