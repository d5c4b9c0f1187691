package bot

import "stonetop-bot/bot/command"

func castRoutes() []command.Route {
	return []command.Route{
		command.Slash("npc create", command.GM, createNPC, "Make an NPC; a name is enough").Like("name:Hefin occupation:beekeeper traits:sleepwalks"),
		command.Slash("npc inspire", command.GM, inspire, "Draw a name, a trait, impressions and questions to ask").Like("culture:marshedge"),
		command.Slash("npc show", command.Anyone, showNPC, "Show an NPC's card, or list them").ReadOnly(),
		command.Slash("npc edit", command.GM, editNPC, "Change or delete an NPC").Like("npc:Nesta"),
		command.Slash("npc post", command.GM, postNPC, "Show the table an NPC's name, traits and impressions").Like("npc:Nesta"),
		command.Slash("npc say", command.GM, say, "Speak as an NPC, follower or monster").Like("who:Bryn text:We are being followed."),
		npcBuilder.Route(),
		inspireForm.Route(),
		editNPCButton.On(command.GM, editNPC),
		postNPCButton.On(command.GM, postNPC),
		sayButton.On(command.GM, say),
		npcListButton.On(command.Anyone, listNPCs).ReadOnly(),
		npcMenu.On(command.Anyone, pickNPC).ReadOnly(),

		command.Slash("convert", command.GM, convert, "Make someone a follower, member, NPC, monster or threat").Like("who:Bryn into:member group:Wardens"),
		convertButton.On(command.GM, convert),
		convertForm.Route(),

		command.Slash("threat show", command.GM, showThreat, "Show a threat's write-up, or list them").ReadOnly(),
		command.Slash("threat edit", command.GM, editThreat, "Write anyone up as a threat, or change or remove that").Like("who:Bog lurker"),
		threatForm.Route(),
		editThreatButton.On(command.GM, editThreat),
		threatListButton.On(command.GM, listThreats).ReadOnly(),
		threatMenu.On(command.GM, pickThreat).ReadOnly(),
	}
}
