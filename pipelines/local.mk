pipelinesdir = $(pkgdatadir)/pipelines
dist_pipelines_DATA = %D%/common.sh
dist_pipelines_SCRIPTS = \
	%D%/raspberry-pi \
	%D%/rtsp \
	%D%/upstream-boxes \
	%D%/video-file \
	%D%/webcam \
	%D%/webcam-mjpeg

BATS_TESTS += tests/cli/pipelines.bats
EXTRA_DIST += tests/cli/visitor.bash
dist_doc_DATA += docs/webcam.md
