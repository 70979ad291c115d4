# shellcheck shell=bash
# Completion for tenscope. Commands, flags and their choices come from the program's own help; all else is a file.
_tenscope() {
    local program=$1 word=$2 before=$3 command=${COMP_WORDS[1]} commands help choices=
    commands=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -e "$command" <<<"$commands"; then
        help=$("$program" "$command" --help)
    else
        help=$("$program" --help)
    fi
    # A long flag's help starts on the next line.
    help=$(sed -z 's/\n \{20,\}/  /g' <<<"$help")

    if [[ $word == -* ]]; then
        choices=$(sed -n 's/^  \(-.,\)\?\(--[a-z-]\+\).*/\2/p' <<<"$help")
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        choices=$(sed -n "s/^  $before [A-Z]* .*: \([a-z0-9, -]*\)$/\1/p; s/^  $before \([a-z0-9]*|[a-z0-9|]*\) .*/\1/p" <<<"$help")
    elif ((COMP_CWORD == 1)); then
        choices=$commands
        compopt -o filenames 2>/dev/null
    elif ((COMP_CWORD == 2)); then
        choices=$(sed -n '/^Generators/,/^$/s/^  \([a-z-]\+\).*/\1/p' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(
        compgen -W "${choices//[,|]/ }" -- "$word"
        ((COMP_CWORD > 1)) || compgen -f -- "$word"
    )
}
complete -o default -F _tenscope tenscope
