#include "ui/shell/dialogs/Dialogs.h"

#include "core/io/Formats.h"
#include "core/ops/order/OrderFile.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/Picture.h"
#include "ui/figure/export/PictureFile.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>

namespace tenscope::ui {
namespace {

QFileDialog* fileDialog(QWidget* window, const QString& title, const QStringList& filters)
{
    const QStringList recent = RecentFiles::paths();
    auto* dialog = new QFileDialog(window, title, recent.isEmpty() ? QString() : QFileInfo(recent.first()).path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    return dialog;
}

/// A name to offer for something made from the current tensor, without an extension.
QString suggestedName(const Workspace& workspace)
{
    const Input& input = workspace.current()->loadedInput();
    if (const Tuning tuning = input.source.tuning(); tuning.shape) {
        return toQt(input.name() + "-" + tuning.shape->toString() + "-seed" + std::to_string(tuning.seed));
    }
    const std::filesystem::path name = input.name();
    return fromPath((name.extension() == ".gz" ? name.stem() : name).stem());
}

/// `filters` and `suffixes` run side by side. The dialog adds the suffix itself, and so asks before it overwrites.
void askWhereToSave(QWidget* window, Workspace& workspace, const QString& title, const QStringList& filters,
                    const QStringList& suffixes, const std::function<void(const QString& path, qsizetype filter)>& save)
{
    QFileDialog* dialog = fileDialog(window, title, filters);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto extensionOf = [suffixes](qsizetype filter) { return suffixes.value(filter).section(u'.', 1); };
    dialog->setDefaultSuffix(extensionOf(0));
    if (const auto* file = workspace.current()->loadedInput().source->file(); file != nullptr && file->path != "-") {
        dialog->setDirectory(QFileInfo(fromPath(file->path)).absolutePath());
    }
    // A press of Return too many must not replace the source.
    const QString name = suggestedName(workspace);
    const bool isSource =
        workspace.current()->loadedInput().reads(toPath(dialog->directory().filePath(name + suffixes.first())));
    dialog->selectFile(name + (isSource ? QObject::tr("-new") : QString()) + suffixes.first());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [=](const QString& filter) { dialog->setDefaultSuffix(extensionOf(filters.indexOf(filter))); });
    // Another tensor may finish loading, and become current, while the dialog is open.
    QObject::connect(dialog, &QFileDialog::fileSelected, workspace.current(),
                     [&workspace, save, dialog, filters, document = workspace.current()](const QString& path) {
                         workspace.setCurrent(document);
                         save(path, filters.indexOf(dialog->selectedNameFilter()));
                     });
    dialog->open();
}

/// For a format that has no extension of its own.
std::string_view extensionFor(const Format& format, std::size_t order)
{
    return format.name != "taco" ? ".tns" : (order > 2 ? ".ttx" : ".mtx");
}

/// Asks for the name of a file of one of these types of picture or animation.
void askForPictureName(QWidget* window, Workspace& workspace, const QStringList& types,
                       const std::function<void(const QString&)>& save)
{
    const QMap<QString, QString> names{{"png", QObject::tr("PNG picture")},
                                       {"pdf", QObject::tr("PDF, for a paper")},
                                       {"svg", QObject::tr("SVG drawing")},
                                       {"jpg", QObject::tr("JPEG picture")},
                                       {"gif", QObject::tr("GIF animation")},
                                       {"mp4", QObject::tr("MP4 video, through ffmpeg")},
                                       {"npy", QObject::tr("The binned numbers, for NumPy")}};
    QStringList filters;
    QStringList suffixes;
    for (const QString& type : types) {
        filters.append(
            QStringLiteral("%1 (*.%2)").arg(names.value(type, QObject::tr("%1 picture").arg(type.toUpper())), type));
        suffixes.append(u'.' + type);
    }
    askWhereToSave(window, workspace, QObject::tr("Export Picture"), filters, suffixes,
                   [save](const QString& path, qsizetype) { save(path); });
}

} // namespace

void askToOpen(QWidget* window, Workspace& workspace)
{
    QStringList patterns;
    for (const Format& format : formats()) {
        for (const std::string_view extension : words(format.extensions)) {
            patterns.append(u'*' + toQt(extension));
        }
    }
    QFileDialog* dialog =
        fileDialog(window, QObject::tr("Open Tensors"),
                   {QObject::tr("Tensors and recipes (%1 *.data *.txt *.gz *.tgz *.zst *.xz *.bz2 *.zip *.tenscope)")
                        .arg(patterns.join(u' ')),
                    QObject::tr("Pictures that carry a recipe (*.png *.svg)"), QObject::tr("All files (*)")});
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    QObject::connect(dialog, &QFileDialog::filesSelected, &workspace, [&workspace](const QStringList& paths) {
        for (const QString& path : paths) {
            workspace.opener().openFile(path);
        }
    });
    dialog->open();
}

void askToSaveTensor(QWidget* window, Workspace& workspace, const Saver::Sequel& then)
{
    const SparseTensor& tensor = *workspace.current()->loaded().own().tensor;
    const std::string_view fitting = tensor.order() == 2 ? "mtx" : "ttx";
    const bool labeled = hasLabels(tensor.info());
    const bool needsHeader = tensor.info().kind == ValueKind::Complex ||
                             (!labeled && workspace.current()->loaded().own().report.format == fitting);
    const std::string_view preferred = needsHeader ? fitting : (labeled ? "csv" : "tns");
    QStringList filters;
    QStringList suffixes;
    QList<std::string> names;
    for (const Format& format : writableFormats()) {
        const QString suffix =
            toQt(format.extensions.empty() ? extensionFor(format, tensor.order()) : format.extensions);
        const qsizetype place = format.name == preferred ? 0 : filters.size();
        if (format.name != "plain") {
            filters.insert(place, QStringLiteral("%1 (*%2 *%2.gz)").arg(toQt(format.help), suffix));
            suffixes.insert(place, suffix);
            names.insert(place, std::string(format.name));
        }
    }
    askWhereToSave(window, workspace, QObject::tr("Save Tensor"), filters, suffixes,
                   [&workspace, names, suffixes, then](const QString& path, qsizetype filter) {
                       // An extension that was typed overrules the list, unless the chosen format can have it.
                       const QString name = path.toLower().remove(QRegularExpression(QStringLiteral("\\.gz$")));
                       const bool fits =
                           name.endsWith(suffixes.value(filter)) ||
                           (names.value(filter) == "taco" && (name.endsWith(u".mtx") || name.endsWith(u".ttx")));
                       workspace.saver().saveTensor(path, fits ? names.value(filter) : "", then);
                   });
}

void askToSaveRecipe(QWidget* window, Workspace& workspace, const Saver::Sequel& then)
{
    askWhereToSave(window, workspace, QObject::tr("Save Recipe"), {QObject::tr("Tenscope recipe (*.tenscope)")},
                   {QStringLiteral(".tenscope")},
                   [&workspace, then](const QString& path, qsizetype) { workspace.saver().saveRecipe(path, then); });
}

void askToSaveStudy(QWidget* window, Workspace& workspace, const Picture& picture, const std::optional<Sweep>& sweep)
{
    const QStringList types = usefulPictureTypes() + (sweep ? QStringList{"gif", "mp4"} : QStringList());
    askForPictureName(window, workspace, types, [&workspace, picture, sweep](const QString& path) {
        workspace.saver().save(path, [=, name = toPath(path)](const Context& context) {
            if (!sweep || !isAnimationType(typeOf(name))) {
                savePicture(picture, name);
                return;
            }
            requireFigureName(name, {.allSlices = true});
            Sweep slow = *sweep;
            slow.recipe.figure.framesPerSecond = 2;
            writeAnimation(seriesOfSweep(slow), name, typeOf(name), context);
        });
    });
}

void askToSaveVersions(QWidget* window, Workspace& workspace)
{
    askForPictureName(window, workspace, {"gif", "mp4"},
                      [&workspace, series = workspace.receiver().seriesOf(*workspace.current())](const QString& path) {
                          workspace.saver().save(path, [series, name = toPath(path)](const Context& context) {
                              requireFigureName(name, {.allSlices = true});
                              writeAnimation(series, name, typeOf(name), context);
                          });
                      });
}

void askToSaveFigure(QWidget* window, Workspace& workspace, FigureDraft& draft,
                     const std::function<void(const QString&)>& save)
{
    const Recipe& recipe = draft.recipe();
    QStringList types = usefulPictureTypes();
    if (recipe.figure.dpi > 0 && !recipe.figure.heading) {
        types.move(types.indexOf(QStringLiteral("pdf")), 0);
    }
    if (recipe.figure.paper == Paper::Transparent) {
        types.removeAll(QStringLiteral("jpg"));
    }
    if (recipe.view.arrangement.kind().isOnePlot && recipe.morePanels.empty()) {
        types << QStringLiteral("npy");
    }
    askForPictureName(window, workspace,
                      draft.choices().output == ExportChoices::Output::Animation ? QStringList{"gif", "mp4"} : types,
                      save);
}

void askToSaveTable(QWidget* window, Workspace& workspace, const std::function<std::string(const Context&)>& csv)
{
    askWhereToSave(window, workspace, QObject::tr("Save Table"), {QObject::tr("CSV table (*.csv)")},
                   {QStringLiteral(".csv")}, [&workspace, csv](const QString& path, qsizetype) {
                       workspace.saver().save(path, [=](const Context& context) {
                           atPlace(toPath(path).string(), [&] { writeFile(toPath(path), csv(context)); });
                       });
                   });
}

void askToSaveOrder(QWidget* window, Workspace& workspace)
{
    const QStringList filters{QObject::tr("Table of all modes, with groups and labels (*.csv)"),
                              QObject::tr("One index to a line (*.txt)")};
    askWhereToSave(window, workspace, QObject::tr("Save Order"), filters,
                   {QStringLiteral("-order.csv"), QStringLiteral(".txt")},
                   [&workspace, tensor = workspace.current()->loaded().own().tensor](const QString& path, qsizetype) {
                       workspace.saver().save(path, [=](const Context& context) {
                           atPlace(toPath(path).string(), [&] { writeOrder(*tensor, {}, toPath(path), context); });
                       });
                   });
}

void askForCoordinate(QWidget* window, Workspace& workspace)
{
    auto* dialog = new QInputDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Go to Cell"));
    const TensorInfo& info = workspace.current()->tensor().info();
    const bool labeled = hasLabels(info);
    dialog->setLabelText((labeled ? QObject::tr("One index or label per mode, between commas, within %1:")
                                  : QObject::tr("One index per mode, within %1:"))
                             .arg(toQt(info.shape.toString(" × "))));
    QObject::connect(dialog, &QInputDialog::textValueSelected, workspace.current(), [&workspace](const QString& text) {
        workspace.messages().attempt(
            [&] { workspace.cursor().goTo(findCell(workspace.current()->tensor().info(), text.toStdString())); });
    });
    dialog->open();
}

void askAboutUnsaved(QWidget* window, Workspace& workspace, const std::vector<Document*>& unsaved,
                     const Saver::Sequel& onSaved, const std::function<void()>& onDiscarded)
{
    Document* first = unsaved.front();
    workspace.setCurrent(first);
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, QObject::tr("Save Before Closing?"), {}, QMessageBox::Cancel, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    QStringList names;
    std::ranges::transform(unsaved, std::back_inserter(names),
                           [](const Document* open) { return toQt(open->loadedInput().title()); });
    box->setText((unsaved.size() == 1 ? QObject::tr("%1 has unsaved changes.").arg(toQt(first->loadedInput().title()))
                                      : QObject::tr("%1 tensors have unsaved changes:\n%2\n")
                                            .arg(unsaved.size())
                                            .arg(names.mid(0, 12).join(u'\n'))) +
                 QObject::tr("\nSave %1 as a recipe, which makes it again, or as a tensor file.").arg(names.first()));
    const auto offer = [&](const QString& text, QMessageBox::ButtonRole role, const std::function<void()>& run) {
        QPushButton* button = box->addButton(text, role);
        button->setObjectName(text);
        QObject::connect(
            button, &QPushButton::clicked, first,
            [&workspace, first, run] {
                workspace.setCurrent(first);
                run();
            },
            Qt::QueuedConnection);
        return button;
    };
    QPushButton* recipe = offer(QObject::tr("Save Recipe…"), QMessageBox::AcceptRole,
                                [=, &workspace] { askToSaveRecipe(window, workspace, onSaved); });
    QPushButton* tensor = offer(QObject::tr("Save Tensor…"), QMessageBox::AcceptRole,
                                [=, &workspace] { askToSaveTensor(window, workspace, onSaved); });
    const TensorFileSource* file = first->loadedInput().source->file();
    const bool isGone = file != nullptr && !QFileInfo::exists(fromPath(file->path));
    box->setDefaultButton(isGone ? tensor : recipe);
    if (isGone) {
        box->setInformativeText(QObject::tr("Its file is gone, so only a tensor file will keep it."));
    }
    offer(unsaved.size() > 1 ? QObject::tr("Discard All") : QObject::tr("Discard"), QMessageBox::DestructiveRole,
          onDiscarded);
    box->open();
}

} // namespace tenscope::ui
