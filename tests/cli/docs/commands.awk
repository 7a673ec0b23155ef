# Prints the commands in a Markdown page's code blocks, one a line.
#
# In a block with prompts, they are the lines after "$ ". Any other block is all
# commands if it starts like one; output, formulas and settings do not.

function starts_like_a_command(line) {
  return line ~ /^(#|([A-Z_]+=[^ ]* )*[.\/]*[a-z][-a-z0-9_.\/]*( |$))/ &&
    line !~ /^[^ ]+ +(=|->|\()/ && line !~ /^\/[^ ]*$/
}

function take(line) {
  sub(/^ +/, "", line)
  if (line == "")
    return
  if (kind == "")
    kind = line ~ /^\$ / ? "prompts" : starts_like_a_command(line) ? "commands" : "other"
  if (begun == "" && kind != "commands" && !(kind == "prompts" && sub(/^\$ /, "", line)))
    return
  if (sub(/\\$/, "", line)) {
    begun = begun line
  } else if (line !~ /^#/) {
    sub(/ +# .*/, "", line)
    print begun line
    begun = ""
  }
}

/^ *```/ {
  fenced = !fenced
  kind = !fenced || /```(sh|bash|shell|console)?$/ ? "" : "other"
  next
}
fenced { take($0); next }
/^ *$/ { may_start = 1; next }
/^    / && may_start { take($0); next }
{ may_start = 0; kind = "" }
