#pragma once

#include "core/project/review/Flow.h"

#include <QJsonObject>
#include <QStringList>

namespace plateau {

/// The boxes of the PRISMA 2020 flow diagram for a new review of databases and registers (Page et al., 2021).
/// The template is for a finished review. Until then, further lines account for what is still open.
struct FlowDiagram
{
    struct Line
    {
        QString text;
        int depth = 0; ///< A deeper line is a part of the one above it.
    };

    struct Row
    {
        QString phase;
        std::vector<Line> reached;
        std::vector<Line> left = {}; ///< The records that do not reach the next row.
    };

    QString title;
    std::vector<Row> rows;
    QString note;
};

[[nodiscard]] FlowDiagram flowDiagram(const Flow& flow);
/// For a terminal or a screen reader.
[[nodiscard]] QStringList flowLines(const FlowDiagram& diagram);
/// A row for each search. The first row and the first column are headings.
[[nodiscard]] QList<QStringList> searchesTable(const Flow& flow, bool isForFile = false);
[[nodiscard]] QJsonObject flowJson(const Flow& flow);

} // namespace plateau
