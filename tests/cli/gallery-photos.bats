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
  convert clean.png -rotate 270 +repage -strip -write forms/exif6.png -quality 90 forms/exif6.webp
  exiftool -q -overwrite_original -n -Orientation=6 forms/exif6.png
  exiftool -q -overwrite_original -n -Orientation=6 -ExifByteOrder=II forms/exif6.webp
  convert clean.png forms/plain.JPG
  convert clean.png -interlace JPEG forms/progressive.jpeg
  head -c -2 forms/plain.JPG >forms/no-end-marker.jpg
  head -c -1 forms/progressive.jpeg >forms/half-an-end-marker.jpg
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
  [[ $(wc -l <"$BATS_TEST_TMPDIR/lines") == 27 ]]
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
  [[ $output == *"32 people, 32 faces"* ]]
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

@test "a JPEG that stops between scans, or just short of its end, is truncated" {
  last_scan=$(LC_ALL=C grep -obUaP '\xff\xda' forms/progressive.jpeg | tail -n 1 | cut -d: -f1)
  head -c "$last_scan" forms/progressive.jpeg >"$BATS_TEST_TMPDIR/scans.jpg"
  head -c -12 forms/plain.JPG >"$BATS_TEST_TMPDIR/short.jpg"
  run -1 gallery identify two.gallery "$BATS_TEST_TMPDIR"/{scans,short}.jpg
  [[ $(grep -c 'the picture is truncated$' <<<"$output") == 2 ]]
}

@test "a camera's raw file is refused, and not read by its thumbnail" {
  cd "$BATS_TEST_TMPDIR"
  for kind in nef dng; do cp "$BATS_FILE_TMPDIR/forms/scan.tif" "$kind.tif"; done
  exiftool -q -overwrite_original -n -IFD0:SubfileType=1 nef.tif
  exiftool -q -overwrite_original -DNGVersion=1.4.0.0 dng.tif
  printf 'II*\0\x10\0\0\0CR\2\0\0\0\0\0' >cr2.tif
  printf '\0\0\0\x18ftypcrx \0\0\0\1crx isom' >cr3.tif
  printf 'FUJIFILMCCD-RAW 0201FF383501' >raf.tif
  for kind in nef dng cr2 cr3 raf; do
    mv "$kind.tif" "photo.$kind"
    run -1 gallery identify "$BATS_FILE_TMPDIR/two.gallery" "photo.$kind"
    [[ $output == *"photo.$kind: it is a camera's raw file"*"export it as JPEG" ]]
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
