#include "core/project/file/DescriptionBytes.h"

#include <QDataStream>
#include <QIODevice>

namespace plateau {

namespace {

/// Writes values to the stream or reads them from it, whichever it is open for, so that both agree.
struct DescriptionTransfer
{
    QDataStream& stream;

    template <typename Value>
    Value plain(Value value) const
    {
        stream.device()->isWritable() ? stream << value : stream >> value;
        return value;
    }

    void operator()(double& number) const { number = plain(number); }
    void operator()(std::string& text) const { text = plain(QByteArray::fromStdString(text)).toStdString(); }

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
        if (const quint8 type = plain(quint8(property.value.index())); type != property.value.index())
            property.value = blanks.at(type);
        std::visit(*this, property.value);
    }

    template <typename Value>
    void operator()(std::vector<Value>& values) const
    {
        values.resize(plain(quint32(values.size())));
        for (Value& value : values)
            (*this)(value);
    }
};

} // namespace

QByteArray descriptionBytes(std::vector<Description> descriptions)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    DescriptionTransfer{stream}(descriptions);
    return qCompress(bytes, 1);
}

std::vector<Description> descriptionsIn(const QByteArray& bytes)
{
    std::vector<Description> descriptions;
    QDataStream stream(qUncompress(bytes));
    DescriptionTransfer{stream}(descriptions);
    return descriptions;
}

} // namespace plateau
