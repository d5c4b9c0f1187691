// Package action rolls moves and deals harm: orders, blows, Readiness, fates, and all that is still owed.
package action

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("roll", command.Anyone, roll, "Roll a move, or any dice").WithExample("dice:+1").BestEffort(),

		command.Slash("follower order", command.Leader, orderFollower, "Order Followers: roll a move for them").WithExample("follower:Bryn move:Seek Insight tag:sharp-eyed"),
		OrderButton.On(command.Leader, orderFollower),
		orderForm.Route(),

		command.Slash("follower send", command.Leader, send, "Send them on an errand, to be rolled later").WithExample("follower:Bryn task:watch the ford"),
		errandButton.On(command.Anyone, rollErrand),
		tellButton.On(command.GM, tellErrand),

		command.Slash("follower balk", command.GM, balk, "They hesitate, and their leader must answer").WithExample("follower:Bryn reason:fear"),
		balkForm.Route(),
		answerButton.On(command.Anyone, answerBalk),

		command.Slash("move", command.Anyone, move, "Make your own character's move").WithExample("move:Persuade stat:+1"),
		moveButton.On(command.Anyone, move),
		moveForm.Route(),

		adjustButton.On(command.Anyone, adjust),
		advantageButton.On(command.Anyone, takeAdvantage),
		burnButton.On(command.Anyone, burnBrightly),
		loreButton.On(command.GM, offerLore),
		edgeButton.On(command.Anyone, takeEdge),
		groundButton.On(command.Leader, sayGround).Remedies(rules.AnswerGround, "The question is in /pending."),
		singleOutButton.On(command.GM, singleOut),
		spotlightForm.Route(),

		command.Board(struggleBoard, drawStruggle),
		rescueButton.On(command.Anyone, startRescue),
		rescueForm.Route(),

		command.Slash("harm", command.Anyone, harm, "Deal damage to anyone with HP").WithExample("target:Bryn amount:d6"),
		command.Slash("heal", command.Anyone, heal, "Restore HP").WithExample("target:Bryn amount:3").
			Remedies(rules.FixByHand, "/harm and /heal can put the numbers right.").
			Remedies(rules.HealOrRuleFit, "/heal or /follower status can change that."),
		woundForm.Route(),

		applyButton.On(command.Anyone, applyHarm),
		armorMenu.On(command.Anyone, pickArmor),
		correctButton.On(command.GM, correctHarm),

		dealButton.On(command.Anyone, dealDamage),
		strikeBackButton.On(command.GM, foeStrikesBack),
		easyBlowButton.On(command.Leader, dealEasyBlow),
		strikeForm.Route(),

		fateButton.On(command.GM, pickFate),
		rollFateButton.On(command.Leader, rollFate),
		openFateButton.On(command.Anyone, openFate).ReadOnly(),

		command.Slash("readiness", command.Leader, readiness, "Spend or set Readiness").WithExample("who:Wardens set:3"),
		ReadinessButton.On(command.Leader, readiness),
		guardButton.On(command.Anyone, guardAgainst),
		guardForm.Route(),
		balkedButton.On(command.Leader, spendForBalk),

		command.Slash("pending", command.Anyone, showPending, "Open errands, balks, damage and fates").ReadOnly().
			Remedies(rules.SeePending, "/pending shows what is still open.").
			Remedies(rules.SettleFate, "Settle it in /pending, or heal them, before they retire.").
			Remedies(rules.PickCasualties, "/pending leads to it."),
		PendingButton.On(command.Anyone, turnPending).ReadOnly(),
		openTaskButton.On(command.Anyone, openTask).ReadOnly(),
		openRollButton.On(command.Anyone, openRoll).ReadOnly(),
		dismissButton.On(command.Anyone, dismiss),

		command.Slash("monster attack", command.GM, monsterAttack, "Roll a monster's damage, and offer to apply it").WithExample("monster:Bog lurker target:Bryn"),
		AttackButton.On(command.GM, monsterAttack),
	}
}
