package reference

import (
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

func harmTopics() []ruleTopic {
	return []ruleTopic{{
		title: "Damage and armor", terms: []string{"damage", "harm", "piercing", "x piercing", "ignores armor", "shield", "Prosperity"},
		text: card.Points(
			"HP lost is the damage less armor, and never below 0.",
			"*Piercing* takes that much off armor. *x piercing* uses the village's Prosperity, which starts at 0.",
			"Damage that *ignores armor*, and HP lost outright, skip armor.",
			"Worn armor does not stack with itself or with natural protection: the best counts. A shield adds 1, once.",
			"Armor can have exceptions, such as 4, but 1 vs. bronze.",
			"Damage lands at once. It waits for **Apply** only if someone has a choice: Readiness is held, or the armor has an exception.",
			"**Add to it** gives a blow another die, a bonus or piercing. Armor counts once.",
		),
		rulings: []card.Text{
			"An exception is to the stat block's armor. What is worn or carried still counts.",
			"Striking back hits the attacker, even a hidden one, whom the table sees as Something.",
			"A horde's or group's page in the bestiary cannot be hurt. Anyone else takes their wounds into a fight.",
			"A blow aimed at a horde or group that is not in the fight waits in `/pending`, until one of them is or it is dismissed.",
			"When a fight ends, an NPC or a former follower keeps their wounds, and a page of the bestiary is fresh again.",
		},
	}, {
		title: "Several attackers or targets", terms: []string{"ganging up", "attackers"},
		text: card.Paragraphs(
			"**On one target:** one attacker rolls damage, +1 for each of the others, with everyone's tags. The move often has advantage.",
			card.F("So six at d6 and one at d8+3 deal %s.", rules.CombineAttacks(
				append(slices.Repeat([]rules.Attack{{Dice: dice.Of(1, 6, 0)}}, 6), rules.Attack{Dice: dice.Of(1, 8, 3)}), -1)),
			"**On several targets:** roll the move once, and damage for each target.",
		),
		rulings: []card.Text{
			"Of several attackers, the one with the best average damage rolls, unless you pick another.",
			"Against several targets, attackers are shared out as evenly as they can be.",
		},
	}, {
		title: "Group against group", terms: []string{"exchange", "outnumber", "casualties", "battle"},
		text: card.Paragraphs(card.Points(
			"Each side fights with one member's HP, armor and damage.",
			"The larger adds to its damage and armor: +1 at two to one, +2 at three to one, and so on. Foes busy with PCs do not count.",
			"The share of HP lost is the share of members out. The bonus is then worked out again.",
			"At 0 HP, a side is beaten.",
		), battleExample()),
		rulings: []card.Text{
			"The ratio between the sides is rounded down.",
			"Casualties are a share of those who were fighting when the side first lost HP, rounded to the nearest. " +
				"One member stands until the side reaches 0 HP.",
			"Each side is at least two strong. It fights with its best weapon unless the GM picks another, " +
				"and starts at its able members' average HP, rounded up.",
			"The GM picks who is out. They are at 0 HP, and get a fate as anyone does.",
			"Foes felled singly leave the battle, the tied up first. Hidden foes, foes busy with PCs and members on an errand are never casualties.",
		},
	}, {
		title: "At 0 HP", terms: []string{"down", "dying", "dead", "out of action", "fate"},
		text: card.Paragraphs(
			card.Lines("A follower at 0 HP is out of action. If the harm could kill, the GM picks one:", card.Points(
				"They are dead.", "They face Death's Door, and their leader's player rolls.",
				"They are dying, and without help will soon die or face Death's Door.",
			)),
			"Otherwise they stay out until they regain HP, or the GM says so. A Ranger's companion rolls Loyal to the End instead.",
		),
		rulings: []card.Text{
			"A miss on Loyal to the End leaves them dying. A miss on Death's Door is past any healing or rest, and the GM records how it ends.",
			"Anyone can heal an ally, and healing saves the dying. Only the GM can call off a fate that is not yet picked or rolled.",
			"Conditions add up. Type `not limping` to lift one, or `none` to lift them all.",
			"Healing does not put someone back in action while they have a lasting condition.",
		},
	}, {
		title: "Death's Door",
		text:  card.Paragraphs("Roll 2d6, adding nothing.", outcomeLines(rules.FaceDeath.Rule())),
	}, {
		title: "Loyal to the End", terms: []string{"companion", "Ranger", rules.InjuredTag},
		text: card.Paragraphs(
			"When a Ranger's companion reaches 0 HP, roll 2d6, adding nothing. If it holds any Loyalty, roll with advantage; none is spent.",
			outcomeLines(rules.LoyalToTheEnd.Rule()),
		),
	}, {
		title: "Rest", terms: []string{"Recover", "Make Camp", "camp", "Convalesce", "heal", "bedroll", "mess kit"},
		text: card.Points(
			card.F("**Recover**: 1 use of supplies restores %d + Prosperity HP. It works again only after new damage. "+
				"A group uses 1 for each member healed.",
				rules.RecoverHP(0)),
			card.F("**Make Camp**: everyone eats 1 use of supplies, or with a mess kit, 1 use feeds %d. Each regains half their max HP, "+
				"or a PC may clear a debility instead. A bedroll adds 1d6 HP.", rules.FedByMessKit),
			"**Convalesce**: full HP, and no debilities.",
		),
		rulings: []card.Text{
			"Make Camp rounds half of max HP up.",
			card.F("Make Camp leaves out those who made camp in the last %d minutes, unless it is another night.", int(rules.SameCamp.Minutes())),
			"A rest takes only supplies that are in the same place. If nobody there carries any, they are taken to be kept on paper.",
			"Nobody rests while their fate at 0 HP is still to be picked or rolled. Of the three, only Recover saves the dying.",
			"Make Camp and Convalesce clear Readiness.",
		},
	}, {
		title: "Load and gear", terms: []string{"slots", "Outfit", "Have What You Need", "supplies", "ammo"},
		text: card.Points(
			card.F("Load is counted in slots (◇): %s. It changes no roll. Small items weigh nothing.", loadBands()),
			"Slots can be left undefined. **Have What You Need** turns them into an item of that weight, for a whole group or one member.",
			card.F("A slot of supplies holds %d + Prosperity uses.", rules.RecoverHP(0)),
			card.F("Ammo is marked in order: %s.", card.Commas(names.Labels(rules.Plenty.Choices()))),
		),
		rulings: []card.Text{
			"An item with a range is a weapon, and deals its carrier's damage die. Its other tags count, as in `sword (1 slot, close, +1 damage)`.",
			"Published gear has its weight and tags, unless you type others. Anything else is a small item. Bronze has no *x piercing*.",
			"Ammo belongs to a weapon. One that is all out cannot be shot, and one with no ammo cannot have any marked.",
			"Let Fly needs something to shoot or throw. Damage with no range on record stands for whatever they use.",
			"One who has only something to shoot Clashes with their damage die, and none of that weapon's tags.",
			"You are asked which weapon only if they differ in damage, piercing or what they do to the target, or if ammo is marked.",
		},
	}, {
		title: "Gear", terms: []string{"weapons", "weights"},
		text: card.Lines("What you can Outfit with. I also know the rarer published gear, such as swords, crossbows and hauberks.",
			card.Bullets(rules.Strings(rules.OutfitGear))),
	}, tagTopic("Range tags", rangeTags), tagTopic("Weapon and gear tags", gearTags)}
}

func battleExample() card.Text {
	few, many := rules.BattleSide{Start: 6, HP: 6, MaxHP: 6}, rules.BattleSide{Start: 20, HP: 3, MaxHP: 3}
	before := many.Bonus(few)
	lost := many.TakeDamage(1, 0)
	return card.F("So %d foes against a crew of %d have %+d. If the foes lose %d of their %d HP, %d are out, and the other %d have %+d.",
		many.Start, few.Start, before, lost, many.MaxHP, many.Out(), many.Fighting(), many.Bonus(few))
}

// loadBands finds where each name for a load gives way to the next.
func loadBands() string {
	var bands []string
	heaviest := rules.LoadName(rules.MaxNumber)
	for slots := 0; rules.LoadName(slots) != heaviest; slots++ {
		if rules.LoadName(slots) != rules.LoadName(slots+1) {
			bands = append(bands, fmt.Sprintf("up to %d is %s", slots, rules.LoadName(slots)))
		}
	}
	return names.Join(append(bands, "more is "+heaviest), "and")
}
