#include "core/features/NumberEncoder.h"

#include "core/base/Parallel.h"
#include "core/data/Cells.h"
#include "core/data/ShortDecimal.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace plateau {
namespace {

using Term = NumberEncoder::Term;

constexpr std::array<std::string_view, 3> termFunctions{"value", "logarithm", "missing"};

struct Moments
{
    double mean = 0;
    double deviation = 0;
    double skewness = 0;
};

Moments momentsOf(const std::vector<double>& values)
{
    const auto count = double(values.size());
    Moments moments;
    for (const double value : values)
        moments.mean += value / count;
    for (const double value : values)
        moments.deviation += (value - moments.mean) * (value - moments.mean) / count;
    moments.deviation = std::sqrt(moments.deviation);
    for (const double value : values) {
        const double score = (value - moments.mean) / moments.deviation;
        moments.skewness += score * score * score / count;
    }
    return moments;
}

/// NaN if it is none. This is the inner loop of an import, so the usual case is inlined.
double numberIn(std::string_view cell, bool decimalComma)
{
    const double number = shortDecimal(cell, decimalComma);
    return std::isnan(number) ? parseMeasure(cell, decimalComma).value_or(NAN) : number;
}

double logarithm(double value, double unit)
{
    return std::log1p(std::max(value, 0.0) / unit);
}

Term standardised(Term term, const Moments& moments)
{
    term.centre = term.fallback = moments.mean;
    term.spread = moments.deviation;
    return term;
}

/// A few cells far beyond all others, such as 999999 for "unknown", would squeeze the rest into one value.
void pullInExtremes(std::vector<double>& values)
{
    constexpr double farOut = 50;
    const std::size_t few = std::min(values.size() / 20, std::max<std::size_t>(3, values.size() / 100));
    std::vector<double> order = values;
    std::ranges::nth_element(order, order.begin() + std::ptrdiff_t(few));
    const double low = order[few];
    std::ranges::nth_element(order, order.end() - 1 - std::ptrdiff_t(few));
    const double high = order[order.size() - 1 - few];
    for (double& value : values) {
        if (high > low && std::abs(value - std::clamp(value, low, high)) > farOut * (high - low))
            value = std::clamp(value, low, high);
    }
}

std::vector<Term> termsOf(Term term, std::vector<double> values, std::size_t rows, Scaling scaling)
{
    std::vector<Term> terms;
    if (values.empty())
        return terms;
    if (scaling != Scaling::Unit)
        pullInExtremes(values);
    const auto [low, high] = std::ranges::minmax(values);
    const Moments moments = momentsOf(values);
    if (low < high && moments.deviation > 0 && std::isfinite(moments.deviation)) {
        terms.push_back(standardised(term, moments));
        const bool twoValued = std::ranges::all_of(values, [range = std::pair(low, high)](double value) {
            return value == range.first || value == range.second;
        });
        if (scaling == Scaling::Unit) {
            terms.back().centre = low;
            terms.back().spread = high - low;
        } else if (low >= 0 && moments.skewness > 2 && !twoValued) {
            // Counts and amounts: a linear model would otherwise see only the few largest.
            term.kind = Term::Kind::Logarithm;
            term.unit = moments.mean / 2;
            for (double& value : values)
                value = logarithm(value, term.unit);
            terms.push_back(standardised(term, momentsOf(values)));
        }
    }
    if (scaling != Scaling::Unit && double(values.size()) < 0.99 * double(rows))
        terms.push_back({.column = term.column,
                         .decimalComma = term.decimalComma,
                         .kind = Term::Kind::Missing,
                         .fallback = 1});
    return terms;
}

} // namespace

NumberEncoder::NumberEncoder(const Table& table, Scaling scaling, float weight)
    : m_weight(weight)
{
    const std::vector<std::size_t> columns = columnsWith(table.columns, Role::Numeric);
    if (columns.empty())
        return;
    constexpr std::size_t cellsToLearnFrom = 5'000'000;
    const auto rows =
        spreadRows(table.rowCount(), std::max<std::size_t>(1000, cellsToLearnFrom / columns.size()));
    std::vector<std::vector<double>> values(columns.size());
    for (std::vector<double>& column : values)
        column.resize(rows.size());
    parallelChunks(rows.size(), 2048, [&](std::size_t first, std::size_t end) {
        std::vector<std::string_view> cells;
        for (std::size_t at = first; at < end; ++at) {
            table.split(rows[at], cells);
            for (std::size_t i = 0; i < columns.size(); ++i)
                values[i][at] = numberIn(cells[columns[i]], table.columns[columns[i]].decimalComma);
        }
    });
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::erase_if(values[i], [](double value) { return std::isnan(value); });
        const Term base{.column = columns[i], .decimalComma = table.columns[columns[i]].decimalComma};
        for (const Term& term : termsOf(base, std::move(values[i]), rows.size(), scaling))
            m_terms.push_back(term);
    }
}

void NumberEncoder::encode(const EncoderInput& input, std::vector<Feature>& features) const
{
    const std::size_t start = features.size();
    features.resize(start + m_terms.size());
    for (std::size_t index = 0; index < m_terms.size(); ++index) {
        const Term& term = m_terms[index];
        double value = term.fallback;
        if (const double number = numberIn(input.cells[term.column], term.decimalComma);
            !std::isnan(number)) {
            if (term.kind == Term::Kind::Missing)
                value = 0;
            else
                value = term.kind == Term::Kind::Value ? number : logarithm(number, term.unit);
        }
        features[start + index] = {std::int32_t(index),
                                   m_weight *
                                       float(std::clamp((value - term.centre) / term.spread, -5.0, 5.0))};
    }
}

Description NumberEncoder::describe(std::span<const Column> columns) const
{
    std::vector<Description> terms;
    terms.reserve(m_terms.size());
    for (const Term& term : m_terms) {
        terms.push_back({{"column", columns[term.column].name},
                         {"function", std::string(termFunctions.at(std::size_t(term.kind)))},
                         {"decimal_comma", term.decimalComma ? 1.0 : 0.0},
                         {"unit", term.unit},
                         {"centre", term.centre},
                         {"spread", term.spread},
                         {"fallback", term.fallback}});
    }
    return {{"kind", "numeric"}, {"weight", m_weight}, {"terms", terms}};
}

NumberEncoder::NumberEncoder(const Description& state, std::span<const Column> columns)
    : m_weight(float(propertyOf<double>(state, "weight")))
{
    for (const Description& term : propertyOf<std::vector<Description>>(state, "terms")) {
        const std::size_t column = describedColumn(columns, propertyOf<std::string>(term, "column"));
        const auto* function = std::ranges::find(termFunctions, propertyOf<std::string>(term, "function"));
        m_terms.push_back({column, columns[column].decimalComma, Term::Kind(function - termFunctions.begin()),
                           propertyOf<double>(term, "unit"), propertyOf<double>(term, "centre"),
                           propertyOf<double>(term, "spread"), propertyOf<double>(term, "fallback")});
    }
}

} // namespace plateau
