# Completion of reticle's command line, for bash.
# shellcheck shell=bash

# Offers the words of $1 that start as the word at the cursor does.
_reticle_words() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$word")
}

# Offers files, narrowed by the arguments, which are for compgen; and folders.
_reticle_paths() {
    compopt -o filenames -o plusdirs 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$word")
}

_reticle_options() {
    local project='--data --library'
    local playing="$project --size --scale --headless --seed --allow-net --timeout --memory --disk"
    case ${COMP_WORDS[1]} in
    new) _reticle_words '--template' ;;
    test) _reticle_words "$playing --only" ;;
    check) _reticle_words "$project --json" ;;
    export) _reticle_words "$project -o --include --size --allow-net" ;;
    studio) _reticle_words --port ;;
    debug) _reticle_words --help ;;
    serve) _reticle_words "$project --port --lan --develop --include --size --allow-net" ;;
    assets | trash) _reticle_words '--data' ;;
    *) _reticle_words "$playing --unpaced --frames --screenshot --gif --input --record --profile --watch --no-watch --catch-up --player --develop --help --version" ;;
    esac
}

_reticle_projects() {
    _reticle_paths -f -X '!*.lua'
    _reticle_paths -f -X '!*.zip'
    _reticle_paths -f -X '!*.codea'
}

_reticle_operands() {
    case $COMP_CWORD:${COMP_WORDS[1]} in
    1:*) _reticle_words 'run new test debug check export serve studio assets trash' && _reticle_projects ;;
    2:assets) _reticle_words 'add list' ;;
    2:trash) _reticle_words 'list restore' ;;
    *:new | *:trash) ;;
    *) _reticle_projects ;;
    esac
}

_reticle() {
    local word=$2 previous=$3
    COMPREPLY=()
    case $previous in
    --size | --scale | --frames | --seed | --timeout | --memory | --disk | --only | --port) ;;
    --template) _reticle_words '2d 3d' ;;
    --data | --library) _reticle_paths -d ;;
    --screenshot | --gif | --input | --record | --profile | -o | --include) _reticle_paths -f ;;
    *) if [[ $word == -* ]]; then _reticle_options; else _reticle_operands; fi ;;
    esac
}

complete -F _reticle reticle
