package layer

import "image"

// Update asks for an onPaint event and for a rectangle, in display coordinates, to be drawn again.
func (l *Layer) Update(r image.Rectangle) {
	l.SetCallOnPaint(true)
	l.damageArea(r)
}

// UpdateAll is [Layer.Update] for the whole layer.
func (l *Layer) UpdateAll() { l.Update(l.area()) }

// CallOnPaint reports whether an onPaint event is due.
func (l *Layer) CallOnPaint() bool { return l.callOnPaint }

// SetCallOnPaint asks for an onPaint event before the layer is next composed, or withdraws the request.
func (l *Layer) SetCallOnPaint(call bool) {
	l.callOnPaint = call
	l.tree.paintWanted = l.tree.paintWanted || call
}

// shown reports whether the layer adds anything to its parent's picture.
func (l *Layer) shown() bool { return l.visible && l.opacity > 0 }

// damagePlace damages what the layer covers in its parent.
func (l *Layer) damagePlace() {
	if l.parent != nil && l.shown() {
		l.parent.damageArea(l.Bounds())
	}
}

func (l *Layer) damageWhole() { l.damageArea(l.area()) }

// damageArea carries a change in the layer's picture to the frame: up through its ancestors,
// and across to the layers that are in a transition towards one of them.
func (l *Layer) damageArea(r image.Rectangle) {
	for ; l != nil; l = l.parent {
		if len(l.sourceOf) > 0 {
			l.damageDestinations()
		}
		if r = r.Intersect(l.area()); r.Empty() {
			return
		}
		if l.transition != nil {
			r = l.area() // an effect can move any pixel anywhere
		}
		if l.IsPrimary() {
			l.tree.damage.Add(r)
		}
		if !l.shown() {
			return
		}
		r = r.Add(l.pos)
	}
}

// damageDestinations damages the layers that are in a transition towards this one. Once a frame is enough,
// which also keeps a loop of transitions from trapping the walk.
func (l *Layer) damageDestinations() {
	for _, dest := range l.sourceOf {
		if !dest.transition.stale {
			dest.transition.stale = true
			dest.damageWhole()
		}
	}
}
