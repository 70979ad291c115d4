#include "core/io/message/Message.h"

#include "core/analysis/Diagnosis.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

namespace tenscope::test {
namespace {

/// With arrays of 32-bit integers, each of which is a role and its numbers. They belong to the second level.
std::string csrMessage(const std::vector<std::pair<const char*, std::vector<std::int32_t>>>& arrays)
{
    MessageHeader header{{"layout", "levels"}, {"shape", {3, 3}}};
    std::string bytes;
    for (const auto& [role, numbers] : arrays) {
        header["arrays"].push_back({{"role", role}, {"level", 1}, {"type", "<i4"}, {"count", numbers.size()}});
        bytes.append(reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size());
    }
    const std::string text = header.dump();
    const std::array<std::uint32_t, 2> start{1, static_cast<std::uint32_t>(text.size())};
    return "TENSCOPE" + std::string(reinterpret_cast<const char*>(start.data()), sizeof start) + text + bytes;
}

} // namespace

class MessageTest : public QObject {
    Q_OBJECT

private slots:
    void brokenArraysOpenAsFarAsTheyCan()
    {
        // With values and without, since each has a reader of its own.
        for (const bool hasValues : {true, false}) {
            const auto read = [hasValues](const std::vector<std::int32_t>& pos, const std::vector<std::int32_t>& crd) {
                std::vector<std::pair<const char*, std::vector<std::int32_t>>> arrays{
                    {"pos", pos}, {"crd", crd}, {"values", {1, 1, 1, 1}}};
                arrays.resize(hasValues ? 3 : 2);
                return readText(csrMessage(arrays));
            };
            QCOMPARE(notesOf(read({0, 2, 3, 4}, {0, 1, 1, 2})), "");
            VERIFY_CONTAINS(notesOf(read({0, 2, 3, 4}, {1, 0, 1, 2})),
                            "crd[1] is 0, after 1 in the same row or column");
            VERIFY_CONTAINS(notesOf(read({0, 2, 3, 4}, {1, 1, 1, 2})), "crd[1] is 1, as is crd[0]");
            VERIFY_CONTAINS(notesOf(read({0, 2, 1, 4}, {0, 1, 1, 2})), "pos[2] is 1, and so falls from 2");
            VERIFY_CONTAINS(notesOf(read({1, 3, 4, 5}, {0, 1, 1, 2})), "pos[0] is 1");
            const ReadResult outside = read({0, 2, 3, 4}, {0, -1, 3, 2});
            VERIFY_CONTAINS(notesOf(outside), "crd[1] is -1, outside the range from 0 to 2");
            QCOMPARE(show(*outside.tensor), "3x3: (1, 1)=1 (3, 3)=1");
        }
    }

    void arraysOfTheWrongLengthAreRefused()
    {
        VERIFY_CONTAINS(
            errorOf([] { readText(csrMessage({{"pos", {0, 1, 2}}, {"crd", {2, 0}}, {"values", {5, 6}}})); }),
            "'pos' has 3");
        VERIFY_CONTAINS(
            errorOf([] { readText(csrMessage({{"pos", {0, 1, 1, 2}}, {"crd", {2, 0}}, {"values", {5}}})); }),
            "'values' has 1");
    }

    void textWithCompressedRowsIsAuditedToo()
    {
        const auto faultOf = [](std::string_view text) {
            const std::vector<ArrayFault> faults = readText(text).report.arrayFaults;
            return QString::fromStdString(faults.empty() ? "" : faults.front().text());
        };
        QCOMPARE(faultOf("2, 3, 3\n0 1 3\n1 0 2\n"), "");
        VERIFY_CONTAINS(faultOf("2, 3, 3\n0 1 3\n1 2 0\n"), "columns[2] is 0, after 2");
        VERIFY_CONTAINS(faultOf("title\n 2 1 1 0\npua                        3             2             3             "
                                "0\n(3I2)           (3I2)\n 1 3 4\n 3 1 2\n"),
                        "rows[1] is 1, after 3");
    }

    void everyCutOfAMessageIsRefused()
    {
        const std::string whole = csrMessage({{"pos", {0, 1, 1, 2}}, {"crd", {2, 0}}, {"values", {5, 6}}});
        QCOMPARE(show(*readText(whole).tensor), "3x3: (1, 3)=5 (3, 1)=6");
        for (std::size_t length = 12; length < whole.size(); ++length) {
            QVERIFY(errorOf([&] { readText(whole.substr(0, length)); }) != "no error");
        }
    }

    void roundingIsToldFromRealDifferences()
    {
        std::vector<Entry> right;
        std::vector<Entry> wrong;
        for (Index cell = 0; cell < 64 * 64; ++cell) {
            right.push_back({{cell / 64, cell % 64}, 1.5});
            wrong.push_back({{cell / 64, cell % 64}, cell % 16 == 15 ? 2 : 1.5000001});
        }
        const TensorPtr a = build({64, 64}, wrong).tensor;
        const TensorPtr b = build({64, 64}, right).tensor;
        const Diagnosis found = diagnose(*a, *b, {});
        QCOMPARE(found.rounding, 64U * 60);
        QCOMPARE(found.place, "all 256 lie on the edges of tiles of 16 columns, in the last of each");
        QCOMPARE(diagnose(*a, *b, found.clearing).rounding, 0U);
    }

    void roundingFollowsTheNarrowerType()
    {
        for (const int bits : {8, 11}) {
            std::vector<Entry> exact;
            std::vector<Entry> narrow;
            for (Index cell = 0; cell < 900; ++cell) {
                const double value = 2 + std::sin(cell + 1.0);
                const int shift = bits - 1 - std::ilogb(value);
                exact.push_back({{cell / 30, cell % 30}, value});
                narrow.push_back({{cell / 30, cell % 30}, std::scalbn(std::round(std::scalbn(value, shift)), -shift)});
            }
            exact[7].value *= 1.02;
            const TensorPtr wide = build({30, 30}, exact).tensor;
            QCOMPARE(diagnose(*build({30, 30}, narrow).tensor, *wide, {}).real, 1U);
            exact[8].value *= 1.0002;
            QCOMPARE(diagnose(*build({30, 30}, exact).tensor, *wide, {}).real, 1U);
        }
    }

    void roundingToFloat16IsToldFromFaults()
    {
        const auto realAmong = [](const std::function<double(Index)>& a, const std::function<double(Index)>& b) {
            std::vector<Entry> ofA;
            std::vector<Entry> ofB;
            for (Index cell = 0; cell < 900; ++cell) {
                ofA.push_back({{cell}, a(cell)});
                ofB.push_back({{cell}, b(cell)});
            }
            return diagnose(*build({900}, ofA).tensor, *build({900}, ofB).tensor, {}).real;
        };
        const auto half = [](double value) {
            const int shift = 10 - std::max(std::ilogb(value), -14);
            return std::scalbn(std::round(std::scalbn(value, shift)), -shift);
        };
        const auto tiny = [](Index k) { return 1e-4 * std::pow(std::sin(k + 1.0), 4); };
        QCOMPARE(realAmong([&](Index k) { return half(tiny(k)); }, tiny), 0U);
        QCOMPARE(realAmong(
                     [&](Index k) {
                         return half(half(std::sin(k + 1.0)) + half(std::sin((7 * k) + 2.0)) + (k == 5 ? 0.1 : 0));
                     },
                     [](Index k) { return std::sin(k + 1.0) + std::sin((7 * k) + 2.0); }),
                 1U);
        QCOMPARE(realAmong([](Index k) { return 130 + (k % 119) + (k == 5 ? 0.9 : 0); },
                           [](Index k) { return 130 + (k % 119); }),
                 1U);
    }

    void twoFaultsAreToldApart()
    {
        std::vector<Entry> right;
        std::vector<Entry> wrong;
        for (Index cell = 0; cell < 64 * 64; ++cell) {
            right.push_back({{cell / 64, cell % 64}, 1});
            if (cell >= 40) {
                wrong.push_back({{cell / 64, cell % 64}, cell % 64 == 63 ? 2.0 : 1.0});
            }
        }
        const Diagnosis found = diagnose(*build({64, 64}, wrong).tensor, *build({64, 64}, right).tensor, {});
        QCOMPARE(found.place, "the 40 only in B lie in the first row; the 64 changed lie in the last column");
        QCOMPARE(found.relativeError, std::sqrt(104.0) / 64);
    }

    void twoCornersAreNoEdgesOfTiles()
    {
        const TensorPtr corners = readText("1 1 1\n2 3 2\n3 2 3\n200 200 1\n").tensor;
        QCOMPARE(diagnose(*corners, *build({200, 200}, {}).tensor, {}).place, "");
    }
};

TENSCOPE_TEST(MessageTest);

} // namespace tenscope::test

#include "MessageTest.moc"
