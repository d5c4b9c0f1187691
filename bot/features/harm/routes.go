// Package harm deals damage and heals it: blows, Readiness, and the fates of those who fall.
package harm

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("harm", command.Anyone, harm, "Deal damage to anyone with HP, or to several").WithExample("target:Bryn amount:d6"),
		command.Slash("heal", command.Anyone, heal, "Restore HP").WithExample("target:Bryn amount:3").
			Remedies(rules.FixByHand, "/harm and /heal can put the numbers right.").
			RemediesFor(rules.HealOrRuleFit, "/heal or /follower status can change that.", Heal),
		woundButton.On(command.Anyone, askWound),
		woundForm.Route(),
		result.ApplyButton.On(command.Anyone, apply),
		result.ArmorMenu.On(command.Anyone, pickArmor),
		result.CorrectButton.On(command.GM, correct),
		result.AddButton.On(command.Anyone, addToBlow),
		additionForm.Route(),
		result.AimButton.On(command.Anyone, aimBlow),
		aimForm.Route(),

		result.DealButton.On(command.Anyone, dealDamage),
		result.DamageModeButton.On(command.Anyone, favorDamage),
		result.FoeReplyButton.On(command.GM, foeStrikesBack),
		easyBlowButton.On(command.Leader, dealEasyBlow),
		command.Slash("monster attack", command.GM, foeAttacks, "A monster or a hazard deals its damage").
			WithExample("monster:Bog lurker target:Bryn"),
		attackButton.On(command.GM, foeAttacks),
		strikeForm.Route(),
		result.FateButton.On(command.GM, pickFate),

		command.Slash("readiness", command.Leader, readiness, "Spend or set Readiness").WithExample("who:Wardens set:3"),
		readinessButton.On(command.Leader, readiness),
		result.GuardButton.On(command.Anyone, guardAgainst),
		guardForm.Route(),
		balkedButton.On(command.Leader, spendForBalk),
		result.GroundButton.On(command.Leader, sayGround),
	}
}
