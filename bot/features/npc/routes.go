// Package npc makes NPCs, and shows them to the table.
package npc

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("npc create", command.GM, createNPC,
			"Make an NPC; a name is enough").WithExample("name:Hefin occupation:beekeeper traits:sleepwalks"),
		command.Slash("npc edit", command.GM, editNPC, "Change or delete an NPC").WithExample("npc:Nesta"),
		newButton.On(command.GM, newNPC),
		npcBuilder.Route(),
		editNPCButton.On(command.GM, editNPC),

		command.Slash("npc inspire", command.GM, inspire,
			"Draw a name, a trait, impressions and questions to ask").WithExample("culture:marshedge"),
		inspireForm.Route(),

		command.Slash("npc show", command.Anyone, showNPC, "Show an NPC's card, or list them").ReadOnly(),
		command.Slash("npc post", command.GM, postNPC, "Show the table an NPC's name, traits and impressions").WithExample("npc:Nesta"),
		postNPCButton.On(command.GM, postNPC),
		npcListButton.On(command.Anyone, listNPCs).ReadOnly(),
		npcMenu.On(command.Anyone, pickNPC).ReadOnly(),

		homeMenuButton.On(command.GM, pickHome).ReadOnly(),
		cardButton.On(command.GM, redrawCard(false)).ReadOnly(),
		moreButton.On(command.GM, redrawCard(true)).ReadOnly(),
	}
}
