#include "ui/shell/Dialogs.h"

#include "core/io/Formats.h"
#include "core/tensor/Naming.h"
#include "ui/figure/Picture.h"
#include "ui/figure/QtText.h"
#include "ui/panels/Widgets.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QInputDialog>
#include <QMenuBar>
#include <QPointer>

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
    if (const auto* made = input.generator()) {
        return toQt(made->name + "-" + made->shape.toString() + "-seed" + std::to_string(made->seed));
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
    dialog->setDefaultSuffix(suffixes.first());
    if (const auto* file = workspace.current()->loadedInput().file(); file != nullptr && file->path != "-") {
        dialog->setDirectory(QFileInfo(fromPath(file->path)).absolutePath());
    }
    dialog->selectFile(suggestedName(workspace) + suffixes.first());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [=](const QString& filter) { dialog->setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    // Another tensor may finish loading, and become current, while the dialog is open.
    QObject::connect(dialog, &QFileDialog::fileSelected, workspace.current(),
                     [&workspace, save, dialog, filters, document = workspace.current()](const QString& path) {
                         workspace.setCurrent(document);
                         save(path, filters.indexOf(dialog->selectedNameFilter()));
                     });
    dialog->open();
}

void addKeyRow(QFormLayout* form, const QString& keys, const QString& meaning)
{
    form->addRow(plainLabel(keys, "faint"), plainLabel(meaning));
}

QFormLayout* addKeyColumn(QBoxLayout* columns)
{
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(16);
    form->setVerticalSpacing(8);
    columns->addLayout(form);
    return form;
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
                   {QObject::tr("Tensors and recipes (%1 *.tsv *.txt *.gz *.tgz *.zst *.xz *.bz2 *.zip *.tenscope)")
                        .arg(patterns.join(u' ')),
                    QObject::tr("All files (*)")});
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    QObject::connect(dialog, &QFileDialog::filesSelected, &workspace, [&workspace](const QStringList& paths) {
        for (const QString& path : paths) {
            workspace.openFile(path);
        }
    });
    dialog->open();
}

void askToSaveTensor(QWidget* window, Workspace& workspace)
{
    const SparseTensor& tensor = workspace.current()->tensor();
    const std::string_view fitting = tensor.order() == 2 ? "mtx" : "ttx";
    const std::string_view preferred = tensor.info().kind == ValueKind::Complex ? fitting : "tns";
    QStringList filters;
    QStringList suffixes;
    QList<std::string> layouts;
    for (const Format& format : writableFormats()) {
        // The layouts of .tns have no extension of their own.
        const QString suffix = format.extensions.empty() ? QStringLiteral(".tns") : toQt(format.extensions);
        const qsizetype place = format.name == preferred ? 0 : filters.size();
        if (format.name != "plain") {
            filters.insert(place, QStringLiteral("%1 (*%2 *%2.gz)").arg(toQt(format.help), suffix));
            suffixes.insert(place, suffix);
            layouts.insert(place, std::string(format.extensions.empty() ? format.name : ""));
        }
    }
    askWhereToSave(window, workspace, QObject::tr("Save Tensor"), filters, suffixes,
                   [&workspace, layouts](const QString& path, qsizetype filter) {
                       workspace.saveTensor(path, path.contains(QStringLiteral(".tns")) ? layouts.value(filter) : "");
                   });
}

void askToSaveRecipe(QWidget* window, Workspace& workspace)
{
    askWhereToSave(window, workspace, QObject::tr("Save Recipe"), {QObject::tr("Tenscope recipe (*.tenscope)")},
                   {QStringLiteral(".tenscope")},
                   [&workspace](const QString& path, qsizetype) { workspace.saveRecipe(path); });
}

void askToExportPicture(QWidget* window, Workspace& workspace, const QImage& picture)
{
    askWhereToSave(window, workspace, QObject::tr("Export Picture"), {QObject::tr("PNG picture (*.png)")},
                   {QStringLiteral(".png")}, [&workspace, picture](const QString& path, qsizetype) {
                       workspace.save(path, [=](const Context&) {
                           savePicture(picture, toPath(path));
                           return std::vector<Note>();
                       });
                   });
}

void askToSaveTable(QWidget* window, Workspace& workspace, const std::function<std::string(const Context&)>& csv)
{
    askWhereToSave(window, workspace, QObject::tr("Save Table"), {QObject::tr("CSV table (*.csv)")},
                   {QStringLiteral(".csv")}, [&workspace, csv](const QString& path, qsizetype) {
                       workspace.save(path, [=](const Context& context) {
                           atPlace(toPath(path).string(), [&] { writeFile(toPath(path), csv(context)); });
                           return std::vector<Note>();
                       });
                   });
}

void askForCoordinate(QWidget* window, Workspace& workspace)
{
    auto* dialog = new QInputDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Go to Cell"));
    const TensorInfo& info = workspace.current()->tensor().info();
    const bool labelled = std::ranges::any_of(info.modes, [](const ModeInfo& mode) { return mode.labels != nullptr; });
    dialog->setLabelText((labelled ? QObject::tr("One index or label per mode, between commas, within %1:")
                                   : QObject::tr("One index per mode, within %1:"))
                             .arg(toQt(info.shape.toString(" × "))));
    QObject::connect(dialog, &QInputDialog::textValueSelected, workspace.current(), [&workspace](const QString& text) {
        workspace.attempt([&] { workspace.goTo(findCell(workspace.current()->tensor().info(), text.toStdString())); });
    });
    dialog->open();
}

void showKeyList(QWidget* window, const QMenuBar& menus)
{
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Keys and Mouse"));
    auto* columns = new QHBoxLayout(dialog);
    columns->setContentsMargins(20, 16, 20, 18);
    columns->setSpacing(36);

    QFormLayout* form = addKeyColumn(columns);
    for (const QAction* title : menus.actions()) {
        if (form->rowCount() > 10) {
            form = addKeyColumn(columns);
        }
        form->addRow(plainLabel(title->iconText(), "heading"));
        for (const QAction* action : title->menu()->actions()) {
            if (!action->shortcut().isEmpty()) {
                addKeyRow(form, action->shortcut().toString(QKeySequence::NativeText), action->iconText());
            }
        }
    }
    form->addRow(plainLabel(QObject::tr("Mouse and digits"), "heading"));
    addKeyRow(form, QObject::tr("Wheel, double click"), QObject::tr("Zoom at the pointer"));
    addKeyRow(form, QObject::tr("Alt+wheel"), QObject::tr("Zoom the rows"));
    addKeyRow(form, QObject::tr("Shift+wheel"), QObject::tr("Zoom the columns"));
    addKeyRow(form, QObject::tr("Drag"), QObject::tr("Pan"));
    addKeyRow(form, QObject::tr("Shift+drag"), QObject::tr("Zoom to a box"));
    addKeyRow(form, QObject::tr("1 to 9"), QObject::tr("Switch tensor"));
    dialog->show();
}

} // namespace tenscope::ui
