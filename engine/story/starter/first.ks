; The story starts here. A line that begins with ; is a comment, and one with * is a label.
; [l] waits for a click, [p] waits at the end of a page, [r] breaks the line and [cm] clears the text.

; A macro is a tag of your own. This one fades to another background.
[macro name=scene]
[backlay]
[image storage=%storage layer=base page=back]
[trans method=crossfade time=800]
[wt]
[endmacro]

[title name="My Story" subtitle="Made with krkr" menu=true]

*start|The harbour
[playbgm storage=theme]
[scene storage=dusk]
The last ferry leaves at sunset, and you have a ticket.[p][cm]

[image storage=mina layer=0 visible=true pos=left]
"Going already?" says Mina.[l] "You will miss the stars."[p][cm]

What do you do?[r]
[link target=*stay]Stay for the stars[endlink][r]
[link target=*leave]Take the ferry[endlink]
[s]

*stay|The stars
[cm]
[eval exp="f.stayed = true"]
[scene storage=night]
One by one they come out, and Mina knows all their names.[p][cm]
[jump target=*end]

*leave|The ferry
[cm]
[layopt layer=0 visible=false]
You wave from the deck until her lantern is a speck.[p][cm]

*end|The end
[if exp="f.stayed"]
There will be another ferry tomorrow.
[else]
There will be other stars.
[endif]
[r]The End
[s]
