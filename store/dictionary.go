package store

import "github.com/klauspost/compress/s2"

// dictionary holds what records most often say. They are too short to pack well on their own.
// It is part of the format: any change to it makes every stored record unreadable. A new field need not be in it.
var dictionary = s2.MakeDict([]byte(
	`{"campaigns":[{"id":1,"line":1,"name":"Stonetop","gms":[{"id":"1","user":"GM"}],"channels":["1"]}],"default":1,"last_id":1}`+
		`{"id":1,"entry":1,"used":{"98":{"records":1,"bytes":1},"105":{"records":1,"bytes":1},"106":{"records":1,"bytes":1},`+
		`"108":{"records":1,"bytes":1}},"held":{"1":1}}`+
		`{"form":"build-follower","owner":"1","data":{"before":{"id":0,"name":""},"now":{},"step":1}}`+
		`{"id":1,"kind":"tracker","subject":1,"channel":"1","message":"1","pin":true}`+
		`{"id":1,"started":"20","packs":[{"being":1,"foes":[{"number":1,"hp":1,"status":"down"},{"number":2,"hp":1,"hidden":true}],`+
		`"last_number":1}]}{"number":1,"title":"","started":"20","ended":"20"}`+
		`"harm":{"by":{"id":"1","user":""},"from":[{"being":1}],"move_roll":1,"cause":"",`+
		`"damage_tags":["hand","reach","forceful","messy"],`+
		`"hits":[{"being":1,"number":1,"fight":1,"roll":{"dice":"d6","faces":[1]},"piercing":1,"stopped":1,"lost":1,"left":1}]}}`+
		`"move":"defy-danger","being":1,"ordered":true,"tag":"","base":1,"targets":[{"being":1}],"faces":[1,1],"harms":[1]}`+
		`"persona":{"pronouns":"","occupation":"","traits":[""],"impressions":[""],"picture":"https://","portrait":"pic"}`+
		`"private":{"home":"","notes":""},"lore":{"tactics":[""],"interesting":"","useful":""},"known":{"seen":true,"facts":["looks"]}`+
		`"role":"pc","pc":{"player":{"id":"1","user":""},"level":1,"xp":1,"scores":{"CHA":0,"CON":0,"DEX":0,"INT":0,"STR":0,"WIS":0}}`+
		`"members":[{"number":1,"name":"","hp":6},{"number":2,"hp":6}],"readiness":1,`+
		`"gear":{"items":[{"item":"","slots":1,"item_tags":[""]}],`+
		`"supplies":1},"qualities":[""],"moves":[""],"description":"","armor_source":"","role":"npc"`+
		`{"id":1,"name":"","role":"monster","tags":["group","horde","solitary","large"],"instinct":"to ",`+
		`"stats":{"max_hp":6,"armor":1,"attacks":[{"dice":"d8","tags":["close"]}]},`+
		`"build":{"organization":"group","size":"medium","protection":"hide","resilience":"able","danger":"capable",`+
		`"plans":[{"traits":["close"]}]},"body":{"hp":6}}`+
		`{"id":1,"name":"","role":"follower","tags":[""],"instinct":"to ",`+
		`"stats":{"max_hp":6,"armor":0,"attacks":[{"name":"","dice":"d6",`+
		`"tags":["near"]}]},"build":{"printed":{"hit_points":true,"protection":true,"damage":true}},"body":{"hp":6},`+
		`"follower":{"leader":{"id":"1","user":""},"cost":"","loyalty":0,"paid":"20"}}`+
		`{"id":1,"being":1,"who":"","at":"20","session":1,"by":{"id":"1","user":""},"deed":"paid","from":0,"to":1,"reason":"fear",`+
		`"note":"","paid_before":"20"}`+
		`[{"record":"b1","before":{"follower":{"loyalty":0},"id":1,"role":"follower"},"after":{"follower":{"loyalty":1,"paid":"20"},`+
		`"id":1,"role":"follower"}},{"record":"l1"},{"record":"b1"}]`+
		`{"kind":"roll","being":1,"audience":"gm","text":": added as a monster"},{"kind":"change","audience":"table","routine":true,`+
		`"text":": imported as a follower: HP 1 → 0; 1 damage"}`+
		`{"id":1,"at":"20","by":{"id":"1","user":""},"events":[{"kind":"change","being":1,"audience":"table",`+
		`"text":": Loyalty 0 → 1 (cost paid)"}],"touched":["b1/follower/loyalty","b1/follower/paid",`+
		`"b1/body/hp","f0/packs/1/foes/1/hp"],"patches":1}`,
), nil)
