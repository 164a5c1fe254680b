#!/bin/sh
# Makes the test sounds with SoX, oggenc and LAME, so that the decoders are checked
# against other programs' encoders. Each *.want.wav is SoX's own decoding.
# tones.tcw is tones.wav through Kirikiri's tcwfcomp, whose source is in krkrz/krkr2.
set -e
cd "$(dirname "$0")"
sox -D -n -r 8000 -b 16 -c 2 tones.wav synth 0.2 sine 440 sine 660 vol 0.5
for encoding in ms-adpcm ima-adpcm a-law mu-law; do
	sox -D tones.wav -e $encoding $encoding.wav
	sox -D $encoding.wav -e signed -b 16 $encoding.want.wav
done
sox -D tones.wav -b 8 8-bit.wav
sox -D tones.wav -b 24 24-bit.wav
sox -D tones.wav -b 32 32-bit.wav
sox -D tones.wav -e float -b 32 float.wav
sox -D tones.wav -e float -b 64 double.wav
oggenc -Q --serial 1 -q 8 -o tones.ogg tones.wav
sox -D -n -r 22050 -b 16 -c 2 sweep.wav synth 4 sine 200-4000 sine 3000-100 vol 0.5
oggenc -Q --serial 1 -q 2 -o sweep.ogg sweep.wav
lame --quiet -V 7 --add-id3v2 --tt sweep sweep.wav sweep.mp3
sox -D -n -r 8000 -b 16 -c 1 sweep.wav trim 0 0
oggenc -Q --serial 1 -o empty.ogg sweep.wav
rm sweep.wav
