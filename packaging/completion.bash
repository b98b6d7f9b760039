# shellcheck shell=bash
# Completion for mpilimits. Every word comes from the program itself.
_mpilimits() {
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]:-} words=
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    if [ "$COMP_CWORD" = 1 ]; then
        words="--help --version $("$program" --help | awk '/^  [a-z]/ { print $1 }')"
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | grep -oE '^ +(-h, )?--[a-z-]+' | grep -o -- '--.*')
    elif [ "$previous" = --plan ]; then
        words=$("$program" list | sed -n 's/^Plans: //p' | tr -d ,)
    elif [[ $command =~ ^(run|list)$ && $previous != --* ]]; then
        words=$("$program" list | awk 'NF == 0 { exit } NR > 1 { print $1 }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _mpilimits mpilimits
