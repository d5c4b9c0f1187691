package document

import "strings"

// Box stands for a tick box of any shape.
const Box = "▢"

var glyphs = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\f", "\n", "\u2028", "\n", "\u2029", "\n", "\u00ad\n", "-\n", "\u00ad", "", "\ufeff", "", "\u200b", "",
	"\u00a0", " ", "\u202f", " ", "\u2009", " ", "ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "☐", Box, "□", Box,
)

// backslashes are those that mean something other than "the next character is plain text".
var backslashes = []Rewrite{
	// The macros of the Stonetop homebrew editor.
	Rewriting(`\statframe`, `(?m)^ *\\statframe *\{([^{}\n]*)\} *\{ *\} *\{(?:Max\.? )?([^{}\n]*)\}`, "$1 $2"),
	Rewriting(`\statframe`, `(?m)^ *\\statframe *\{([^{}\n]*)\} *\{([^{}\n]*)\} *\{ *\}`, "$1 $2"),
	Rewriting(`\statframe`, `(?m)^ *\\statframe *\{([^{}\n]*)\} *\{([^{}\n]*)\} *\{([^{}\n]*)\}`, "$1 $2 ($3)"),
	Rewriting(`\mm`, `(?m)^ *\\mm `, "- "),
	Rewriting(`\`, `(^|\s)\\(?:check|prog|hold|load)\d*\b`, "$1"+Box),
	// A word processor's export escapes the signs in dice, and ends lines with a backslash.
	Rewriting(`\`, `(d\d+ ?)\\([-+] ?\d)`, "$1$2"),
	Rewriting(`\[`, `\b([bw])\\\[(\d[^\\\n]*)\\\]`, "$1[$2]"),
	Rewriting("\\\n", `([^\\])\\\n([*_]|(?:HP|Armou?r|Damage|Special|Instinct|Cost|Solitary|Group|Horde)\b)`, "$1\n$2"),
	Rewriting(`\|`, `(\[\[[^\[\]\\]*)\\\|`, "$1|"),
}

// links are those of Foundry VTT and Obsidian, which may stand in Markdown or in HTML.
var links = []Rewrite{
	Rewriting("\x1b", `\x1b\[[\d;]*m`, ""),
	Rewriting("@", `@\w+\[[^\[\]]*\]\{([^{}]*)\}`, "$1"),
	Rewriting("![[", `!\[\[([^\[\]|"]*)[^\[\]]*\]\]`, `<img src="$1">`),
	Rewriting("[[", `\[\[(?:/\w+ |[^\[\]|]*\|)?([^\[\]]*)\]\](?:\{[^{}]*\})?`, "$1"),
}

const secretSpan = `<span class="secret">$1</span>`

// extensions turns what editors add to Markdown into Markdown or HTML.
var extensions = []Rewrite{
	Rewriting("%%", `(?s)%%(.*?)%%`, secretSpan),
	Rewriting("<!--", `(?s)<!--(.*?)-->`, secretSpan),
	Rewriting("||", `\B\|\|([^|\s][^|\n]*)\|\|\B`, secretSpan),
	// A callout for the GM is a secret until the quotation closes. Of any other, only the title is left.
	Rewriting("[!", `(?im)^([> ]*>) *\[!(?:(?:secret|spoiler|[gd]m|tip|hint|warning|caution|todo)[^\[\]\n]*\][-+]?|`+
		`\w+\][-+]?( *(?:[gd]m|secrets?|spoilers?)\b))`,
		`$1 <span class="secret">$2`),
	Rewriting("[!", `(?m)^([> ]*>) *\[![^\[\]\n]*\][-+]?`, "$1"),
	Rewriting("{%", `\{%[^{}\n]*%\}`, ""),
	Rewriting("{", `(?m)^ *\{\{[\w,-]*|\}\} *$|(?:^| )\{[:.#][^{}\n]*\} *$`, ""),
	Rewriting(":::", `(?m)^:::.*$`, ""),
	Rewriting("[", `(?m)^( *[-*+]) \[[ xX]\] `, "$1 "),
	Rewriting("](", `(\dd\d[^\[\]\n]{0,9}\])\(`, "$1 ("), // b[2d8](close) is no link
	Rewriting("*", `(\d) ?\* ?(\d)`, "$1×$2"),
}
