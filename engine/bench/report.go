package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// WriteJSON writes the report for other programs.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// WriteText writes the report as tables.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\nscene\tthreads\tsplit FPS\tunsplit FPS\tratio\tmedian ms\t99%% ms\tbypassed\n", r.machine())
	for _, result := range r.Results {
		split := result.Split
		fmt.Fprintf(&text, "%s\t%d\t%.0f\t%.0f\t%.2fx\t%.3f\t%.3f\t%.1f%%\n", result.Scene, result.Threads,
			split.FPS, result.Unsplit.FPS, result.Ratio, split.MedianMS, split.P99MS, split.Bypassed*100)
	}
	if sweep := r.Results[0].Sweep; len(sweep) > 0 {
		text.WriteString("\nFPS by stripe height\n\nscene\tthreads")
		for _, m := range sweep {
			fmt.Fprintf(&text, "\t%d", m.StripeHeight)
		}
		for _, result := range r.Results {
			fmt.Fprintf(&text, "\n%s\t%d", result.Scene, result.Threads)
			for _, m := range result.Sweep {
				fmt.Fprintf(&text, "\t%.0f", m.FPS)
			}
		}
		text.WriteByte('\n')
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}

func (r *Report) machine() string {
	return fmt.Sprintf("%dx%d on %s, %s kernels, stripes of up to %d rows", r.Width, r.Height, r.CPU, r.Kernels, r.StripeHeight)
}
