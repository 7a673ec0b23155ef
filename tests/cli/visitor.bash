# shellcheck shell=bash
# A gallery, and a film of one of its people, under names that a shell, a launch
# line or JSON could mistake for syntax.

visitor='O'\''Neil, "Jo" <b>&'
gallery=$BATS_FILE_TMPDIR/'my "home" \ ! (1)$.gallery'
film=$BATS_FILE_TMPDIR/'a b'\''s "film" ! a=b\c,d;.mp4'

# The film is 320x240 and lasts a second; the visitor's picture in it is not
# one of those enrolled.
make_visitor_fixtures() {
  need_models
  need_orl
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  local people photos
  mapfile -t people < <(find "$SRCIRLS_TEST_ORL" -name '*.pgm' -printf '%h\n' |
    sort | uniq -c | sort -srn | awk 'NR <= 3 { $1 = ""; print substr($0, 2) }')
  photos=("${people[0]}"/*.pgm)
  mkdir -p "people/$visitor"
  cp "${photos[@]:1}" "people/$visitor"
  cp -r "${people[@]:1}" people
  srcirls-gallery build "$gallery" people
  ffmpeg -nostdin -v error -loop 1 -r 15 -i "${photos[0]}" -f lavfi -i anullsrc -t 1 \
    -vf pad=320:240:160:80:gray -pix_fmt yuv420p -c:v libx264 -g 5 "$film"
}
