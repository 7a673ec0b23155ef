#!/usr/bin/env bats
# What the element offers to programs: the action signal `enrol`, and the details of a face.
# shellcheck disable=SC2154 # scenes.bash sets gallery

load ../support/helpers
load ../support/scenes

setup_file() {
  enrol_cast
}

setup() {
  enter_studio
  cp "$gallery" own.gallery
  gallery=own.gallery
  film clip.y4m 320x240 10 3 s5:120:x=70+8*t:y=40 "s12:120:x=70+8*t:y=40:enable='gte(t,1)'" "s17:120:x=70+8*t:y=40:enable='gte(t,2)'"
}

# enrols_guests COMMAND...
enrols_guests() {
  run -0 "$@" "$gallery" clip.y4m
  [[ $output == $'Guest 1: enrolled\nGuest 2: enrolled' ]]
  appearances clip.y4m | holds 'map(.name) == ["s5", "Guest 1", "Guest 2"]'
  run -1 "$@" missing.gallery clip.y4m
  [[ $output == *'Something is missing: '*missing.gallery* ]]
}

@test "the C example enrols each stranger, and nobody else" {
  enrols_guests "$SRCIRLS_TEST_BUILD/examples/enrol-guests"
}

@test "the Python example does the same" {
  gst_python -c 'import gi' || skip "needs python3-gi"
  enrols_guests gst_python "$SRCIRLS_TEST_SOURCE/examples/enrol_guests.py"
}

@test "a face's landmarks, pose and embedding are in the metadata, and follow a scaling" {
  gst_python -c 'import gi' || skip "needs python3-gi"
  spoil turned.y4m clip.y4m transpose=clock -t 1
  gst_python - <<'END'
import array, gi
gi.require_version("Gst", "1.0")
from gi.repository import Gst
Gst.init([])

def last_face(video, options):
    pipeline = Gst.parse_launch(f"srcirlssrc location={video} ! srcirlsrec gallery=own.gallery {options} ! fakesink name=sink")
    pipeline.set_state(Gst.State.PLAYING)
    pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, Gst.MessageType.EOS | Gst.MessageType.ERROR)
    frame = pipeline.get_by_name("sink").get_property("last-sample").get_buffer()
    _, faces = frame.get_custom_meta("SrcirlsMeta").get_structure().get_array("faces")
    face = faces.get_nth(0).copy()
    pipeline.set_state(Gst.State.NULL)
    return face

def numbers(face, field):
    _, values = face.get_array(field)
    return [values.get_nth(i) for i in range(values.n_values)]

face = last_face("clip.y4m", "")
(x, y, width, height), marks = numbers(face, "box"), numbers(face, "landmarks")
assert x < marks[0] < marks[4] < marks[2] < x + width and y < marks[1] < marks[5] < marks[7] < y + height
assert abs(face.get_value("roll")) < 10 and face.get_value("turn") < 0.5 and not face.has_field("embedding")
scaled = last_face("clip.y4m", "embeddings=true ! videoscale ! video/x-raw,width=640,height=480")
assert all(abs(large - 2 * small) <= 2 for small, large in zip(marks, numbers(scaled, "landmarks")))
assert abs(sum(value**2 for value in array.array("f", scaled.get_value("embedding").get_data())) - 1) < 0.001
assert abs(last_face("turned.y4m", "").get_value("roll") - 90) < 10
END
}

@test "a face is not added to the name of someone else" {
  srcirls-gallery rename "$gallery" s6 'Guest 1'
  run -0 "$SRCIRLS_TEST_BUILD/examples/enrol-guests" "$gallery" clip.y4m
  [[ $output == $'Guest 1: not enrolled\nGuest 2: enrolled' ]]
}
