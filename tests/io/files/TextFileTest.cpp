#include "core/io/files/TextFile.h"
#include "core/io/Limits.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class TextFileTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    /// "encoding: text".
    QString decoded(std::string_view bytes, const std::string& encoding = {}) const
    {
        Source source{.path = m_scratch.write(bytes)};
        const TextFile file(source, {.encoding = encoding});
        return QString::fromStdString(source.encoding + ": " + std::string(file.text()));
    }

    static std::string gzipped(const QByteArray& content)
    {
        quint32 crc = ~0U;
        for (const char c : content) {
            crc ^= quint8(c);
            for (int bit = 0; bit < 8; ++bit)
                crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
        }
        std::string bytes = std::string("\x1f\x8b\x08\0\0\0\0\0\0\3", 10) +
                            qCompress(content).mid(6).chopped(4).toStdString();
        for (const quint32 word : {~crc, quint32(content.size())}) {
            for (int shift = 0; shift < 32; shift += 8)
                bytes += char(word >> shift);
        }
        return bytes;
    }

private slots:
    void followsMarksAndZeros()
    {
        using namespace std::string_view_literals;
        QCOMPARE(decoded("\xfe\xff\0h\0\xe9"sv), "utf-16be: hé");
        QCOMPARE(decoded("\xff\xfe\0\0h\0\0\0"sv), "utf-32le: h");
        QCOMPARE(decoded("h\0\xe9\0h\0o\0"sv), "utf-16le: hého");
        QCOMPARE(decoded("t\0e\0x\0t\0,\0l\0a\0b\0e\0l\0"sv), "utf-16le: text,label");
        QCOMPARE(decoded("\xff\xfeh\0"sv, "UTF-16"), "utf-16le: h");
    }

    void guessesLegacyEncodings()
    {
        QCOMPARE(decoded("the caf\xe9 is 5 \x80"), "windows-1252: the café is 5 €");
        QCOMPARE(decoded("It\x92s the best of the lot"), "windows-1252: It’s the best of the lot");
        const QByteArray ascii = QByteArray("this is the text of an item\n").repeated(1000);
        QCOMPARE(decoded((ascii + "caf\xe9").toStdString()), "windows-1252: " + ascii + "café");
        QCOMPARE(decoded("\xc1\xfb\xf1\xf2\xf0\xe0\xff \xe4\xee\xf1\xf2\xe0\xe2\xea\xe0"),
                 "windows-1251: Быстрая доставка");
    }

    void obeysTheUser()
    {
        QCOMPARE(decoded("caf\xe9", "cp1251"), "windows-1251: cafй");
        QCOMPARE(decoded("\x8c\x63", "cp949"), "windows-949: 똠");
        PLATEAU_FAILS_WITH(decoded("a\nb\ncaf\xe9", "utf-8"), "line 3: this is not utf-8");
        PLATEAU_FAILS_WITH(decoded("a\n\xcb", "gb18030"), "line 2");
        PLATEAU_FAILS_WITH(decoded("a", "klingon"), "not a known encoding");
    }

    void refusesWhatItCannotTell()
    {
        PLATEAU_FAILS_WITH(decoded("1\n5 \x80"), "line 2: this is not UTF-8");
        PLATEAU_FAILS_WITH(decoded("text\nGrüße für alle\ncaf\xe9\n"), "line 3: this is not utf-8");
        QCOMPARE(decoded("tr\x8fs bon caf\x8e", "macintosh"), "macintosh: très bon café");
    }

    void checksUtf8Strictly()
    {
        QCOMPARE(validUtf8Length("abcdefghé🚲"), 14U);
        for (const char* bytes : {"a\xc0\x80", "a\xed\xa0\x80", "a\xf4\x90\x80\x80", "a\xe2\x82", "a\xff"})
            QCOMPARE(validUtf8Length(bytes), 1U);
    }

    void readsALargeFileWhoseCharactersStraddlePieces()
    {
        const QString text = QString("上").repeated(1'500'000);
        QVERIFY(decoded(text.toStdString()) == "utf-8: " + text);
        QVERIFY(decoded({reinterpret_cast<const char*>(text.utf16()), std::size_t(2 * text.size())},
                        "utf-16le") == "utf-16le: " + text);
    }

    void inflatesGzip()
    {
        const std::string packed = gzipped("a,b\n1,2\n");
        QCOMPARE(tableText(readSource(m_scratch.write(packed + gzipped("3,4\n"), "A.CSV.GZ")).table),
                 "a|b / 1|2 / 3|4");
        PLATEAU_FAILS_WITH(m_scratch.read(packed.substr(0, packed.size() - 3)), "incomplete gzip");
    }

    void refusesToInflatePastTheLimit()
    {
        const std::string piece = gzipped(QByteArray(limits::mebibyte, 'a'));
        std::string packed;
        for (std::size_t size = 0; size <= limits::inflatedFreely; size += limits::mebibyte)
            packed += piece;
        PLATEAU_FAILS_WITH(m_scratch.read(packed), "unpacks to more than 256 MiB");
    }
};

const Suite<TextFileTest> textFileTest;

} // namespace plateau::test

#include "TextFileTest.moc"
