package csvparser

import (
	"fmt"
	"strings"

	"github.com/krkr/krkr/script"
)

const maxFields = 1 << 20

// reader splits text into rows. It is more lenient than encoding/csv, as games need: a blank line is an
// empty row, a lone CR ends a line, text may follow a closing quote, and the end of the text closes one.
type reader struct {
	separator string
	newline   string // stands for each line end inside quotes
	rest      string // the lines that have yet to be read
	line      string // what is left of the current one
	rows      int
	fields    []script.Value
}

func (r *reader) start(text string) { r.rest, r.rows = text, 0 }

func (r *reader) nextLine() {
	end := 0
	for end < len(r.rest) && r.rest[end] != '\n' && r.rest[end] != '\r' {
		end++
	}
	r.line, r.rest = r.rest[:end], strings.TrimPrefix(strings.TrimPrefix(r.rest[end:], "\r"), "\n")
}

// row returns the next row's fields, which are good until the next call.
func (r *reader) row() (_ []script.Value, err error) {
	r.nextLine()
	r.rows++
	r.fields = r.fields[:0]
	for more := r.line != ""; more; {
		var quoted, bare string
		if strings.HasPrefix(r.line, `"`) {
			if quoted, err = r.quoted(); err != nil {
				return nil, err
			}
		}
		if len(r.fields) == maxFields {
			return nil, fmt.Errorf("row %d has more than %d fields", r.rows, maxFields)
		}
		bare, r.line, more = strings.Cut(r.line, r.separator)
		r.fields = append(r.fields, script.String(quoted+bare))
	}
	return r.fields, nil
}

// quoted reads from an opening quote to the closing one.
func (r *reader) quoted() (string, error) {
	var text strings.Builder
	for r.line = r.line[1:]; text.Len() <= script.MaxStringLength; {
		part, after, closed := strings.Cut(r.line, `"`)
		r.line = after
		switch {
		case !closed:
			text.WriteString(part)
			text.WriteString(r.newline)
			if r.rest == "" {
				return text.String(), nil
			}
			r.nextLine()
		case strings.HasPrefix(after, `"`):
			text.WriteString(part)
			text.WriteByte('"')
			r.line = after[1:]
		default:
			return text.String() + part, nil
		}
	}
	return "", fmt.Errorf("a field of row %d is longer than %d bytes", r.rows, script.MaxStringLength)
}
