; Each wait leaves something different on the screen or in the variables.
[macro name=count][eval exp="f.n++, f.list.add(mp.what), tf.n = f.n"][endmacro]
[macro name=twice]Twice [count what=%what]once[l] and [count what=again]again.[p][cm][endmacro]
[iscript]
f.n = 0, f.list = [], f.real = 0.1, f.nested = %[text: "日本語"];
function double(x) { return 2 * x; }
[endscript]
*start|Start
Plain words,[count what=a][l] more on the same line,[count what=b][l][r]
[font size=40 color=0xff8800 bold=true]large[resetfont] and [ruby text=かん]漢[ruby text=じ]字。[p][cm]
[image storage=dusk layer=base][playbgm storage=theme]
[image storage=boat layer=0 visible=true left=100 top=50 opacity=128 fliplr=true grayscale=true]
[twice what=macro]
[backlay][image storage=night layer=base page=back][image storage=mina layer=1 page=back visible=true pos=right]
[trans rule=tide time=300 vague=40][wt]
After a transition [emb exp="double(f.n)"].[p][cm]
[move layer=0 path="(300,100,255)(500,50,200)" time=150][quake time=200]
While things move.[p][cm]
[pimage storage=boat layer=base dx=10 dy=10][ptext layer=1 x=100 y=300 text=Painted size=30]
[call target=*routine]
[if exp="f.n > 2"]
Inside a condition.[count what=if][l]
[else]
Never.
[endif]
[cm][backlay][image storage=boat layer=0 page=back flipud=true][trans layer=0 method=crossfade time=200][wt]
[position layer=message1 left=20 top=20 width=200 height=100 color=0x003300 opacity=200 visible=true]
[current layer=message1]This is more than the little box can hold.[l][ct]
[position layer=message1 left=1100 top=20 width=120 height=300 vertical=true][current layer=message1]縦書き[hch text=12]です。[l][ct]
[link target=*left exp="f.way = 'left'"]Left[endlink][r]
[link target=*right]Right[endlink]
[s]
*left|Left
[cm][freeimage layer=1][fadeoutbgm time=100][eval exp="delete f.real"]Went left.[p][cm]
*right
The end.[count what=end]
[s]

*routine
In a routine.[count what=call][p][cm]
[return]
