#include "ui/shell/dialogs/LabDialogs.h"

#include "core/lab/TacoFolder.h"
#include "core/source/CommandTemplate.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"
#include "ui/workspace/settings/Settings.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QInputDialog>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace tenscope::ui {
namespace {

constexpr auto kCommandKey = "command/text";
constexpr auto kCommandFolderKey = "command/folder";

/// A dialog of a form above Run and Cancel.
struct RunDialog {
    RunDialog(QWidget* window, const QString& title)
        : dialog(new QDialog(window)), form(new QFormLayout), buttons(new QDialogButtonBox(QDialogButtonBox::Cancel)),
          run(buttons->addButton(QObject::tr("Run"), QDialogButtonBox::AcceptRole))
    {
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(title);
        dialog->setMinimumWidth(640);
        run->setObjectName(QStringLiteral("Run"));
        auto* column = new QVBoxLayout(dialog);
        column->addLayout(form);
        column->addWidget(buttons);
        QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    }

    QDialog* dialog;
    QFormLayout* form;
    QDialogButtonBox* buttons;
    QPushButton* run;
};

} // namespace

void askForCommand(QWidget* window, Workspace& workspace)
{
    const RunDialog ask(window, QObject::tr("Your Own Generator"));
    auto* command = new QLineEdit(savedSetting(kCommandKey).toString());
    command->setPlaceholderText(QStringLiteral("python3 gen.py --density {density=0.01:0:1} --seed {seed} -o {out}"));
    auto* folder = new QLineEdit(savedSetting(kCommandFolderKey, QDir::currentPath()).toString());
    QLabel* trouble = plainLabel({}, "notable");
    trouble->setWordWrap(true);
    ask.form->addRow(QObject::tr("command"), command);
    ask.form->addRow(QObject::tr("in folder"), folder);
    ask.form->addRow(plainLabel(
        QObject::tr("{name=default:low:high} becomes a slider, and {seed} is the seed. {out} is the file to write;\n"
                    "without it, the tensor is read from standard output. No shell is involved."),
        "faint"));
    ask.form->addRow(trouble);
    command->setFocus();
    command->selectAll();
    QObject::connect(ask.buttons, &QDialogButtonBox::accepted, ask.dialog, [=, &workspace] {
        // Kept at once, so that a command that fails need not be typed again.
        saveSetting(kCommandKey, command->text());
        saveSetting(kCommandFolderKey, folder->text());
        try {
            const CommandSource source{command->text().toStdString(), toPath(QDir(folder->text()).absolutePath())};
            const CommandTemplate checked(source.command);
            workspace.open({{source}});
            ask.dialog->accept();
        } catch (const Error& error) {
            trouble->setText(toQt(error.what()));
        }
    });
    ask.dialog->open();
}

void askToRun(QWidget* window, Workspace& workspace, const Recipe& recipe, bool isSaved)
{

    const RunDialog ask(window, QObject::tr("Run This Command?"));

    ask.form->addRow(plainLabel(
        QObject::tr("The recipe runs this program, which can do all that you can. Each line is one argument.")));
    for (const CommandSource& source : recipe.commands()) {
        QStringList lines;
        for (const std::string& word : source.words("{out}")) {
            lines.append(toQt(printable(word)));
        }
        auto* words = new QPlainTextEdit(lines.join(u'\n'));
        words->setAccessibleName(QObject::tr("The command"));
        words->setReadOnly(true);
        ask.form->addRow(words);
        ask.form->addRow(QObject::tr("in folder"), plainLabel(toQt(printable(source.directory.string()))));
    }
    ask.run->setAutoDefault(false);
    // Neither Return nor a stray Space may run it.
    ask.buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
    ask.buttons->button(QDialogButtonBox::Cancel)->setFocus();
    QObject::connect(ask.buttons, &QDialogButtonBox::accepted, ask.dialog, [ask, recipe, isSaved, &workspace] {
        workspace.open(recipe, isSaved);
        ask.dialog->accept();
    });
    ask.dialog->open();
}

void askForTacoVariant(QWidget* window, Workspace& workspace)
{
    const Source source = workspace.current()->loadedInput().source;
    if (!workspace.messages().attempt([&] { tacoPath(source, ""); })) {
        return;
    }
    auto* dialog = new QInputDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("TACO's Tensor Folder"));
    dialog->setLabelText(
        QObject::tr("This opens minmax-%1[-variant].tns, and writes it first if it is missing.\nVariant, if any:")
            .arg(source.tuning().shape.value_or(Shape()).order()));
    QObject::connect(dialog, &QInputDialog::textValueSelected, &workspace,
                     [&workspace, source](const QString& variant) {
                         workspace.opener().openFromTacoFolder(source, variant.trimmed(), false);
                     });
    dialog->open();
}

void askToReplaceTacoFile(QWidget* window, Workspace& workspace, const QString& message, const Source& source,
                          const QString& variant)
{
    auto* box =
        new QMessageBox(QMessageBox::Question, QObject::tr("Replace the File?"), {}, QMessageBox::Cancel, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(message);
    box->setDefaultButton(QMessageBox::Cancel);
    QPushButton* replace = box->addButton(QObject::tr("Replace"), QMessageBox::DestructiveRole);
    replace->setObjectName(QStringLiteral("Replace"));
    QObject::connect(replace, &QPushButton::clicked, &workspace,
                     [&workspace, source, variant] { workspace.opener().openFromTacoFolder(source, variant, true); });
    box->open();
}

} // namespace tenscope::ui
