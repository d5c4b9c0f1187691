package bot

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// Routes lists every command, control and live message, under the file that holds it. /help and the reference follow its order.
func Routes() []command.Route {
	return []command.Route{
		// roll.go
		command.Slash("roll", command.Anyone, roll, "Roll a move, or any dice").WithExample("dice:+1").BestEffort(),

		// follower_create.go
		command.Slash("follower create", command.Anyone, createFollower, "Build a follower or a group").WithExample("name:Tegan tags:healer, eager cost:praise").
			Remedies(rules.MakeGroup, "/follower create with members makes one."),
		command.Slash("follower edit", command.Leader, editFollower, "Change or delete a follower").WithExample("follower:Bryn"),
		followerBuilder.Route(),
		editFollowerButton.On(command.Leader, editFollower),

		// follower_order.go
		command.Slash("follower order", command.Leader, orderFollower, "Order Followers: roll a move for them").WithExample("follower:Bryn move:Seek Insight tag:sharp-eyed"),
		orderButton.On(command.Leader, orderFollower),
		orderForm.Route(),

		// follower_show.go
		command.Slash("follower show", command.Anyone, showFollower, "Show a follower's card, or list them all").WithExample("follower:Bryn").ReadOnly(),

		// follower_roster.go
		command.Slash("follower roster", command.Leader, showRoster, "Name, add and remove a group's members").WithExample("follower:Wardens"),
		rosterButton.On(command.Leader, showRoster),
		rosterForm.Route(),
		enlistButton.On(command.Leader, enlist),
		enlistForm.Route(),
		removeButton.On(command.Leader, removeMember),

		// follower_member.go
		nameButton.On(command.Leader, nameMember),
		editMemberButton.On(command.Leader, editMember),
		memberForm.Route(),

		// follower_send.go
		command.Slash("follower send", command.Leader, send, "Send them on an errand, to be rolled later").WithExample("follower:Bryn task:watch the ford"),
		errandButton.On(command.Anyone, rollErrand),

		// follower_balk.go
		command.Slash("follower balk", command.GM, balk, "They hesitate, and their leader must answer").WithExample("follower:Bryn reason:fear"),
		balkForm.Route(),
		answerButton.On(command.Anyone, answerBalk),

		// follower_status.go
		command.Slash("follower status", command.Leader, setStatus, "Retire, return, set a fate or a condition").WithExample("follower:Moss condition:limping").
			Remedies(rules.BringBack, "/follower status brings them back.").
			Remedies(rules.RuleFit, "with /follower status."),
		statusButton.On(command.Leader, setStatus),
		statusForm.Route(),

		// follower_transfer.go
		command.Slash("follower transfer", command.Leader, transfer, "Hand them to another leader, or the party").WithExample("follower:Moss party:true"),
		transferButton.On(command.Leader, transfer),
		transferForm.Route(),

		// loyalty.go
		command.Slash("loyalty pay", command.Leader, payLoyalty, "Strengthen Your Bond: pay their cost for +1 Loyalty").WithExample("follower:Bryn").
			Remedies(rules.PayCost, "with /loyalty pay."),
		command.Slash("loyalty spend", command.Leader, spendLoyalty, "Spend 1 Loyalty to have them obey").WithExample("follower:Bryn reason:fear"),
		command.Slash("loyalty set", command.Leader, setLoyalty, "Set Loyalty, for a playbook move or a ruling").WithExample("follower:Bryn value:2"),
		payButton.On(command.Leader, payLoyalty),
		payForm.Route(),
		spendButton.On(command.Leader, spendLoyalty),
		spendForm.Route(),
		overruleButton.On(command.GM, overrule),

		// loyalty_board.go
		command.Slash("loyalty board", command.Anyone, showBoard, "Everyone's Loyalty, cost and last payment"),
		command.Board(loyaltyBoard, drawLiveBoard),
		boardButton.On(command.Anyone, turnBoard).ReadOnly(),
		boardMenu.On(command.Anyone, openFromBoard).ReadOnly(),

		// loyalty_history.go
		command.Slash("loyalty history", command.Anyone, showLedger, "Each payment and spend by session, with a chart").WithExample("follower:Bryn").ReadOnly(),
		ledgerButton.On(command.Anyone, turnLedger).ReadOnly(),

		// move.go
		command.Slash("move", command.Anyone, move, "Make your own character's move").WithExample("move:Persuade stat:+1"),
		moveButton.On(command.Anyone, move),
		moveForm.Route(),

		// adjust.go
		adjustButton.On(command.Anyone, adjust),
		advantageButton.On(command.Anyone, takeAdvantage),
		burnButton.On(command.Anyone, burnBrightly),
		loreButton.On(command.GM, offerLore),

		// struggle.go
		command.Board(struggleBoard, drawStruggle),
		rescueButton.On(command.Anyone, startRescue),
		rescueForm.Route(),

		// character.go
		command.Slash("character set", command.Anyone, setCharacter, "Make or change your character, which is optional").WithExample("name:Gwil cha:1 hp:18 damage:d8"),
		command.Slash("character show", command.Anyone, showCharacter, "Show a character's card").ReadOnly(),
		editCharacterButton.On(command.Leader, editCharacter),
		characterBuilder.Route(),

		// harm.go
		command.Slash("harm", command.Anyone, harm, "Deal damage to anyone with HP").WithExample("target:Bryn amount:d6"),
		command.Slash("heal", command.Leader, heal, "Restore HP").WithExample("target:Bryn amount:3").
			Remedies(rules.FixByHand, "/harm and /heal can put the numbers right.").
			Remedies(rules.HealOrRuleFit, "/heal or /follower status can change that."),
		woundForm.Route(),

		// harm_apply.go
		applyButton.On(command.Anyone, applyHarm),
		armorMenu.On(command.Anyone, pickArmor),
		correctButton.On(command.GM, correctHarm),

		// strike_start.go
		dealButton.On(command.Anyone, dealDamage),
		strikeBackButton.On(command.GM, foeStrikesBack),
		easyBlowButton.On(command.Leader, dealEasyBlow),
		strikeForm.Route(),

		// fate.go
		fateButton.On(command.GM, pickFate),
		rollFateButton.On(command.Leader, rollFate),
		openFateButton.On(command.Anyone, openFate).ReadOnly(),

		// readiness.go and readiness_spend.go
		command.Slash("readiness", command.Leader, readiness, "Spend or set Readiness").WithExample("who:Wardens set:3"),
		readinessButton.On(command.Leader, readiness),
		guardButton.On(command.Anyone, guardAgainst),
		guardForm.Route(),
		balkedButton.On(command.Leader, spendForBalk),

		// gear.go
		command.Slash("gear", command.Leader, gear, "Outfit, load, ammo and supplies").WithExample("follower:Wardens add:spear, supplies"),
		gearButton.On(command.Leader, gear),
		gearForm.Route(),

		// rest.go
		command.Slash("rest", command.Anyone, rest, "Recover, Make Camp or Convalesce").WithExample("kind:convalesce who:all"),
		restForm.Route(),

		// pending.go and pending_owed.go
		command.Slash("pending", command.Anyone, showPending, "Open errands, balks, damage and fates").ReadOnly().
			Remedies(rules.SeePending, "/pending shows what is still open.").
			Remedies(rules.SettleFate, "Settle it in /pending, or heal them, before they retire.").
			Remedies(rules.PickCasualties, "/pending leads to it."),
		pendingButton.On(command.Anyone, turnPending).ReadOnly(),
		openTaskButton.On(command.Anyone, openTask).ReadOnly(),
		openRollButton.On(command.Anyone, openRoll).ReadOnly(),
		dismissButton.On(command.Anyone, dismiss),

		// monster_build.go
		command.Slash("monster build", command.GM, buildMonster, "Build a monster from the book's tables").WithExample("name:Grey boar size:large traits:hand, strong"),
		command.Slash("monster edit", command.GM, editMonster, "Change or delete a monster").WithExample("monster:Bog lurker"),
		monsterBuilder.Route(),
		editMonsterButton.On(command.GM, editMonster),

		// monster_show.go, monster_list.go and monster_dice.go
		command.Slash("monster show", command.Anyone, showMonster, "Show a monster's card, or list them").WithExample("monster:Bog lurker").ReadOnly(),
		monsterTextButton.On(command.GM, monsterText).ReadOnly(),
		bestiaryButton.On(command.Anyone, listMonsters).ReadOnly(),
		openMonsterMenu.On(command.Anyone, openMonster).ReadOnly(),
		moveDiceMenu.On(command.GM, rollMoveDice).BestEffort(),

		// monster_post.go
		command.Slash("monster post", command.GM, postMonster, "Show the table a monster").WithExample("monster:Bog lurker"),
		postMonsterButton.On(command.GM, postMonster),
		revealForm.Route(),

		// monster_attack.go
		command.Slash("monster attack", command.GM, monsterAttack, "Roll a monster's damage, and offer to apply it").WithExample("monster:Bog lurker target:Bryn"),
		attackButton.On(command.GM, monsterAttack),

		// import.go
		command.Slash("import", command.Anyone, importBlocks, "Bring in stat blocks, pasted or from a file"),
		pasteModal.On(command.Anyone, importPaste),
		importForm.Route(),

		// fight_add.go
		command.Slash("fight add", command.GM, addFoes, "Put foes into the fight, or start one").WithExample("monster:Reed imp count:6"),
		addFoesButton.On(command.GM, addFoes),
		arrivalForm.Route(),

		// fight_show.go and fight_tracker.go
		command.Slash("fight show", command.Anyone, showFight, "The fight; the GM sees the numbers").
			Remedies(rules.RemoveFoes, "Remove some in /fight show."),
		showFightButton.On(command.Anyone, showFight),
		foesForm.Route(),
		command.Board(trackerBoard, drawTracker),

		// fight_exchange.go
		command.Slash("fight exchange", command.GM, exchange, "Group against group, in one roll each").
			Remedies(rules.CountAfresh, "Count afresh in /fight exchange starts a new battle."),
		exchangeButton.On(command.GM, exchange),
		battleForm().Route(),

		// fight_end.go
		command.Slash("fight end", command.GM, endFight, "End the fight and sum it up"),
		endFightButton.On(command.GM, endFight),
		standDownButton.On(command.Anyone, standDown),

		// npc_build.go
		command.Slash("npc create", command.GM, createNPC, "Make an NPC; a name is enough").WithExample("name:Hefin occupation:beekeeper traits:sleepwalks"),
		command.Slash("npc edit", command.GM, editNPC, "Change or delete an NPC").WithExample("npc:Nesta"),
		npcBuilder.Route(),
		editNPCButton.On(command.GM, editNPC),

		// npc_inspire.go
		command.Slash("npc inspire", command.GM, inspire, "Draw a name, a trait, impressions and questions to ask").WithExample("culture:marshedge"),
		inspireForm.Route(),

		// npc_show.go
		command.Slash("npc show", command.Anyone, showNPC, "Show an NPC's card, or list them").ReadOnly(),
		command.Slash("npc post", command.GM, postNPC, "Show the table an NPC's name, traits and impressions").WithExample("npc:Nesta"),
		postNPCButton.On(command.GM, postNPC),
		npcListButton.On(command.Anyone, listNPCs).ReadOnly(),
		npcMenu.On(command.Anyone, pickNPC).ReadOnly(),

		// npc_say.go
		command.Slash("npc say", command.GM, say, "Speak as an NPC, follower or monster").WithExample("who:Bryn text:We are being followed."),
		sayButton.On(command.GM, say),

		// convert.go
		command.Slash("convert", command.GM, convert, "Make someone a follower, member, NPC, monster or threat").WithExample("who:Bryn into:member group:Wardens"),
		convertButton.On(command.GM, convert),
		convertForm.Route(),

		// threat.go
		command.Slash("threat show", command.GM, showThreat, "Show a threat's write-up, or list them").ReadOnly(),
		command.Slash("threat edit", command.GM, editThreat, "Write anyone up as a threat, or change or remove that").WithExample("who:Bog lurker"),
		threatForm.Route(),
		editThreatButton.On(command.GM, editThreat),
		threatListButton.On(command.GM, listThreats).ReadOnly(),
		threatMenu.On(command.GM, pickThreat).ReadOnly(),

		// session.go and session_review.go
		command.Slash("session start", command.GM, startSession, "Start a session with a recap").WithExample("title:Into the fen"),
		command.Slash("session end", command.GM, endSession, "Sum up the session, then review each follower"),
		recapButton.On(command.Anyone, turnRecap).ReadOnly(),
		reviewButton.On(command.GM, turnReview).ReadOnly(),
		reviseButton.On(command.GM, revise),
		partButton.On(command.GM, askParting).ReadOnly(),

		// campaign.go
		command.Slash("campaign show", command.Anyone, showCampaign, "Show the GM, Prosperity and what the campaign holds").ReadOnly(),
		command.Slash("campaign gm", command.Manager, nameGM, "Name the GM"),
		command.Slash("campaign set", command.GM, setCampaign, "Set Prosperity, or rename the campaign").WithExample("prosperity:1").
			Remedies(rules.RenameCampaign, "/campaign set renames one."),

		// campaign_link.go. These concern another campaign than the channel's, so they check its rights themselves.
		command.Slash("campaign new", command.Manager, newCampaign, "Start another campaign in this server").WithExample("name:Marshedge"),
		command.Slash("campaign link", command.Anyone, linkCampaign, "GM: play a campaign in this channel or category").WithExample("campaign:Stonetop"),
		command.Slash("campaign unlink", command.Anyone, unlinkCampaign, "GM: take away this channel's or category's link").
			Remedies(rules.LinkCategory, "Link a whole category instead, after /campaign unlink."),
		linkButton.On(command.Anyone, linkCampaign),

		// campaign_export.go and campaign_import.go
		command.Slash("campaign export", command.GM, exportCampaign, "Download the whole campaign as one file").ReadOnly(),
		command.Slash("campaign import", command.GM, importCampaign, "Replace the campaign with an export").WithExample("file:campaign.json"),
		exportButton.On(command.GM, exportCampaign).ReadOnly(),
		importCampaignButton.On(command.GM, confirmUpload),
		cancelUploadButton.On(command.GM, cancelUpload),

		// campaign_delete.go
		command.Slash("campaign delete", command.GM, askToDeleteCampaign, "Delete the campaign; it is kept for seven days").ReadOnly(),
		deleteCampaignButton.On(command.GM, deleteCampaign),
		cancelCampaignButton.On(command.Anyone, cancelCampaignChange).ReadOnly(),

		// campaign_restore.go. These check the rights of the removed campaign.
		command.Slash("campaign restore", command.Anyone, listRemoved, "GM: bring back a deleted or replaced campaign").ReadOnly(),
		removedButton.On(command.Anyone, listRemoved).ReadOnly(),
		askRestoreButton.On(command.Anyone, onRemoved(askToRestore)).ReadOnly(),
		restoreButton.On(command.Anyone, onRemoved(restoreCampaign)),
		askEraseButton.On(command.Anyone, onRemoved(askToErase)).ReadOnly(),
		eraseButton.On(command.Anyone, onRemoved(eraseCampaign)),

		// campaign_forget.go
		command.Slash("campaign forget-me", command.Anyone, askToForget, "Remove your id and name from this server's records").ReadOnly(),
		forgetButton.On(command.Anyone, forgetMe),

		// delete.go
		deleteButton.On(command.Leader, deleteBeing),

		// undo.go
		command.Slash("undo", command.Anyone, undoLast, "Undo your last change"),
		undoButton.On(command.Anyone, undo),

		// history.go
		command.Slash("history", command.Anyone, showHistory, "Look back over changes and rolls, and undo one").WithExample("who:Bryn").ReadOnly(),
		historyButton.On(command.Anyone, turnHistory).ReadOnly(),
		undoMenu.On(command.Anyone, pickUndo).ReadOnly(),

		// rules.go
		command.Slash("rules", command.Anyone, lookUpRule, "Look up any rule that the bot applies").WithExample("topic:Readiness").ReadOnly(),
		rulesButton.On(command.Anyone, turnRules).ReadOnly(),
		rulesMenu.On(command.Anyone, pickRule).ReadOnly(),

		// help.go
		command.Slash("help", command.Anyone, help, "A one-minute tour, and every command").WithExample("command:follower order").ReadOnly(),
		helpMenu.On(command.Anyone, pickHelp).ReadOnly(),
	}
}
