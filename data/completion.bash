# shellcheck shell=bash disable=SC2207
# Completion for diorama and diorama-tool. Commands and options come from the programs' own --help.

_diorama()
{
    local cur prev words cword split
    _init_completion -s || return
    local scenes='@(diorama|osg|osgt|osgb|ive|gltf|glb|obj|stl|ply|fbx|dae|3ds|ac)' command=()

    if [[ $1 == *-tool ]]; then
        if ((cword == 1)); then
            local commands
            commands=$(LC_ALL=C "$1" --help 2>/dev/null | awk '/^  [a-z]/ { print $1 }')
            COMPREPLY=($(compgen -W "$commands --help --version" -- "$cur"))
            return
        fi
        command=("${words[1]}")
    fi

    if [[ $prev == -o || $prev == --output ]]; then
        _filedir png
        return
    fi

    local options
    options=$(LC_ALL=C "$1" "${command[@]}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[a-z-]+=?).*/\2/p')
    # No other option takes a file.
    if [[ $split == true ]] || grep -qxF -- "$prev=" <<<"$options"; then
        return
    elif [[ $cur == -* ]]; then
        COMPREPLY=($(compgen -W "${options//=/}" -- "$cur"))
    else
        _filedir "$scenes"
    fi
} && complete -F _diorama diorama diorama-tool
