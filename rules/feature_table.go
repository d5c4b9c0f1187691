package rules

import "stonetop-bot/rules/dice"

// The features that an offer or a miss gives.
const (
	barkskinMark Move = "bark-skinned"
	sharedSoul   Move = "soul-shared"
	doubts       Move = "nagging-doubts"
)

const (
	veteranCrew = "Veteran Crew"
	heroes      = "Heroes to the Last"
	specimen    = "Magnificent Specimen"
	legend      = "Beast of Legend"
	onTheirCard = "Its pick is one of that follower's features"
)

// features holds every feature. A move that can be taken twice has a second row for each pick that can be made twice.
var features = []Feature{
	{Playbook: Blessed, Name: "Sacred Pouch", Does: "Holds Stock: 3, and 1 more at each even level. It fills in downtime, or by Forage",
		Grants: Grant{Track: Stock, Max: 3, PerEvenLevel: true, StartsFull: true, Refills: OnDowntime}},
	{Playbook: Blessed, Name: "Big Magic", Does: "+2 max Stock", Grants: Grant{Track: Stock, Max: 2}},
	{Playbook: Blessed, Name: "Big Magic", Pick: "again", Does: "+2 max Stock", Grants: Grant{Track: Stock, Max: 2}},
	{Playbook: Blessed, Name: "Rites of the Land", Does: "Once a season, 1 Boon, or 4 for 1 Surplus",
		Grants: Grant{Track: "Boon", Max: 4}},
	{Playbook: Blessed, Name: "Barkskin", Does: "1 Stock gives another 2 armor while they touch the earth"},
	{Playbook: Blessed, Name: "Shared Souls", Does: "1 Stock makes a beast a follower with 3 Loyalty, until the last is spent"},
	{Playbook: Blessed, Name: "Healer's Arts", Does: "Recover heals WIS more in your care, and 5 more for 1 Stock"},
	{Playbook: Blessed, Name: "Lightning Rod", Does: "1 Readiness grounds a magical attack"},

	{Playbook: Fox, Name: "Silver Tongued", Grants: Grant{Track: "Nerve", Max: 3}},
	{Playbook: Fox, Name: "All in the Wrist", Does: "2 uses of throwing blades, until you next Outfit",
		Grants: Grant{Track: "Blades", Max: 2, StartsFull: true}},
	{Playbook: Fox, Name: "Parry & Riposte", Does: "1 Readiness both halves an attack and strikes back"},
	{Playbook: Fox, Name: "Second Intent", Does: "Parry & Riposte also gives a pick from Ambush"},

	{Playbook: Heavy, Name: "Guardian", Does: "Defend holds 1 more Readiness, even on a miss", Replaces: Defend},
	{Playbook: Heavy, Name: "Steadfast Guardian", Does: "Taking the hit is free while you hold any Readiness", Bends: TakesHitsFree},
	{Playbook: Heavy, Name: "Hard to Kill", Replaces: FaceDeath},
	{Playbook: Heavy, Name: unstoppable, Does: "Fight on at 0 HP. Each mark is -1 at Death's Door",
		Grants: Grant{Track: unstoppable, Max: 5}},
	{Playbook: Heavy, Name: "Carved Out of Wood", Effect: Effect{HP: 4}},
	{Playbook: Heavy, Name: "Cut from Granite", Effect: Effect{HP: 2}},

	{Playbook: Judge, Name: "Chronicler of Stonetop", Does: "1 Diligence for each session's notes that you share",
		Grants: Grant{Track: "Diligence", Max: 3}},
	{Playbook: Judge, Name: "Prophet", Grants: Grant{Track: "Sanction", Max: 2}},
	{Playbook: Judge, Name: "Break Bread", Does: "A proper meal heals everyone 1d8 more"},
	{Playbook: Judge, Name: "Bulwark", Does: "1 Readiness lets you stand fast"},
	{Playbook: Judge, Name: "A Mighty Rampart", Does: "1 Readiness ignores an attack"},
	{Playbook: Judge, Name: "Mirrorshield", Does: "1 Readiness turns magic aside"},

	{Playbook: Lightbearer, Name: "Piety", Does: "Worship holds 1 Blessing", Grants: Grant{Track: "Blessing", Max: 1}},
	{Playbook: Lightbearer, Name: "Itinerant Mystic", Does: "Days away hold 1 Enigma, weeks 2 and months 3",
		Grants: Grant{Track: "Enigma", Max: 3}},
	{Playbook: Lightbearer, Name: "Auspicious Birth", Does: "1 use, which comes back in camp",
		Grants: Grant{Track: "Auspicious Birth", Max: 1, StartsFull: true, Refills: OnCamp}},
	{Playbook: Lightbearer, Name: "Radiant Countenance", Does: "Your fond attention counts as paying a follower's cost"},
	{Playbook: Lightbearer, Name: "Keep the Home-Fires Burning", Does: "Making camp at your fire heals CHA more"},

	{Playbook: Marshal, Name: "Stentorian", Does: "Battle holds 2 Command. 1 gives advantage on an order, or on Deploy",
		Grants: Grant{Track: Command, Max: 2, Refills: OnBattle}},
	{Playbook: Marshal, Name: "Focus Fire", Does: "When an attack hits, 1 Command gives advantage on each ally's next damage to that foe"},
	{Playbook: Marshal, Name: "Front Line Leader",
		Does:   "Battle holds 2 Presence. It pays as the crew's Loyalty, or as Readiness to guard them",
		Grants: Grant{Track: Presence, Max: 2, Refills: OnBattle}},
	{Playbook: Marshal, Name: "Shield Wall",
		Does: "The crew Defends with advantage, holds 2 more for shields, and keeps it while attacking"},
	{Playbook: Marshal, Name: "Sir, Permission to Die, Sir", Does: "1 of a follower's Loyalty keeps them alive. Let them go, and mark XP"},
	{Playbook: Marshal, Name: "Personal Symbol", Does: "Showing it dramatically gives the crew 1 Loyalty"},
	{Playbook: Marshal, Name: "Prepare a Welcome", Does: "Fortifying holds 2 Surprise, or 1 if rushed",
		Grants: Grant{Track: "Surprise", Max: 2}},
	{Playbook: Marshal, Name: "Noble Mien", Does: "An NPC whom you lead to safety offers to join you, or pledges aid"},
	{Playbook: Marshal, Name: veteranCrew, Does: onTheirCard},
	{Playbook: Marshal, Name: heroes, Does: onTheirCard},

	{Playbook: Ranger, Name: "A Safe Place", Does: "Picking the camp holds 2 Precaution, or 1 in a strange land",
		Grants: Grant{Track: precaution, Max: 2}},
	{Playbook: Ranger, Name: "Walk It Off", Does: "Mark it in place of a debility, and clear it as one",
		Grants: Grant{Track: "Walk It Off", Max: 1, Refills: OnDowntime, CountsMarks: true}},
	{Playbook: Ranger, Name: "Beast-Bonded", Does: "Lose 1d6 HP, and your companion heals as much"},
	{Playbook: Ranger, Name: specimen, Does: onTheirCard},
	{Playbook: Ranger, Name: legend, Does: onTheirCard},

	{Playbook: Seeker, Name: "Logbook", Does: "2 uses each season",
		Grants: Grant{Track: "Logbook", Max: 2, StartsFull: true, Refills: OnSeason}},
	{Playbook: Seeker, Name: "Safety First", Does: "An hour's work holds 2 Protection", Grants: Grant{Track: "Protection", Max: 2}},
	{Playbook: Seeker, Name: "Conduit of Power", Does: "3 marks, which never clear", Grants: Grant{Track: "Conduit of Power", Max: 3}},

	{Playbook: WouldBeHero, Name: "Anger is a Gift", Does: "Anger holds 2 Resolve", Grants: Grant{Track: "Resolve", Max: 2}},
	{Playbook: WouldBeHero, Name: "Destined", Does: "Roll it as each session starts", Grants: Grant{Track: "Omens", Max: 3}},
	{Playbook: WouldBeHero, Name: "Up With People", Does: "A talk holds 2 Rapport", Grants: Grant{Track: "Rapport", Max: 2}},
	{Playbook: WouldBeHero, Name: "Never Gonna Keep Me Down", Does: "1 use each session",
		Grants: Grant{Track: "Never Gonna Keep Me Down", Max: 1, StartsFull: true, Refills: OnSession}},
	{Playbook: WouldBeHero, Name: "Potential for Greatness", Pick: "+4 HP", Effect: Effect{HP: 4}},
	{Playbook: WouldBeHero, Name: "Potential for Greatness", Pick: "d8", Effect: Effect{Die: 8}},
	{Playbook: WouldBeHero, Name: "Big Damn Hero",
		Does: "A first leap to protect is a 10+. 1 Readiness gives a foe's damage disadvantage"},
	{Playbook: WouldBeHero, Name: "Something to Remember Me By", Does: "Striking back deals 1d4 more", CounterStrike: dice.Of(1, 4, 0)},

	{Name: "Magnet", Does: "1 Readiness draws magic to you"},
	{Name: "Sigil of Authority",
		Does:   "Paying a villager's cost can hold Authority. It helps to Persuade followers, and 1 has one take your hit",
		Grants: Grant{Track: Authority, Max: 3}},

	{List: InsertPicks, Name: "hardier", Effect: Effect{HP: 4}},
	{List: InsertPicks, Name: "hide", Effect: Effect{Armor: 1}},
	{List: InsertPicks, Name: "agility", Effect: Effect{Armor: 1}},
	{List: InsertPicks, Name: "talons", Does: "d6 damage", Effect: Effect{Die: 6}},
	{List: InsertPicks, Name: "mighty", Effect: Effect{Damage: 2, Tags: []string{"forceful"}}},
	{List: InsertPicks, Name: "savage", Effect: Effect{Tags: []string{"messy", "1 piercing"}}},

	{List: CrewFeatures, Name: veteranCrew, Pick: "+2 HP", Effect: Effect{HP: 2}},
	{List: CrewFeatures, Name: veteranCrew, Pick: "+2 HP again", Effect: Effect{HP: 2}},
	{List: CrewFeatures, Name: veteranCrew, Pick: "d8", Effect: Effect{Die: 8}},
	{List: CrewFeatures, Name: veteranCrew, Pick: "2 tags", Does: "2 more tags", MorePicks: 2},
	{List: CrewFeatures, Name: veteranCrew, Pick: "2 tags again", Does: "2 more tags", MorePicks: 2},
	{List: CrewFeatures, Name: heroes, Pick: Exceptional, Does: "A tag that applies adds +2", Tag: Exceptional},
	{List: CrewFeatures, Name: heroes, Pick: "inured to terror", Does: "Terror does not make them balk"},
	{List: CrewFeatures, Name: heroes, Pick: "+4 HP", Effect: Effect{HP: 4}},
	{List: CrewFeatures, Name: heroes, Pick: "+4 HP again", Effect: Effect{HP: 4}},
	{List: CrewFeatures, Name: heroes, Pick: "larger die", Effect: Effect{Steps: 1}, LargestDie: 10},
	{List: CrewFeatures, Name: heroes, Pick: "larger die again", Effect: Effect{Steps: 1}, LargestDie: 10},

	{List: CompanionFeatures, Name: specimen, Pick: "2 picks", Does: "2 more picks", MorePicks: 2},
	{List: CompanionFeatures, Name: specimen, Pick: "2 picks again", Does: "2 more picks", MorePicks: 2},
	{List: CompanionFeatures, Name: legend, Pick: Exceptional, Does: "A tag that applies adds +2", Tag: Exceptional},
	{List: CompanionFeatures, Name: legend, Pick: "+4 HP, +1 armor", Effect: Effect{HP: 4, Armor: 1}},
	{List: CompanionFeatures, Name: legend, Pick: "+4 HP, +1 armor again", Effect: Effect{HP: 4, Armor: 1}},
	{List: CompanionFeatures, Name: legend, Pick: "a unique trait", Does: "Write it among their special qualities"},

	{List: FollowerQualities, Name: "Does not eat", Does: "Takes no supplies in camp", Bends: DoesNotEat,
		Signs: "not eat, never eats, no food, need to eat, need food"},
	{List: FollowerQualities, Name: "Does not heal by rest", Does: "Only healing by hand restores HP", Bends: NoHealingByRest,
		Signs: "regain hp, regains hp, recover hp, not heal, never heals"},
	{List: FollowerQualities, Name: "Steady guard", Does: "+1 Readiness on a 7+ to Defend", Readiness: 1, Signs: "readiness"},
	{List: FollowerQualities, Name: "Never gains Loyalty", Does: "Paying their cost earns none", Bends: NeverGainsLoyalty,
		Signs: "gain loyalty, gains loyalty, no loyalty"},
	{List: FollowerQualities, Name: "Soul-shared", Does: "Never gains Loyalty, and leaves when the last is spent",
		Bends: NeverGainsLoyalty | LeavesWithLastLoyalty},
	{List: FollowerQualities, Name: "Bark-skinned", Does: "2 armor, while they touch the earth", WornArmor: 2},

	{List: Afflictions, Name: "Nagging doubts", Does: "Disadvantage on your own moves, until you confide in someone",
		Mode: dice.Disadvantage, MissOn: "we-happy-few"},
}

const (
	unstoppable = "Unstoppable"
	precaution  = "Precaution"
)
