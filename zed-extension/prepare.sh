#!/usr/bin/env bash
# Makes this folder ready for Zed's "install dev extension": writes extension.toml, and copies the
# queries of the commit whose grammars Zed will fetch.
set -euo pipefail
cd "$(dirname "$0")"

usage="usage: prepare.sh [--repository URL] [--commit REVISION] [--grammars FOLDER]

  --repository  where Zed fetches the grammars from [default: this checkout]
  --commit      the commit that it fetches, which this checkout must have too [default: HEAD]
  --grammars    the repository's folder that holds ips/, motion/ and mesa/ [default: grammars]"
languages=(ips motion mesa)
queries=(highlights outline indents brackets)

fail() {
  echo "$1" >&2
  exit 2
}

repository='' revision=HEAD grammars=grammars
while (($#)); do
  case $1 in
    --repository) repository=${2-} ;;
    --commit) revision=${2-} ;;
    --grammars) grammars=${2-} ;;
    -h | --help) echo "$usage" && exit ;;
    *) fail "$usage" ;;
  esac
  [[ ${2-} ]] || fail "$1 needs a value"
  shift 2
done
grammars=${grammars%/}

root=$(git rev-parse --show-toplevel 2>/dev/null) || fail "Zed fetches grammars with git, so this must be a git checkout"
commit=$(git rev-parse --quiet --verify "$revision^{commit}") || fail "this checkout has no commit $revision"
if [[ -z $repository ]]; then
  # Git decodes a file's URL, and Zed does not know its own clone again if the URL has a space.
  repository=${root//%/%25}
  repository=file://${repository// /%20}
fi

for language in "${languages[@]}"; do
  for file in src/parser.c $(printf 'queries/%s.scm ' "${queries[@]}"); do
    git cat-file -e "$commit:$grammars/$language/$file" 2>/dev/null || fail "$revision has no $grammars/$language/$file"
  done
done
if [[ $revision == HEAD && $(git status --porcelain -- "$root/$grammars") ]]; then
  echo "note: Zed will not see the changes in $grammars/ until they are committed" >&2
fi

for language in "${languages[@]}"; do
  for query in "${queries[@]}"; do
    git cat-file blob "$commit:$grammars/$language/queries/$query.scm" >"languages/$language/$query.scm"
  done
done

quoted() { printf '"%s"' "$(sed 's/[\\"]/\\&/g' <<<"$1")"; }
{
  echo "# Written by prepare.sh from extension.template.toml."
  grep '^version = ' Cargo.toml | head -n 1
  echo "repository = $(quoted "$repository")"
  grep -v '^#' extension.template.toml
  for language in "${languages[@]}"; do
    printf '\n[grammars.%s]\nrepository = %s\nrev = "%s"\npath = %s\n' \
      "$language" "$(quoted "$repository")" "$commit" "$(quoted "$grammars/$language")"
  done
} >extension.toml

# Zed refuses the clones of an earlier install if they are of another repository.
for language in "${languages[@]}"; do rm -rf "grammars/$language" "grammars/$language.wasm"; done

echo "In Zed, run \"zed: install dev extension\" and choose $PWD"
