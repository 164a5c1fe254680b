#!/bin/sh
# Makes the test video with FFmpeg: 50 frames in two seconds. The left half of frame n has the luminance
# 20 + 4n, and the right half is red. A tone is on the left for a second, and then on the right.
set -e
cd "$(dirname "$0")"
ffmpeg -v error -y \
	-f lavfi -i "nullsrc=s=64x48:r=25,format=yuv420p,geq='if(lt(X,W/2),20+4*N,81)':'if(lt(X,W/2),128,90)':'if(lt(X,W/2),128,240)'" \
	-f lavfi -i "aevalsrc='lt(t,1)*sin(2*PI*1000*t)/2|gte(t,1)*sin(2*PI*1000*t)/2':s=32000" \
	-t 2 -c:v mpeg1video -g 9 -bf 2 -q:v 1 -qmin 1 -c:a mp2 -b:a 64k -bitexact -f mpeg counter.mpg
