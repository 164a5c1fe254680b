package script_test

import "testing"

func TestSumsOfText(t *testing.T) {
	runCases(t, []scriptCase{
		{"numbers add until text is met", `var a = 1, b = 2; log(a + b + "|" + a + b + (a + b), a + (b + "|" + a));`, "3|123 12|1"},
		{"every kind of term", `var v; log("<" + v + -10 + 0 + 2.5 + "\x3042" + (1 << 63) + 999 + ">");`, "<-1002.5あ-9223372036854775808999>"},
		{"interpolation", `var a = 1, b = 2; log(@"${a}${b}${a + b}", a + @"${a}${b}", string a + b + a);`, "123 112 121"},
		{"any target", `var v, n = 1, d = %[]; v += "a" + n + "b"; n += "" + 2 + 3; d.x += "c" + v + v; log(v, n, d.x);`, "a1b 123 ca1ba1b"},
		{"terms are read in turn", `var n = 1; log(n + "," + n++ + "," + n + "," + (n = 5) + n);`, "1,1,2,55"},
		{"a string is its own term", `var s = "a" + 1; s += s + "-" + s; s += s + "" + 2; log(s);`, "a1a1-a1a1a1-a12"},
		{"appending leaves other values alone", `var a = "x" + 1 + "y", b = a + "1" + 2, c = a + "3" + 4; log(a, b, c);`, "x1y x1y12 x1y34"},
		{"an octet is refused", `attempt(function () { "a" + <% 00 %> + "b"; });`, "cannot convert an octet to a string"},
		{"more terms than one instruction takes", `log(("1 + 1" + " + '.' + 0".repeat(50))! == "2" + ".0".repeat(50));`, "1"},
	})
}
