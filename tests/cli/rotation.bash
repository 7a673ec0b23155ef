# shellcheck shell=bash

# tag_rotation FROM TO DEGREES: copies a video, and tells players to turn it
# anticlockwise. FFmpeg 5 lacks the first way, and FFmpeg 7 ignores the second.
tag_rotation() {
  ffmpeg -nostdin -v quiet -display_rotation "$3" -i "$1" -c copy "file:$2" ||
    ffmpeg -nostdin -v error -i "$1" -c copy -metadata:s:v rotate="$3" "file:$2"
}
