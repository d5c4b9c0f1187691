package dice

import (
	"flag"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The properties are seeded, so that a run can be repeated. -rapid.seed overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

// faces deals these faces in turn.
func faces(all ...int) Source {
	return func(int) (face int) {
		face, all = all[0], all[1:]
		return face
	}
}

// spread rolls every way that the dice can fall.
func spread(r Request) (least, most int, mean float64) {
	var sides []int
	roll := r.Dice.Roll(r.Mode, func(n int) int { sides = append(sides, n); return 1 })
	least, most = math.MaxInt, math.MinInt
	for sum, count := 0, 1; ; count++ {
		total := roll.Total()
		least, most, sum = min(least, total), max(most, total), sum+total
		i := 0
		for ; i < len(sides) && roll.Faces[i] == sides[i]; i++ {
			roll.Faces[i] = 1
		}
		if i == len(sides) {
			return least, most, float64(sum) / float64(count)
		}
		roll.Faces[i]++
	}
}

func TestReadRollsWhatWasMeant(t *testing.T) {
	for _, test := range []struct {
		typed       string
		least, most int
		mean        float64
		label       string
	}{
		{"2d6+2", 4, 14, 9, ""},
		{" D12 ", 1, 12, 6.5, ""},
		{"d% - 1", 0, 99, 49.5, ""},
		{"2d4 + -3 ++2", 1, 7, 4, ""},
		{"2d6–2", 0, 10, 5, ""},
		{"２ｄ６＋１", 3, 13, 8, ""},
		{"10 - 2d4", 2, 8, 5, ""},
		{"(d4+1)×3", 6, 15, 10.5, ""},
		{"d4 + 2 * 5", 11, 14, 12.5, ""},
		{"d4*-2", -8, -2, -5, ""},
		{"2d4kh1", 1, 4, 50.0 / 16, ""},
		{"2d4kl", 1, 4, 30.0 / 16, ""},
		{"2d4 k1", 1, 4, 50.0 / 16, ""},
		{"2d4d1", 1, 4, 50.0 / 16, ""},
		{"2d4dh1", 1, 4, 30.0 / 16, ""},
		{"2d6 adv", 2, 12, 203.0 / 24, ""},
		{"2d6, with disadvantage", 2, 12, 133.0 / 24, ""},
		{"d4+d6 w/advantage", 2, 10, 50.0/16 + 3.5, ""},
		{"10-d4 adv", 6, 9, 10 - 30.0/16, ""},
		{"10-(d4) adv", 6, 9, 10 - 30.0/16, ""},
		{"d4 bite w/advantage", 1, 4, 50.0 / 16, "bite"},
		{"d4 (hand, advantage)", 1, 4, 50.0 / 16, "(hand)"},
		{"d4 (w/advantage, hand)", 1, 4, 50.0 / 16, "(hand)"},
		{"d4 (disadvantage)", 1, 4, 30.0 / 16, ""},
		{"d8+1 (close, 1 piercing)", 2, 9, 5.5, "(close, 1 piercing)"},
		{"d8 damage", 1, 8, 4.5, "damage"},
		{"2d6 distract the guard", 2, 12, 7, "distract the guard"},
		{"2d6 khan's ire", 2, 12, 7, "khan's ire"},
		{"d6 # 2 more d6 later", 1, 6, 3.5, "2 more d6 later"},
	} {
		r, err := Read(test.typed)
		if err != nil {
			t.Errorf("Read(%q): %v", test.typed, err)
			continue
		}
		least, most, mean := spread(r)
		if least != test.least || most != test.most || math.Abs(mean-test.mean) > 1e-9 || r.Label != test.label {
			t.Errorf("Read(%q) gives %d to %d, mean %v, label %q; want %v", test.typed, least, most, mean, r.Label, test)
		}
	}
}

func TestReadRefusesWhatItWouldGetWrong(t *testing.T) {
	for typed, cause := range map[string]string{
		"": "it ends where", "2d6+": "it ends where", "(d6": "not closed", "d0": "1,000 sides", "d1001": "1,000 sides",
		"0d6": "1,000 dice", "600d6+600d6": "1,000 dice", "99999999999999999999d6": "1,000 dice", "3d6kh4": "keep 1 to 3",
		"3d6kh0": "keep 1 to 3", "d6*99999*99999": "at most 1,000,000,000", strings.Repeat("1+", 100) + "1": "200 characters",
		"+str": "“str” is a stat", "2d6+WIS": "is a stat", "2d6 + Dex + 1 adv": "is a stat", "charisma": "is a stat",
		"2d6+strike": "not dice",
	} {
		if _, err := Read(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Read(%q): %v; want %q", typed, err, cause)
		}
	}
	for _, typed := range []string{
		"2dd8", "d8/2", "d8!", "3d8 e8", "3d8r1", "3d8 rr 1", "2df", "5d10 t8", "3 2d6", "2d6 d4", "2d6 1", "2d6+STR", "2d6 +wis",
		"d6+1.5",
		"d6+1,000", "d6 x2", "d6 x 2", "2d6 plus one", "2d6 adv dis", "2d6 bite +1", "2d6 bite + d4", "d6 halved", "2d6(3)", "2d6 >= 7",
		"d6½",
	} {
		if r, err := Read(typed); err == nil {
			t.Errorf("Read(%q) = %v, %q, label %q; want a refusal", typed, r.Dice, r.Mode, r.Label)
		}
	}
}

func TestASignAloneMeansAMove(t *testing.T) {
	for typed, want := range map[string]bool{
		"+1": true, "−2 adv": true, "＋1": true, "－1": true, "+0 # Clash": true, "1": false, "+d6": false,
	} {
		if r, err := Read(typed); err != nil || r.Signed != want {
			t.Errorf("Read(%q).Signed = %t, %v", typed, r.Signed, err)
		}
	}
}

func TestRollShowsItsWork(t *testing.T) {
	for _, test := range []struct {
		typed string
		mode  Mode
		faces []int
		want  string
	}{
		{"2d6+1", Advantage, []int{2, 3, 5}, "3d6 (~~2~~, 3, 5) + 1"},
		{"2d6", Disadvantage, []int{6, 6, 1}, "3d6 (6, ~~6~~, 1)"},
		{"4d6kh2", Normal, []int{3, 1, 3, 3}, "4d6kh2 (~~3~~, ~~1~~, 3, 3)"},
		{"(d8-1)*2", "", []int{4}, "(d8 (4) - 1) × 2"},
	} {
		e, _ := Parse(test.typed)
		if got := e.Roll(test.mode, faces(test.faces...)).Work("~~"); got != test.want {
			t.Errorf("%s = %s; want %s", test.typed, got, test.want)
		}
	}
}

func TestPlusMergesALastNumber(t *testing.T) {
	for want, got := range map[string]Expr{"d8+5": Of(1, 8, 2).Plus(3), "d8": Of(1, 8, 2).Plus(-2), "2d6-1": Of(2, 6, 0).Plus(-1)} {
		if got.String() != want {
			t.Errorf("got %s; want %s", got, want)
		}
	}
}

// checkExpr holds for all that Parse accepts: its notation means the same, and a roll is possible and adds up.
func checkExpr(e Expr, mode Mode, seed uint64, fail func(string, ...any)) {
	back, err := Parse(e.String())
	if err != nil || !back.Equal(e) {
		fail("%s reads back as %s, %v", e, back, err)
	}
	seeded := func() Source {
		random := rand.New(rand.NewPCG(seed, 0))
		return func(sides int) int { return random.IntN(sides) + 1 }
	}
	roll := e.Roll(mode, seeded())
	again := back.Roll(mode, seeded())
	if !roll.Possible() || roll.Work("~") != again.Work("~") || max(roll.Total(), -roll.Total()) > maxTotal {
		fail("%s rolls %s, and read back %s", e, roll, again)
	}
}

var notation = rapid.StringMatching(`-?([1-3]?d[1-4]|[0-9]|[23]d[1-4]k[hl]1)( ?[-+] ?(d[1-4]|[0-9]|\(d[1-4][-+][0-9]\)(\*[0-3])?)){0,2}`)

func TestNotationSurvivesWriting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, err := Parse(notation.Draw(t, "typed"))
		if err != nil {
			t.Fatal(err)
		}
		checkExpr(e, rapid.SampledFrom([]Mode{Normal, Advantage, Disadvantage}).Draw(t, "mode"), rapid.Uint64().Draw(t, "seed"), t.Fatalf)
	})
}

func TestAdvantageNeverHurts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, _ := Parse(notation.Draw(t, "typed"))
		_, _, worse := spread(Request{Dice: e, Mode: Disadvantage})
		_, _, even := spread(Request{Dice: e})
		_, _, better := spread(Request{Dice: e, Mode: Advantage})
		if worse > even+1e-9 || even > better+1e-9 {
			t.Fatalf("%s averages %v, %v and %v", e, worse, even, better)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"2d6+1", "4d6kh3 # stats", "(d8+4)*2 w/advantage bite", "−1 dis", "d% - 3d4dl1 (hand, advantage)"} {
		f.Add(seed, uint64(1))
	}
	f.Fuzz(func(t *testing.T, typed string, seed uint64) {
		r, err := Read(typed)
		if err == nil {
			checkExpr(r.Dice, r.Mode, seed, t.Fatalf)
		}
		if e, strict := Parse(typed); strict == nil && (err != nil || !e.Equal(r.Dice)) {
			t.Fatalf("Parse gives %s, but Read gives %s, %v", e, r.Dice, err)
		}
	})
}

func BenchmarkParseRollFormat(b *testing.B) {
	for _, typed := range []string{"2d6+1", "3d6kh2+1", "100d6"} {
		b.Run(typed, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r, _ := Read(typed)
				_ = r.Dice.Roll(r.Mode, Fair).Work("~~")
			}
		})
	}
}

func TestALabelMayStartLikeADiceWord(t *testing.T) {
	for label, isLabel := range map[string]bool{
		"keep the gate shut": true, "explode into action": true, "drop the rope": true, "double back": true,
		"keep highest": false, "drop the lowest": false, "explode": false, "explode on sixes": false, "best of two": false,
		"half damage": false,
	} {
		if r, err := Read("2d6+1 " + label); (err == nil) != isLabel || isLabel && r.Label != label {
			t.Errorf("%q: got the label %q (%v)", label, r.Label, err)
		}
	}
}

func parsed(t *testing.T, text string) Expr {
	t.Helper()
	if text == "" {
		return Expr{}
	}
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAChangedRollKeepsItsFaces(t *testing.T) {
	for _, test := range []struct {
		dice, more string
		was, now   Mode
		want       string
	}{
		{"d8+1", "d6", Normal, Normal, "d8 (3) + 1 + d6 (4)"},
		{"d8", "d6", Advantage, Advantage, "2d8 (~3~, 4) + d6 (2)"},
		{"d8+d4", "", Normal, Disadvantage, "2d8 (~3~, 2) + d4 (4)"},
		{"d8+d4", "2", Advantage, Normal, "d8 (3) + d4 (2) + 2"},
		{"4", "d6", Normal, Normal, "4 + d6 (3)"},
	} {
		source := faces(3, 4, 2)
		rolled := parsed(t, test.dice).Roll(test.was, source)
		before := rolled.Work("~")
		changed := rolled.Changed(parsed(t, test.more), test.now, source)
		if got := changed.Work("~"); got != test.want || !changed.Possible() || rolled.Work("~") != before {
			t.Errorf("%+v: got %s, from %s", test, got, rolled.Work("~"))
		}
	}
}

func TestModesCancelAndNeverStack(t *testing.T) {
	for want, sources := range map[string][]Mode{
		"": {Advantage, Advantage, Disadvantage}, " with advantage": {Advantage, Normal, Advantage},
		" with disadvantage": {"", Disadvantage},
	} {
		if got := Combine(sources...).Suffix(); got != want {
			t.Errorf("%v: got %q, want %q", sources, got, want)
		}
	}
}

func TestWhatAnExpressionIs(t *testing.T) {
	for text, want := range map[string]struct {
		isMove, leans bool
		mean          float64
	}{
		"2d6+1": {true, true, 8}, "3d6kh2": {true, false, 7}, "4d6kh2": {false, false, 7}, "2d8": {false, true, 9},
		"3d6":    {false, true, 10.5},
		"2d6+d4": {false, true, 9.5}, "2d6*2": {false, true, 14}, "-2d6": {false, true, -7}, "5": {false, false, 5}, "": {},
	} {
		e := parsed(t, text)
		if e.IsMove() != want.isMove || (e.Allows(Advantage) == nil) != want.leans || e.Mean() != want.mean || e.Allows(Normal) != nil {
			t.Errorf("%s: a move %t, with advantage %v, mean %v", text, e.IsMove(), e.Allows(Advantage), e.Mean())
		}
	}
}

func TestOnlyFacesThatTheDiceHaveArePossible(t *testing.T) {
	for want, all := range map[bool][][]int{true: {{1, 6}}, false: {{0, 6}, {1, 7}, {1}, {1, 1, 1}}} {
		for _, shown := range all {
			if got := (Roll{Dice: Of(2, 6, 0), Faces: shown}).Possible(); got != want {
				t.Errorf("%v on 2d6: got %t", shown, got)
			}
		}
	}
	if (Roll{}).Possible() || Fair(1) != 1 {
		t.Error("a roll of nothing is possible, or a d1 does not show 1")
	}
}

func TestOnlyTwoD6AndANumberIsAPlainMove(t *testing.T) {
	for typed, want := range map[string]string{"2d6": "0", "2d6+2": "2", "2d6-1": "-1", "3d6kh2+1": "no", "2d6+d4": "no", "2d8": "no"} {
		expr, err := Parse(typed)
		modifier, isPlain := expr.PlainMove()
		got := "no"
		if isPlain {
			got = strconv.Itoa(modifier)
		}
		if err != nil || got != want {
			t.Errorf("%s adds %s (%v), want %s", typed, got, err, want)
		}
	}
}
