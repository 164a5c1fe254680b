#!/bin/sh
# Makes the test video with FFmpeg, so that the decoder is checked against another program's encoder.
# zoom.yuv.gz is FFmpeg's own decoding. The video has all three kinds of picture, open groups, motion
# in both directions, a quantiser that changes, its own matrix, and sides that are no multiple of 16.
set -e
cd "$(dirname "$0")"
matrix=$(seq -s, 8 71)
ffmpeg -v error -y -f lavfi -i 'mandelbrot=s=112x80:r=25:end_pts=30,scroll=h=0.03:v=0.02,fade=in:0:12,scale=56:40' \
	-f lavfi -i sine=r=32000 -t 0.64 -c:v mpeg1video -g 6 -bf 2 -sc_threshold 1000000000 -b:v 150k -lumi_mask 0.3 -mbd rd \
	-intra_matrix "$matrix" -c:a mp2 -b:a 32k -bitexact -f mpeg zoom.mpg
ffmpeg -v error -i zoom.mpg -fps_mode passthrough -f rawvideo - | gzip -9n >zoom.yuv.gz
