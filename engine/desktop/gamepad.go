package desktop

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/krkr/krkr/engine/host"
)

// stickThreshold is how far a stick must lean to count as a direction.
const stickThreshold = 0.5

// padButtons are Kirikiri's ten, in the order that Windows numbers an Xbox pad's.
var padButtons = [...]ebiten.StandardGamepadButton{
	ebiten.StandardGamepadButtonRightBottom, ebiten.StandardGamepadButtonRightRight,
	ebiten.StandardGamepadButtonRightLeft, ebiten.StandardGamepadButtonRightTop,
	ebiten.StandardGamepadButtonFrontTopLeft, ebiten.StandardGamepadButtonFrontTopRight,
	ebiten.StandardGamepadButtonCenterLeft, ebiten.StandardGamepadButtonCenterRight,
	ebiten.StandardGamepadButtonLeftStick, ebiten.StandardGamepadButtonRightStick,
}

// padDirections are in the order of their keys, from [host.KeyPadLeft] on.
var padDirections = [...]ebiten.StandardGamepadButton{
	ebiten.StandardGamepadButtonLeftLeft, ebiten.StandardGamepadButtonLeftTop,
	ebiten.StandardGamepadButtonLeftRight, ebiten.StandardGamepadButtonLeftBottom,
}

// readPad adds the keys that a game pad holds down.
func readPad(id ebiten.GamepadID, held *keySet) {
	standard := ebiten.IsStandardGamepadLayoutAvailable(id)
	x, y := ebiten.GamepadAxisValue(id, 0), ebiten.GamepadAxisValue(id, 1)
	if standard {
		x = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal)
		y = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
	}
	for i, lean := range [...]float64{-x, -y, x, y} {
		if lean > stickThreshold || ebiten.IsStandardGamepadButtonPressed(id, padDirections[i]) {
			held[host.KeyPadLeft+host.Key(i)] = true
		}
	}
	for i, button := range padButtons {
		if ebiten.IsStandardGamepadButtonPressed(id, button) || !standard && ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(i)) {
			held[host.KeyPad1+host.Key(i)] = true
		}
	}
}
