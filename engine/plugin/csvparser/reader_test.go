package csvparser

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzReader checks that any text can be read, and that strict CSV reads as encoding/csv reads it.
func FuzzReader(f *testing.F) {
	f.Add("a,\"b\"\"\n雪\",\r\n\nc")
	f.Add("\"open\rd\"e,\"")
	f.Fuzz(func(t *testing.T, text string) {
		r := reader{separator: ",", newline: "\n", rest: text}
		var got [][]string
		for r.rest != "" {
			fields, err := r.row()
			if err != nil {
				t.Fatal(err)
			}
			var row []string
			for _, field := range fields {
				row = append(row, field.String())
			}
			if row != nil {
				got = append(got, row)
			}
		}
		strict := csv.NewReader(strings.NewReader(text))
		strict.FieldsPerRecord = -1
		want, err := strict.ReadAll()
		comparable := err == nil && utf8.ValidString(text) && strings.Count(text, "\r") == strings.Count(text, "\r\n")
		if comparable && !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
