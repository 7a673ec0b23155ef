# shellcheck shell=bash
# The linters, which run side by side. Each takes its files from the tree, so a
# new file is never left out.
source "$(dirname "${BASH_SOURCE[0]}")/steps.sh"

# tree_files PATTERN...: every such file that git does not ignore.
tree_files() {
  local file
  git rev-parse --git-dir >/dev/null 2>&1 || die "the linters need a git checkout"
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    [[ ! -f $file ]] || echo "$file"
  done
}

# each_c_file COMMAND...: runs the command in the build folder on every C file
# of the build, which takes the place of {}, followed by the compiler's options.
each_c_file() {
  local flags
  cd "$build" || return
  mapfile -t flags < <(make_in . --jobs 1 print-DEFS print-DEFAULT_INCLUDES print-AM_CPPFLAGS print-AM_CFLAGS)
  make_in . print-DIST_SOURCES | sed -n 's|.*\.c$|../&|p' | sort -u |
    xargs -P "$jobs" -I {} "$@" "${flags[@]}"
}

lint_c_layout() {
  tree_files '*.[ch]' | xargs clang-format --dry-run --Werror
}

lint_c() {
  each_c_file clang-tidy --quiet {} -- 2>&1 | { grep -v 'warnings\? generated' || :; }
}

lint_shell() {
  {
    tree_files '*.sh' '*.bash' '*.bats'
    tree_files | xargs awk 'FNR == 1 && /^#!.*\/(env )?(ba)?sh$/ { print FILENAME } { nextfile }'
  } | sort -u | xargs shellcheck
}

lint_python() {
  local tools status=0
  tools=$(venv lint scripts/requirements/lint.txt)/bin
  tree_files '*.py' | xargs -r "$tools/ruff" check || status=1
  tree_files '*.py' | xargs -r "$tools/ruff" format --diff || status=1
  # A folder at a time, since scripts in different folders may share a name.
  # shellcheck disable=SC2016
  tree_files '*.py' | xargs -r dirname | sort -u |
    xargs -r -n 1 sh -c '"$0" "$1"/*.py' "$tools/mypy" || status=1
  return "$status"
}

lint_javascript() {
  local folder status=0
  # Debian's ESLint needs that path under any node but Debian's.
  tree_files '*.js' | NODE_PATH=/usr/share/nodejs xargs -r eslint --max-warnings 0 || status=1
  # A folder at a time, since each is a page of its own.
  while read -r folder; do
    tsc --allowJs --checkJs --noEmit --strict --target es2021 --module es2020 \
      --moduleResolution node --lib es2021,dom,dom.iterable --typeRoots "$folder" --skipLibCheck "$folder"/*.js || status=1
  done < <(tree_files '*.js' | xargs -r dirname | sort -u)
  return "$status"
}

lint_man_pages() {
  local warnings
  warnings=$(tree_files '*.[1-8]' | xargs -r -n 1 groff -k -t -man -Tutf8 -ww -z 2>&1) || :
  echo "$warnings"
  [[ -z $warnings ]]
}

stage_lint() {
  step clang-tidy lint_c &
  step clang-format lint_c_layout &
  step shellcheck lint_shell &
  step "ruff and mypy" lint_python &
  step "eslint and tsc" lint_javascript &
  step "man pages" lint_man_pages &
  wait
}
