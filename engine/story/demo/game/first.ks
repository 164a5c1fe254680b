; The demo. Its pictures and sounds are made by ../generate.

[macro name=say][cm][font color=0xf6c97e][emb exp="mp.name"][resetfont][r][endmacro]
[macro name=next][p][cm][endmacro]

[title name="The Last Lamp" subtitle="A short story, played by krkr" graphic=night]
[image storage=dusk layer=base]
[playbgm storage=theme]

*dusk|Dusk
[backlay]
[image storage=mina layer=1 page=back visible=true left=70 top=120]
[trans method=crossfade time=700][wt]
[font size=36 color=0xf6c97e]The Last Lamp[resetfont][r]
The sun was going down on Gull Point, and one boat had not come home.[r]
[font size=20 color=0xa9b1cc]Click or press Enter to read on. The wheel goes back, and a right click opens the menu.
[next]

[say name=Mina]
You must be the new keeper. You picked a fine night for it![l]
The lamp has been sulking since Tuesday, and my brother is still out there.[next]

[say name=Mina]
Grandmother had a saying.[l][r]
「[ruby text=とう]灯[ruby text=だい]台もと[ruby text=くら]暗し」: it is darkest at the foot of the lighthouse.[next]

*night|Nightfall
[backlay]
[image storage=night layer=base page=back]
[image storage=mina layer=1 page=back mcolor=0x142450 mopacity=60]
[trans rule=tide vague=90 time=1800][wt]
Night came in with the tide. Somewhere past the rocks, a sail was feeling its way through the dark.[next]

There is time to try one thing.[r]
[link target=*lamp]Climb the stairs and coax the lamp[endlink][r]
[link target=*bell]Run to the jetty and ring the fog bell[endlink]
[s]

*lamp|The lamp
[cm][eval exp="f.guide = 'light'"]
A hundred and twelve steps. One match left.[l] You hold your breath…[next]
[backlay]
[image storage=beam layer=2 page=back visible=true left=0 top=0 index=1500]
[trans rule=lamp vague=120 time=1500][wt]
[jump target=*home]

*bell|The bell
[cm][eval exp="f.guide = 'bell'"]
The rope is stiff with salt. You hang your whole weight on it.[next]
[playse storage=bell][quake time=600 hmax=6 vmax=3]
[backlay][trans method=ripple centerx=860 centery=480 time=1800][wt]

*home|Homecoming
[image storage=boat layer=0 visible=true left=420 top=300 opacity=0]
[move layer=0 path="(540,316,255)(690,350,255)" time=1600 spline=true accel=-1.5]
[say name=Mina]
There! He has turned toward the [emb exp="f.guide"]. Oh, you clever, clever keeper![wm][next]

*dawn|Dawn
[backlay]
[image storage=dawn layer=base page=back]
[image storage=mina layer=1 page=back]
[freeimage layer=2 page=back]
[trans method=wave time=2000][wt]
By morning there were three cups on the kitchen table, and nobody had slept at all.[next]

[font color=0xf6c97e]The End[resetfont][r]
Play a game with [font color=0xf6c97e]krkr FOLDER[resetfont], or start your own with [font color=0xf6c97e]krkr new FOLDER[resetfont].
[s]
