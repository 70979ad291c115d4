#include "core/tensor/Naming.h"

#include "core/ops/StepText.h"
#include "core/ops/Steps.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QScopeGuard>
#include <QTest>

namespace tenscope::test {
namespace {

LabelsPtr labelsOf(std::initializer_list<std::string_view> texts)
{
    auto labels = std::make_shared<Labels>();
    std::ranges::for_each(texts, [&](std::string_view text) { labels->append(text); });
    return labels;
}

TensorPtr labeledTensor()
{
    return build({4, 3, 2}, {{{0, 0, 0}, 1}, {{1, 1, 0}, 2}, {{2, 2, 1}, 3}, {{3, 0, 1}, 4}})
        .tensor->withModes({{"year", {}, labelsOf({"1800", "1801", "1810", "1811"})},
                            {"home town", {}, labelsOf({"Rome, NY", "10:20", "Oslo"})},
                            {"k"}});
}

} // namespace

/// Labels and mode names work wherever indices and modes do.
class NamingTest : public QObject {
    Q_OBJECT

private slots:
    void aStepMeansTheSameAsWithNumbers_data()
    {
        QTest::addColumn<QString>("numbered");
        for (const auto& [named, numbered] : std::initializer_list<std::pair<const char*, const char*>>{
                 {R"(narrow year "1801":"1810")", "narrow 1 2:3"},
                 {"narrow YEAR 1801:1810", "narrow 1 2:3"},
                 {R"(narrow year "1810":)", "narrow 1 3:4"},
                 {R"(narrow year 2:"1810")", "narrow 1 2:3"},
                 {R"(narrow "home town" :"10:20")", "narrow 2 1:2"},
                 {"narrow 2 Rome:Oslo", "narrow 2 1:3"},
                 {"select 'home town' 10:20", "select 2 2"},
                 {"select year 1810", "select 1 3"},
                 {"split year 2 2", "split 1 2 2"},
                 {R"(permute k,"home town",year)", "permute 3,2,1"},
                 {R"(permute "3,2,1")", "permute 3,2,1"},
                 {"transpose year k", "transpose 1 3"},
                 {"unsqueeze k", "unsqueeze 3"},
                 {"matricize k,1", "matricize 3,1"},
                 {"unfold year 2 1", "unfold 1 2 1"},
                 {"reduce sum year", "reduce sum 1"},
                 {"compact k", "compact 3"},
                 {R"(erase "1800":"1801","Rome, NY",:)", "erase 1:2,1,:"},
                 {R"(filter i2 == "Oslo" || "home town" == "10:20")", "filter i2 >= 2"},
                 {"filter year > k", "filter i1 > i3"},
                 {"set 1811,Oslo,1 5", "set 4,3,1 5"},
                 {R"(filter year >= "1801" && (year!="1811"))", "filter i1 == 2 || i1 == 3"}}) {
            QTest::newRow(named) << numbered;
        }
    }

    void aStepMeansTheSameAsWithNumbers()
    {
        QFETCH(const QString, numbered);
        QCOMPARE(show(*applyStep(*labeledTensor(), storedStep(QTest::currentDataTag()))),
                 show(*applyStep(*labeledTensor(), numbered.toStdString())));
    }

    void whatIsUnknownOrAmbiguousIsNamed()
    {
        const auto errorIn = [](const char* step) { return errorOf([&] { applyStep(*labeledTensor(), step); }); };
        VERIFY_CONTAINS(errorIn("select yaer 1"), "did you mean 'year'?");
        VERIFY_CONTAINS(errorIn(R"(narrow year "1810":"1801")"), "'1810' comes after '1801' in year");
        VERIFY_CONTAINS(errorIn(R"(select k "a")"), "k has no labels");
        VERIFY_CONTAINS(errorIn(R"(filter 1 == "1801")"), "compare a mode with a label");
        VERIFY_CONTAINS(errorIn("filter year > 1805"), "compared with a label");
        const TensorInfo twins{{2, 2}, ValueKind::Real, 0, {{"node"}, {"node"}}};
        VERIFY_CONTAINS(errorOf([&] { findMode(twins, "node"); }), "mode 1 and mode 2 are both named 'node'");
    }

    void numpysNumberingNeverShiftsALabel()
    {
        setUserNumbering(Numbering::NumPy);
        const auto restore = qScopeGuard([] { setUserNumbering(Numbering::FromOne); });
        const auto sizeAfter = [](const char* typed) {
            return applyStep(*labeledTensor(), storedStep(typed))->shape()[0];
        };
        QCOMPARE(sizeAfter(R"(narrow year "1801":"1810")"), 2U);
        QCOMPARE(sizeAfter(R"(narrow year 1:"1811")"), 3U);
        QCOMPARE(sizeAfter("narrow 0 1:3"), 2U);
        // Counted from 1, these numbers would be the labels 1801 and 1810.
        VERIFY_CONTAINS(errorOf([&] { sizeAfter("select 0 1800"); }), "1800 lies outside");
        VERIFY_CONTAINS(errorOf([&] { sizeAfter("narrow 0 1:1810"); }), "lies outside");
        QCOMPARE(storedStep(R"(filter i0 == "1801")"), R"(filter i1 == "1801")");
        QCOMPARE(savedStep(storedStep("narrow year 1:3")), "narrow year 2:3");
        QCOMPARE(shownStep(storedStep("narrow year 1:3")), "narrow year 1:3");
    }

    void aLabelDoesNotRunIntoItsIndexOrTheNextOne()
    {
        const std::vector<ModeInfo> modes{
            {"", {}, labelsOf({"Smith, John"})}, {"", {}, labelsOf({"1801"})}, {"", {}, labelsOf({"tea"})}};
        QCOMPARE(nameOfCells(modes, selectAll({1, 1, 1})), "(1 \"Smith, John\", 1 \"1801\", 1 tea)");
    }

    void rightToLeftLabelsKeepTheOrderOfTheCoordinate()
    {
        const std::vector<ModeInfo> modes{
            {"", {}, labelsOf({"\u05d0"})}, {"", {}, labelsOf({"\u0627"})}, {"", {}, labelsOf({"\u00e9"})}};
        QCOMPARE(nameOfCells(modes, selectAll({1, 1, 1})), "(1 \u2068\u05d0\u2069, 1 \u2068\u0627\u2069, 1 \u00e9)");
    }
};

TENSCOPE_TEST(NamingTest);

} // namespace tenscope::test

#include "NamingTest.moc"
