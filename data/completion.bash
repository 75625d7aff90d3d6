# shellcheck shell=bash disable=SC2207
# Completion for diorama and diorama-tool. Commands and options come from the programs' own --help.

_diorama()
{
    local cur prev words cword split
    _init_completion -s || return
    local scenes='@(diorama|osg|osgt|osgb|ive|flt|gltf|glb|obj|stl|ply|fbx|dae|3ds|ac|las|b3dm|i3dm|pnts|cmpt|json|xml)'
    local command=()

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
        if [[ ${command[0]-} == render ]]; then
            _filedir '@(png|jpg|jpeg)'
        else
            _filedir "$scenes"
        fi
        return
    fi

    # do FILE QUERY OPERATION NAME=VALUE...
    if [[ ${command[0]-} == "do" && $cur != -* && $prev != --time ]] && ((cword >= 4)); then
        local listing
        listing=$(LC_ALL=C "$1" operations 2>/dev/null)
        if ((cword == 4)); then
            COMPREPLY=($(compgen -W "$(awk '/^[a-z]/ { print $1 }' <<<"$listing")" -- "$cur"))
        else
            compopt -o nospace
            COMPREPLY=($(compgen -W "$(awk -v name="${words[4]}" '/^[a-z]/ { own = $1 == name } own && /^  / { print $1 "=" }' <<<"$listing")" -- "$cur"))
        fi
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
