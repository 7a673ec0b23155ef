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
  convert forms/exif6.jpg forms/exif-after-pixels.png
  convert clean.png forms/plain.JPG
  { printf '\xff\xd8\0\0' && tail -c +3 forms/plain.JPG; } >forms/stray-bytes.jpg
  convert clean.png -interlace JPEG forms/progressive.jpeg
  head -c -2 forms/plain.JPG >forms/no-end-marker.jpg
  head -c -1 forms/progressive.jpeg >forms/half-an-end-marker.jpg
  convert clean.png -colorspace CMYK forms/cmyk.jpg
  cat forms/plain.JPG clean.png >forms/with-trailer.jpg
  convert clean.png -alpha set -region 20x280+0+0 -alpha transparent +region PNG32:forms/alpha.png
  convert clean.png PNG8:forms/palette.png
  convert clean.png -interlace PNG PNG48:forms/deep.png
  cwebp -quiet -q 90 clean.png -o forms/lossy.webp
  convert clean.png -negate second.png
  img2webp -lossy -q 90 clean.png second.png -o forms/animated.webp 2>/dev/null
  ffmpeg -v error -i clean.png forms/new.jxl
  heif-enc -q 80 clean.png -o forms/phone.HEIC >/dev/null
  convert clean.png -compress LZW forms/scan.tif
  convert clean.png -depth 16 forms/deep.tiff
  convert clean.png second.png forms/two-pages.tif
  convert clean.png forms/windows.bmp
  convert clean.png BMP2:forms/old.bmp
  convert clean.png -colorspace Gray forms/grey.jpg
  convert clean.png -colorspace Gray -alpha set -define png:color-type=4 forms/grey-alpha.png
  convert clean.png -depth 8 -compress none forms/text.ppm
  convert clean.png -depth 10 forms/ten-bits.pgm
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
  [[ $(wc -l <"$BATS_TEST_TMPDIR/lines") == 37 ]]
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
  [[ $output == *"42 people, 42 faces"* ]]
  # Alone in a gallery, each names another photo of the person.
  for name in exif6.jpg cmyk.jpg phone.HEIC turned180.png filled.jpg 48-megapixels.jpg; do
    gallery add "$BATS_TEST_TMPDIR/$name" --create Ada "$BATS_TEST_TMPDIR/each/$name"
    [[ $(named "$BATS_TEST_TMPDIR/$name" "$(orl 5 3)" "$(orl 6 1)" | xargs) == "Ada null" ]]
  done
}

@test "a truncated picture of any kind is refused by name" {
  mkdir "$BATS_TEST_TMPDIR/cut"
  for file in forms/*; do
    # In these, the cut would spare the first picture.
    [[ $file == *trailer* || $file == *two-pages* ]] ||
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

@test "a PNG that lacks its last rows is refused" {
  convert clean.png -strip PNG24:- | head -c -40 >"$BATS_TEST_TMPDIR/short.png"
  run -1 gallery identify two.gallery "$BATS_TEST_TMPDIR/short.png"
  [[ $output == *truncated* ]]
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

@test "only the first frame of a long animation is decoded" {
  need_plain_build "a cap on memory"
  cd "$BATS_TEST_TMPDIR"
  convert -size 1920x1920 xc:white frame.png
  cwebp -quiet -lossless frame.png -o frame.webp
  # shellcheck disable=SC2046
  webpmux $(yes -- '-frame frame.webp +40' | head -n 300) -o long.webp 2>/dev/null
  sketch_people in 2 1
  gallery build g in --cropped
  # All frames would take 4.4 GB.
  run -0 capped gallery identify g long.webp
}

@test "other kinds of picture are refused, whatever libvips could do with them" {
  cd "$BATS_TEST_TMPDIR"
  for kind in tga ico xpm jp2; do
    convert "$BATS_FILE_TMPDIR/clean.png" -resize 200x200 "$kind:$kind.jpg"
  done
  echo '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>' >svg.jpg
  run -1 --separate-stderr gallery identify "$BATS_FILE_TMPDIR/two.gallery" ./*.jpg
  [[ -z $output && $(grep -cE 'convert it to JPEG$|it is not a picture$' <<<"$stderr") == 5 ]]
}

@test "a GIF is read as a clip" {
  convert -delay 10 clean.png -duplicate 9 "$BATS_TEST_TMPDIR/clip.gif"
  [[ $(named two.gallery "$BATS_TEST_TMPDIR/clip.gif") == Ada ]]
}

@test "no photo is decoded into the temporary folder" {
  cp other/48-megapixels.jpg "$BATS_TEST_TMPDIR/large.jpg"
  exiftool -q -overwrite_original -n -Orientation=2 "$BATS_TEST_TMPDIR/large.jpg"
  [[ $(TMPDIR=$PWD/missing named two.gallery "$BATS_TEST_TMPDIR/large.jpg") == Ada ]]
}

@test "libvips is loaded for a photo, and for nothing else" {
  libraries() { LD_DEBUG=files "$@" 2>&1 | grep -o 'calling init: .*'; }
  [[ $(libraries srcirls-gallery identify two.gallery clean.png) == *libvips* ]]
  run -0 libraries srcirls-gallery info two.gallery
  [[ $output == *libsrcirls* && $output != *libvips* ]]
  run -0 libraries gst-launch-1.0 videotestsrc num-buffers=1 ! srcirlsrec gallery=two.gallery ! fakesink
  [[ $output == *libsrcirls* && $output != *libvips* ]]
}

@test "a loader that is missing is named" {
  # libvips looks here for its modules, which hold the loaders of HEIC and JPEG XL.
  export VIPSHOME=$BATS_TEST_TMPDIR
  run -1 gallery identify two.gallery forms/new.jxl
  [[ $output == *"new.jxl: the installed libvips has no loader for JPEG XL" ]]
  run gallery doctor
  [[ $output == *"found    WebP"*"MISSING  JPEG XL"* ]]
}
