pipelinesdir = $(pkgdatadir)/pipelines
dist_pipelines_DATA = %D%/common.sh
dist_pipelines_SCRIPTS = \
	%D%/quiet-recording \
	%D%/raspberry-pi \
	%D%/rtsp \
	%D%/upstream-boxes \
	%D%/video-file \
	%D%/webcam \
	%D%/webcam-mjpeg

BATS_TESTS += tests/cli/pipelines.bats
EXTRA_DIST += tests/cli/visitor.bash
dist_doc_DATA += docs/webcam.md docs/webcam.jpg

# What tries the product as a whole.
BATS_TESTS += tests/cli/docs.bats tests/cli/privacy.bats tests/cli/soak.bats
EXTRA_DIST += bench/soak/run bench/soak/scene.py bench/soak/soak.py \
	tests/cli/docs/0.1.0 tests/cli/docs/commands.awk tests/cli/docs/not-run.txt \
	tests/cli/docs/stand-ins/gst-launch-1.0 tests/cli/docs/stand-ins/ssh
