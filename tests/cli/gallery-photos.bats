#!/usr/bin/env bats
# One portrait in every form that people save photos in.
# shellcheck disable=SC2154 # Bats sets stderr

load ../support/helpers
load gallery

# The turns that each EXIF orientation, from 2, undoes.
undone=(-flop "-rotate 180" -flip -transpose "-rotate 270" -transverse "-rotate 90")

setup_file() {
  [[ -d ${SRCIRLS_MODEL_DIR-} && -d ${SRCIRLS_TEST_ORL-} ]] || return 0
  cd "$BATS_FILE_TMPDIR" || return
  mkdir -p forms people/{Ada,Bob}
  cp "$(orl 5 2)" "$(orl 5 3)" people/Ada
  cp "$(orl 6 2)" "$(orl 6 3)" people/Bob
  gallery build two.gallery people
  convert "$(orl 5 1)" -resize 200% -bordercolor gray25 -border 60x30 -gravity east -chop 30x0 \
    +repage -type TrueColor +level-colors '#100800,#ffe0c0' PNG24:clean.png

  for orientation in 2 3 4 5 6 7 8; do
    # shellcheck disable=SC2086
    convert clean.png ${undone[orientation - 2]} +repage "forms/exif$orientation.jpg"
    exiftool -q -overwrite_original -n -Orientation="$orientation" "forms/exif$orientation.jpg"
  done
  convert clean.png forms/plain.JPG
  convert clean.png -interlace JPEG forms/progressive.jpeg
  convert clean.png -colorspace CMYK forms/cmyk.jpg
  cat forms/plain.JPG clean.png >forms/with-trailer.jpg
  convert clean.png -alpha set -region 20x280+0+0 -alpha transparent +region PNG32:forms/alpha.png
  convert clean.png PNG8:forms/palette.png
  convert clean.png -interlace PNG PNG48:forms/deep.png
  cwebp -quiet -q 90 clean.png -o forms/lossy.webp
  heif-enc -q 80 clean.png -o forms/phone.HEIC >/dev/null
  convert clean.png -compress LZW forms/scan.tif
  convert clean.png -depth 16 forms/deep.tiff
  convert clean.png forms/windows.bmp
  convert clean.png -depth 8 forms/grey.pgm
  convert clean.png -depth 16 forms/deep.pgm
  cp clean.png forms/really-png.jpg
  cp forms/plain.JPG forms/no-extension

  mkdir other
  for angle in 90 180 270; do convert clean.png -rotate "$angle" "other/turned$angle.png"; done
  convert "$(orl 5 1)" -shave 6x12 -resize 900% other/filled.jpg
  ffmpeg -v error -i clean.png -vf scale=6928:6928:flags=bilinear -q:v 8 other/48-megapixels.jpg
}

setup() {
  need_faces
  cd "$BATS_FILE_TMPDIR" || return
}

@test "every form is named, with the box and score of the clean one" {
  clean=$(gallery identify two.gallery clean.png --json | jq '.faces[0]')
  gallery identify two.gallery forms --json >"$BATS_TEST_TMPDIR/lines"
  [[ $(wc -l <"$BATS_TEST_TMPDIR/lines") == 23 ]]
  # shellcheck disable=SC2016
  run -0 jq -c --argjson clean "$clean" 'select([.faces[] | .name == "Ada" and
    (.score - $clean.score | fabs) < 0.03 and
    ([.box, $clean.box] | transpose | all(.[0] - .[1] | fabs <= 5))] != [true])' "$BATS_TEST_TMPDIR/lines"
  [[ -z $output ]]
}

@test "a turned, a full and a huge portrait are named" {
  [[ $(named two.gallery other | xargs) == "Ada Ada Ada Ada Ada" ]]
}

@test "every form can be enrolled, as the same face" {
  mkdir "$BATS_TEST_TMPDIR/each"
  for file in forms/* other/*; do
    mkdir "$BATS_TEST_TMPDIR/each/${file##*/}"
    ln -s "$PWD/$file" "$BATS_TEST_TMPDIR/each/${file##*/}/"
  done
  run -0 gallery build "$BATS_TEST_TMPDIR/all" "$BATS_TEST_TMPDIR/each"
  [[ $output == *"28 people, 28 faces"* ]]
  # Alone in a gallery, each names another photo of the person.
  for name in exif6.jpg cmyk.jpg phone.HEIC turned180.png filled.jpg 48-megapixels.jpg; do
    gallery add "$BATS_TEST_TMPDIR/$name" --create Ada "$BATS_TEST_TMPDIR/each/$name"
    [[ $(named "$BATS_TEST_TMPDIR/$name" "$(orl 5 3)" "$(orl 6 1)" | xargs) == "Ada null" ]]
  done
}

@test "a truncated picture of any kind is refused by name" {
  mkdir "$BATS_TEST_TMPDIR/cut"
  for file in forms/*; do
    [[ $file == *trailer* ]] ||
      head -c $(($(stat -c %s "$file") * 3 / 4)) "$file" >"$BATS_TEST_TMPDIR/cut/${file##*/}"
  done
  run -1 --separate-stderr gallery identify two.gallery "$BATS_TEST_TMPDIR"/cut/*
  [[ -z $output ]]
  for file in "$BATS_TEST_TMPDIR"/cut/*; do
    grep -F "$file: the picture " <<<"$stderr"
  done
}

@test "a loader that is missing is named" {
  grep -v '^#' "$(pkg-config --variable=gdk_pixbuf_cache_file gdk-pixbuf-2.0)" |
    awk -v RS= -v ORS='\n\n' '!/webp/' >"$BATS_TEST_TMPDIR/loaders"
  export GDK_PIXBUF_MODULE_FILE=$BATS_TEST_TMPDIR/loaders
  run -1 gallery identify two.gallery forms/lossy.webp
  [[ $output == *"lossy.webp: "*"install the package webp-pixbuf-loader" ]]
  run gallery doctor
  [[ $output == *"MISSING  WebP: install the package webp-pixbuf-loader"* ]]
}
