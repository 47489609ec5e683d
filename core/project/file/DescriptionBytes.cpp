#include "core/project/file/DescriptionBytes.h"

#include <QDataStream>
#include <QIODevice>

namespace plateau {

namespace {

struct DescriptionWriter
{
    QDataStream& stream;

    void operator()(double number) const { stream << number; }
    void operator()(const std::string& text) const { stream << QByteArray::fromStdString(text); }

    void operator()(const Property& property) const
    {
        (*this)(property.name);
        stream << quint8(property.value.index());
        std::visit(*this, property.value);
    }

    template <typename Value>
    void operator()(const std::vector<Value>& values) const
    {
        stream << quint32(values.size());
        for (const Value& value : values)
            (*this)(value);
    }
};

struct DescriptionReader
{
    QDataStream& stream;

    template <typename Value>
    [[nodiscard]] Value next() const
    {
        Value value{};
        stream >> value;
        return value;
    }

    void operator()(double& number) const { stream >> number; }
    void operator()(std::string& text) const { text = next<QByteArray>().toStdString(); }

    void operator()(Property& property) const
    {
        using Numbers = Property::Numbers;
        static const std::vector<decltype(Property::value)> blanks{0.0,
                                                                   std::string(),
                                                                   Numbers(),
                                                                   std::vector<std::string>(),
                                                                   std::vector<Numbers>(),
                                                                   Description(),
                                                                   std::vector<Description>()};
        (*this)(property.name);
        property.value = blanks.at(next<quint8>());
        std::visit(*this, property.value);
    }

    template <typename Value>
    void operator()(std::vector<Value>& values) const
    {
        values.resize(next<quint32>());
        for (Value& value : values)
            (*this)(value);
    }
};

} // namespace

QByteArray descriptionBytes(const std::vector<Description>& descriptions)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    DescriptionWriter{stream}(descriptions);
    return qCompress(bytes, 1);
}

std::vector<Description> descriptionsIn(const QByteArray& bytes)
{
    std::vector<Description> descriptions;
    QDataStream stream(qUncompress(bytes));
    DescriptionReader{stream}(descriptions);
    return descriptions;
}

} // namespace plateau
