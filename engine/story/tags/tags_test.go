package tags

import (
	"slices"
	"testing"
)

func TestUnknownNamesTheNearestTagOrMacro(t *testing.T) {
	for typed, want := range map[string]string{"imgae": "image", "playbg": "playbgm", "jmup": "jump", "scen": "scene", "trnas": "trans"} {
		got := Unknown(typed, slices.Values([]string{"scene"})).Error()
		if want := "unknown tag [" + typed + "]; did you mean [" + want + "]?"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAttributesHaveKnownKinds(t *testing.T) {
	kinds := []Kind{Plain, Image, Sound, Video, File, Plugin, Scenario, Label, Expression}
	for _, name := range Names() {
		tag, _ := Lookup(name)
		for _, attribute := range tag.Attributes {
			if !slices.Contains(kinds, attribute.Kind) {
				t.Errorf("[%s %s] is of the kind %q", name, attribute.Name, attribute.Kind)
			}
		}
	}
	if image, _ := Lookup("image"); image.Attributes[0] != (Attribute{"storage", Image, true}) {
		t.Errorf("[image] starts with %v", image.Attributes[0])
	}
}
