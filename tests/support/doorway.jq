# Scores the frames of the doorway clip, slurped, against its labelled boxes.
# $truth is faces.tsv, and $enrolled has a name a line.

def overlap($a; $b):
  def span($i): [0, ([$a[$i] + $a[$i + 2], $b[$i] + $b[$i + 2]] | min) - ([$a[$i], $b[$i]] | max)] | max;
  (span(0) * span(1)) as $common | $common / ($a[2] * $a[3] + $b[2] * $b[3] - $common);

def nearest($box): map(select(overlap(.box; $box) >= 0.3)) | max_by(overlap(.box; $box));
def share(condition): (map(select(condition)) | length) / length;

($enrolled | split("\n") | map({(.): true}) | add) as $is_enrolled
| ($truth | rtrimstr("\n") | split("\n")[1:] | map(split("\t") | {frame: .[0], person: .[1], box: (.[2:] | map(tonumber))})
  | group_by(.frame) | map({(.[0].frame): .}) | add) as $labels
| map({faces, labels: ($labels[.time * 30 | round | tostring] // [])})
| [.[] | .labels as $here | .faces[] | .box as $box | .person = ($here | nearest($box).person) | select(.person)] as $found
| [.[] | .faces as $here | .labels[] | select(.box[2] >= 32) | .box as $box | .face = ($here | nearest($box))] as $wide
| ($found | map(select(.status == "unknown").person) | unique) as $unknown
| {
    frames: length,
    people_named: ($found | map(select(.name == .person).person) | unique | length),
    wrong_names: ($found | map(select(.name and .name != .person)) | length),
    strangers_unknown: ($unknown | map(select($is_enrolled[.] | not)) | length),
    enrolled_unknown: ($unknown | map(select($is_enrolled[.])) | length),
    boxed: ($wide | share(.face)),
    named: ($wide | map(select($is_enrolled[.person])) | share(.face.name == .person)),
    tracks_a_person: ($wide | map(select(.face) | [.person, .face.track]) | unique | length / (map(.[0]) | unique | length))
  }
