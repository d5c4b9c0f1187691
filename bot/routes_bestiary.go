package bot

import "stonetop-bot/bot/command"

func bestiaryRoutes() []command.Route {
	return []command.Route{
		command.Slash("monster show", command.Anyone, showMonster, "Show a monster's card, or list them").Like("monster:Bog lurker").ReadOnly(),
		bestiaryButton.On(command.Anyone, listMonsters).ReadOnly(),
		openMonsterMenu.On(command.Anyone, openMonster).ReadOnly(),
		monsterTextButton.On(command.GM, monsterText).ReadOnly(),
		moveDiceMenu.On(command.GM, rollMoveDice).BestEffort(),

		command.Slash("import", command.Anyone, importBlocks, "Bring in stat blocks, pasted or from a file"),
		pasteModal.On(command.Anyone, importPaste),
		importForm.Route(),
	}
}
