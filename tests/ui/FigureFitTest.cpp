#include "core/recipe/CommandText.h"
#include "core/recipe/Options.h"
#include "core/recipe/RecipeLoader.h"
#include "core/source/TensorFileSource.h"
#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"
#include "ui/figure/export/Picture.h"
#include "ui/figure/scenes/GridScene.h"
#include "ui/figure/scenes/SingleScene.h"

namespace tenscope::test {

/// How a figure shares out its page.
class FigureFitTest : public QObject {
    Q_OBJECT

    using Flags = std::map<std::string_view, std::string>;

    static Recipe withFlags(Recipe recipe, const Flags& flags)
    {
        for (const Option& option : pictureOptions()) {
            if (flags.contains(option.flagName())) {
                option.set(recipe, flags.at(option.flagName()));
            }
        }
        return recipe;
    }

    static Recipe dense(const Shape& shape, const std::vector<std::string>& steps = {})
    {
        return {
            {GeneratorSource{"bernoulli", shape, 1, {{"p", "1"}, {"values", "uniform"}, {"high", "100000"}}}, steps}};
    }

    static ui::Picture drawn(const Recipe& recipe, const Flags& flags = {})
    {
        return ui::pictureOf(withFlags(recipe, flags), RecipeLoader(0).load(recipe, {}, {}));
    }

    static const ui::FigureLayout& layoutOf(const ui::Scene& scene)
    {
        return dynamic_cast<const ui::SingleScene&>(scene).layout();
    }

    static std::string labelsFor(int mode, int count, int letters)
    {
        QStringList labels;
        for (int index = 0; index < count; ++index) {
            labels << QString(letters, u'n') + QString::number(index);
        }
        return QString("label %1 %2").arg(mode).arg(labels.join(u',')).toStdString();
    }

private slots:
    void theWeekFillsItsColumn()
    {
        const ui::Picture picture = drawn(dense({7, 24}, {"label 1 Mon,Tue,Wed,Thu,Fri,Sat,Sun"}),
                                          {{"--preset", "column"}, {"--profiles", "off"}});
        const ui::FigureLayout& layout = layoutOf(*picture.scene);
        QCOMPARE(picture.pixels(), QSize(990, 750));
        QVERIFY(layout.plotPixels.width * layout.plotPixels.height >= 0.56 * 990 * 750);
        const QRectF bar = picture.scene->colorBars().at(0).place();
        QCOMPARE(std::pair(bar.top(), bar.bottom()), std::pair(layout.plot.top(), layout.plot.bottom()));
        QVERIFY(bar.right() <= picture.surface.size.width());
    }

    void squareCellsCropThePageUnlessASizeIsGiven()
    {
        const ui::Picture cropped = drawn(dense({7, 24}), {{"--preset", "column"}, {"--aspect", "square"}});
        const PixelSize plot = layoutOf(*cropped.scene).plotPixels;
        QVERIFY(std::abs((plot.width / 24.0) - (plot.height / 7.0)) < 0.5);
        QVERIFY(cropped.pixels().width() > 980 && cropped.pixels().height() < 400);
        QCOMPARE(drawn(dense({7, 24}), {{"--size", "800x600"}, {"--aspect", "square"}}).pixels(), QSize(800, 600));
        QCOMPARE(drawn(dense({30, 30}), {{"--aspect", "fill"}}).scene->slack(), QSizeF(0, 0));
    }

    void labelsAreKeptWhileThereIsRoom()
    {
        for (const auto& [rows, columns, letters] : {std::tuple{6, 12, 20}, {36, 36, 24}, {30, 60, 8}}) {
            const ui::Picture picture = drawn(dense({std::uint64_t(rows), std::uint64_t(columns)},
                                                    {labelsFor(1, rows, letters), labelsFor(2, columns, letters)}));
            const std::vector<Note> notes = picture.scene->notes();
            QCOMPARE(notes.empty() ? "" : notes.front().text.c_str(), "");
        }
        const auto noteOn = [](int rows, int letters) {
            return drawn(dense({std::uint64_t(rows), 5}, {labelsFor(1, rows, letters)}), {{"--preset", "column"}})
                .scene->notes()
                .at(0)
                .text;
        };
        VERIFY_CONTAINS(noteOn(200, 3).c_str(), "shows only 1 label in");
        VERIFY_CONTAINS(noteOn(4, 90).c_str(), "4 labels cut short");
    }

    void aLongCaptionIsShortenedWithANote()
    {
        Recipe grid = Recipe::ofPanels({dense({9, 9}), dense({9, 9})});
        grid.figure.captions = {"short", QString("many words ").repeated(40).toStdString()};
        const std::vector<Note> notes = drawn(grid, {{"--preset", "column"}}).scene->notes();
        QCOMPARE(notes.size(), 1U);
        VERIFY_CONTAINS(notes.front().text.c_str(), "the caption 'many words");
    }

    void aTensorOfOnesHasNoColorBar()
    {
        const ui::Picture picture = drawn({{GeneratorSource{"banded", {12, 40}}}});
        QVERIFY(picture.frame->isPattern());
        QCOMPARE(layoutOf(*picture.scene).trim.colorBarWidth, 0);
        QVERIFY(drawn({{GeneratorSource{"banded", {9000, 9000}}}}).scene->colorBars().at(0).width() > 0);
    }

    void panelsShareAScaleOnlyForTheSameQuantity()
    {
        const auto highOf = [](const ui::Picture& picture, std::size_t panel) {
            return dynamic_cast<const ui::GridScene&>(*picture.scene)
                .panel(panel)
                .key()
                .scale.positive.value_or(ColorScale::Arm())
                .high;
        };
        const ui::Picture alike =
            drawn(Recipe::ofPanels({dense({9, 9}, {"map 1 + (v > 5e4)"}), dense({9, 9}, {"map 4 * (1 + (v > 5e4))"})}));
        QCOMPARE(alike.scene->colorBars().size(), 1U);
        QCOMPARE(std::pair(highOf(alike, 0), highOf(alike, 1)), std::pair(8.0, 8.0));

        Recipe counts = dense({9, 9, 3});
        counts.view.colors.show = Show::Count;
        const ui::Picture mixed = drawn(Recipe::ofPanels({dense({9, 9}, {"map 1 + (v > 5e4)"}), counts}));
        QCOMPARE(mixed.scene->colorBars().size(), 2U);
        QCOMPARE(std::pair(highOf(mixed, 0), highOf(mixed, 1)), std::pair(2.0, 3.0));
    }

    void aCopiedCommandDrawsTheSamePicture()
    {
        const Source file = TensorFileSource{
            m_scratch.write("it's $HOME; a.tns", "0 0 0 1\n1 2 1 -2\n4 4 1 7\n").toStdString(), {.base = {0}}};
        Recipe zoomed{{file, {"name 1 a `b`", "map 2*v"}},
                      {2, 0, parseChoices(":,2:4,:"), Viewport{{0.25, 2}, {1, 4.5}, false}}};
        zoomed = withFlags(zoomed, {{"--range", "-3:9"},
                                    {"--title", "-a 'b'"},
                                    {"--preset", "page"},
                                    {"--colormap", "RdBu_r"},
                                    {"--ticks", "1,2"}});
        Recipe compared{{file, {"map v + 0.5"}}, {}, {}, Input{file}};
        compared.view.compare = {CompareOptions::Show::Error, {.atol = 0.1}};
        Recipe grid = Recipe::ofPanels({zoomed, {{file}}, dense({20, 20})});
        grid.figure.captions = {"$(a)", "{nnz}", "{{b}}"};
        const Recipe tree = withFlags(Recipe::of({GeneratorSource{"minmax", {20, 20, 20}, 3, {{"spread", "1"}}}}),
                                      {{"--aspect", "square"}, {"--size", "500x700"}});
        for (const Recipe& recipe :
             {zoomed, compared, grid, tree, withFlags(tree, {{"--layout", "3d"}, {"--font-size", "11"}})}) {
            const QString command = QString::fromStdString(commandFor(recipe, "out.png"));
            const Outcome outcome = runScript(m_scratch, "rm -f out.png; export TMPDIR=$PWD; " + command);
            QVERIFY2(QImage(m_scratch.path("out.png")).convertToFormat(QImage::Format_RGB32) == drawn(recipe).image(),
                     qPrintable(command + u'\n' + outcome.error));
        }
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(FigureFitTest);

} // namespace tenscope::test

#include "FigureFitTest.moc"
