# shellcheck shell=bash
# Completion of kerato for bash.
# It asks the command itself, so it knows whatever that does.

_kerato_listed() {
  "$1" list | awk -v sections="$2" '/^[a-z]/ { wanted = $1 ~ sections } wanted && /^  / { print $1 }'
}

# The command's options, and the inputs of each model that the line names.
_kerato_flags() {
  "$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n '/^Example/q;p' | grep -oE -- '--[a-z-]+'
  local word
  for word in "${COMP_WORDS[@]:2}"; do
    [[ $word == [!-]*.* ]] && "$1" show "$word" 2>/dev/null | grep -oE -- '^--[a-z0-9-]+'
  done
}

_kerato() {
  local kerato=${COMP_WORDS[0]/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
  if ((COMP_CWORD == 1)); then
    words=$("$kerato" --help | awk 'listed && /^  [a-z]/ { print $1 } /^Subcommands/ { listed = 1 }')
  elif [[ $word == -* ]]; then
    words=$(_kerato_flags "$kerato")
  elif [[ $previous == --material || $previous == --recipe || $previous == --engine ]]; then
    words=$(_kerato_listed "$kerato" "${previous#--}")
  elif [[ $previous == -* && ! $previous =~ ^--(model|against|json)$ ]]; then
    words=$("$kerato" "${COMP_WORDS[1]}" --help 2>/dev/null |
      awk -v flag="$previous" '$1 == flag && $2 ~ /^[a-z0-9|-]+$/ { gsub(/\|/, " ", $2); print $2 }')
  else
    case ${COMP_WORDS[1]},$COMP_CWORD in
      render,2) words='hair eye sphere' ;;
      bake,*) words=$(_kerato_listed "$kerato" 'exact|approximation|recipe') ;;
      show,*) words=$(_kerato_listed "$kerato" 'exact|approximation|recipe|material') ;;
      list,*) ;;
      export,*) words=$(_kerato_listed "$kerato" approximation) ;;
      *) words=$(_kerato_listed "$kerato" 'exact|approximation') ;;
    esac
  fi
  # shellcheck disable=SC2207  # None of these words has a space.
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}

complete -o default -F _kerato kerato
