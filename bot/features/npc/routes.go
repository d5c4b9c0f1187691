// Package npc makes and voices NPCs, and writes up threats.
package npc

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("npc create", command.GM, createNPC, "Make an NPC; a name is enough").WithExample("name:Hefin occupation:beekeeper traits:sleepwalks"),
		command.Slash("npc edit", command.GM, editNPC, "Change or delete an NPC").WithExample("npc:Nesta"),
		npcBuilder.Route(),
		editNPCButton.On(command.GM, editNPC),

		command.Slash("npc inspire", command.GM, inspire, "Draw a name, a trait, impressions and questions to ask").WithExample("culture:marshedge"),
		inspireForm.Route(),

		command.Slash("npc show", command.Anyone, showNPC, "Show an NPC's card, or list them").ReadOnly(),
		command.Slash("npc post", command.GM, postNPC, "Show the table an NPC's name, traits and impressions").WithExample("npc:Nesta"),
		postNPCButton.On(command.GM, postNPC),
		npcListButton.On(command.Anyone, listNPCs).ReadOnly(),
		npcMenu.On(command.Anyone, pickNPC).ReadOnly(),

		command.Slash("npc say", command.GM, say, "Speak as an NPC, follower or monster").WithExample("who:Bryn text:We are being followed."),
		sayButton.On(command.GM, say),

		command.Slash("threat show", command.GM, showThreat, "Show a threat's write-up, or list them").ReadOnly(),
		command.Slash("threat edit", command.GM, EditThreat, "Write anyone up as a threat, or change or remove that").WithExample("who:Bog lurker"),
		threatForm.Route(),
		editThreatButton.On(command.GM, EditThreat),
		threatListButton.On(command.GM, listThreats).ReadOnly(),
		threatMenu.On(command.GM, pickThreat).ReadOnly(),
	}
}
