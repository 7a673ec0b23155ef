# The video benchmark's scoring, on a case small enough to count.

load ../support/helpers

@test "the benchmark counts boxes, names and wrong names" {
  PYTHONPATH=$SRCIRLS_TEST_SOURCE/bench/video python3 -B - <<'END'
from accuracy import Accuracy, Face, score

left, right, tiny = (0, 0, 40, 40), (100, 0, 40, 40), (200, 0, 20, 20)
people = [Face(left, "ada"), Face(right, "stranger"), Face(tiny, "bo")]
found = {
    0: [Face((4, 4, 40, 40), "ada"), Face(right, None), Face(tiny, "bo")],
    1: [Face((30, 30, 40, 40), "ada"), Face(right, "ada"), Face(tiny, "ada")],
}
assert score({0: people, 1: people, 2: people}, found, {"ada", "bo"}) == Accuracy(
    faces=6, boxed=3, enrolled_faces=3, named=1, misnamed=2,
    people_named={"ada", "bo"}, strangers_named={"stranger"},
)
END
}
