# Writes each configuration in the Markdown pages to a file, such as web-1.conf.
# One is an indented block that starts with a [group], or a block fenced as ini.

function begin(  page) {
  page = FILENAME
  gsub(/^.*\/|\.md$/, "", page)
  file = page "-" ++count[page] ".conf"
}

/^```/ {
  file = ""
  fenced = /ini$/
  if (fenced)
    begin()
  next
}
fenced { print >file; next }
/^    \[[a-z]+( .*)?\]$/ && !file { begin() }
/^[^ ]/ { file = "" }
file { print substr($0, 5) >file }
