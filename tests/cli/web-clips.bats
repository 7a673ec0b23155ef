# What a visit shows besides the face, and the visits as a table.
# shellcheck disable=SC2154 # the helpers set $url, $key and $watch

load ../support/helpers
load gallery
load watch
load web

# film FILE [FFMPEG OPTION]...: 40 s, with one face from 6 s to 8 s, another from
# 9 s to 11 s, and a third from 30 s to 32 s.
film() {
  need_faces
  need_command ffmpeg
  ffmpeg -nostdin -v error -f lavfi -i color=0x3050b0:s=320x240:r=10 -i "$(orl 5 1)" -i "$(orl 6 1)" -i "$(orl 11 1)" \
    -filter_complex "[0][1]overlay=20:60:enable='between(t,6,8)'[a];[a][2]overlay=200:60:enable='between(t,9,11)'[b];
      [b][3]overlay=110:60:enable='between(t,30,32)'" -t 40 -threads 1 -pix_fmt yuv420p -g 20 "${@:2}" "$1"
}

# watch_film FILE [KEY OF HISTORY]...
watch_film() {
  printf '%s\n' '[general]' gallery=home.gallery decode-all=true '[web]' port=0 '[history]' "${@:2}" '[camera door]' "uri=$1" >watch.conf
  resume
  eventually shows api/status '.cameras[0].state == "ended"'
  stop_watch
  sed -i '/^\[camera/,$d' watch.conf
  resume
}

frames_of() {
  ffmpeg -nostdin -v error -xerror -i "$1" -fps_mode passthrough -f framemd5 - | awk '!/^#/ { print $NF }' | xargs
}

@test "a clip is the camera's own frames, from before the face came" {
  film b-frames.ts -c:v libx264 -preset veryfast -bf 2 -sc_threshold 0
  film hevc.mkv -c:v libx265 -preset ultrafast -x265-params log-level=none:open-gop=0:pools=none
  for file in b-frames.ts hevc.mkv; do
    rm -rf history
    watch_film "$file"
    shows api/visits '.visits | length == 3 and all(.scene and .clip)'
    call 200 'api/visits/scene?id=1'
    [[ $(convert reply -format '%wx%h %[fx:p{66,116}.r > 0.3] %[fx:p{246,116}.r > 0.3]' info:) == '320x240 1 0' ]]
    call 200 'api/visits/clip?id=1'
    read -ra clip < <(frames_of reply)
    read -ra whole < <(frames_of "$file")
    ((${#clip[@]} >= 95 && ${#clip[@]} <= 125))
    [[ ${clip[*]:0:90} == "${whole[*]:40:90}" ]]
    stop_watch
  done
}

@test "erasing a visit erases every scene and clip that shows it" {
  need_command sqlite3
  film door.mp4 -c:v libx264 -preset ultrafast
  watch_film door.mp4
  call 200 'api/visits/clip?id=2'
  mv reply clip.mp4
  call 200 'api/visits/scene?id=2'
  mv reply scene.jpg
  is_stored clip.mp4
  is_stored scene.jpg

  call 200 api/visits/forget --data id=1
  undo=$(jq -r .undo reply)
  shows api/visits '[.visits[] | [.id, .picture, .scene, .clip]] == [[3, true, true, true], [2, true, false, false]]'
  run -1 is_stored clip.mp4
  run -1 is_stored scene.jpg
  call 200 api/undo --data "undo=$undo"
  shows api/visits '.visits | length == 3 and all(.scene and .clip)'
  call 200 'api/visits/clip?id=2'
  cmp reply clip.mp4
  stop_watch
}

@test "clips go before any visit does, and can be turned off" {
  film noisy.mp4 -c:v libx264 -preset ultrafast -b:v 500k -minrate 500k -maxrate 500k -bufsize 100k -nal-hrd cbr -f mpegts
  watch_film noisy.mp4 max-size=1M
  shows api/visits '[.visits[].clip] == [true, false, false] and all(.visits[]; .scene)'
  stop_watch
  rm -r history
  watch_film noisy.mp4 clips=false
  shows api/visits '.visits | length == 3 and all(.scene and (.clip | not))'
  call 404 'api/visits/clip?id=1'
  stop_watch
}

@test "the CSV and the summary follow the filters, and names stay text" {
  use_pinned
  gallery rename home.gallery p2 '=1+1, "Ada"'
  TZ=UTC-2 resume
  call 200 'api/visits/csv?camera=door&since=2027-01-02'
  diff reply - <<END
$(printf '\xef\xbb\xbf')visit,began,seconds,camera,status,name,stranger,reason,score
4,2027-01-04T14:00:00+02:00,5.0,"door",known,"'=1+1, ""Ada""",,,0.559
END
  shows api/visits/summary '[.summary[] | [.status, .count, .last_seen - .first_seen]] ==
    [["known", 2, 3 * 86400 + 5], ["known", 1, 5], ["unknown", 1, 5]]'
  stop_watch
}
