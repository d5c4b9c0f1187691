package rules

import (
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

// Culture is one of the peoples whose names the book describes.
type Culture string

// Stonetop is the culture of the PCs' own village.
const Stonetop Culture = "stonetop"

type people struct {
	names.Choice
	home  string
	given []string
}

var peoples = []people{
	{names.Choice{Value: string(Stonetop), Label: "Stonetop", Hint: "Welsh"}, "Stonetop", strings.Fields(`
		Aled Alun Aneirin Angharad Arwel Bedwyr Bethan Branwen Cadfan Catrin Ceinwen Ceri Dafydd Delyth Dilys Dyfan Efa Eirlys
		Elen Eluned Emrys Enfys Geraint Gethin Glenys Gruffudd Gwenllian Gwilym Hefin Heledd Huw Hywel Ianto Idwal Iestyn Iolo
		Lleucu Llinos Mabli Madog Meinir Meirion Myfanwy Nerys Nesta Olwen Osian Owain Pedr Rhodri Rhys Sioned Tegwen Tudur`)},
	{names.Choice{Value: "marshedge", Label: "Marshedge", Hint: "Irish"}, "Marshedge", strings.Fields(`
		Ailbhe Áine Aisling Aodh Aoife Bláthnaid Brendan Bríd Cathal Caoimhe Cian Ciara Clodagh Colm Conall Cormac Dáire Declan
		Deirdre Dervla Diarmuid Donal Éamon Eithne Emer Eoin Fergal Fiachra Fintan Fionnuala Gráinne Íde Lorcan Maeve Muireann
		Niall Niamh Nuala Odhrán Oisín Oona Orla Róisín Ruairí Sadhbh Senan Sinéad Sorcha Tadhg Tiernan`)},
	{names.Choice{Value: "hillfolk", Label: "Hillfolk", Hint: "Breton and French, clipped"}, "the Steplands", clipped(strings.Fields(`
		Adrien Alban Anatol Aziliz Armel Arzhur Aubin Azenor Bertrand Brendan Corentin Denez Edern Elouan Enora Erwan Firmin Gaspard
		Gaston Gildas Goulven Gurvan Gwendal Gwenvred Herve Isabel Jakez Joris Judikael Katell Konan Lucien Madalen Maelys Marcel
		Margot Marzhin Meriadeg Morvan Nolwenn Padrig Paskal Perrine Riwal Rozenn Servane Solenn Sylvain Tiphaine Tristan Tugdual Yvon`))},
	{names.Choice{Value: "manmarch", Label: "Manmarchers", Hint: "Germanic"}, "the Manmarch", strings.Fields(`
		Adalbert Adelheid Alaric Almut Ansgar Arnulf Bernhard Berthold Brunhild Burkhard Dagmar Dietlind Dietrich Eberhard Eckhart
		Edeltraud Ermengard Frauke Friedhelm Gerlind Gernot Gertrud Gisela Gudrun Gunther Hartmut Hedwig Heike Helmut Hildegard
		Hiltrud Ingeborg Irmgard Kunigunde Leopold Lothar Mechthild Meinrad Norbert Odilia Otmar Reinhild Roswitha Rudiger
		Sieglinde Sigmund Ulrich Volker Walburga Wolfram`)},
	{names.Choice{Value: "barrier-pass", Label: "Barrier Pass", Hint: "Tibetan and Nepali"}, "Barrier Pass", strings.Fields(`
		Choden Chogyal Dechen Dekyi Dolkar Dolma Dorje Gyaltsen Jampa Jamyang Jigme Kalsang Kunga Lhakpa Lhamo Lobsang Migmar
		Namgyal Ngawang Norbu Nyima Palden Pasang Pema Phuntsok Rinchen Samten Sangye Sonam Tashi Tenzin Thubten Tsering Wangmo
		Yangchen Yeshe Anjali Bimala Binod Bishal Dipak Gita Kamala Manju Nabin Prakash Sabita Sarita Sujan Sunita`)},
	{names.Choice{Value: "south", Label: "Southerners", Hint: "Greek, Hebrew, Persian and Arabic"}, "the south", strings.Fields(`
		Alexios Chryssa Damianos Despina Eleni Evander Kallisto Kosmas Leandros Nikandros Phaedra Stavros Theodora Xanthe
		Avigail Baruch Devorah Eitan Gideon Hadassah Malka Menashe Naomi Oren Shoshana Tamar Yoav Zev
		Ardeshir Azadeh Bahram Dariush Farzaneh Golnar Kaveh Mahsa Mehrdad Parisa Roshanak Shirin Siavash Sohrab
		Amal Basim Dalia Faris Ghada Hakim Jamila Khalid Layla Nasir Rania Samira Tariq Zaynab`)},
}

// lastVowels finds the last run of vowels in a name that has an earlier one.
var lastVowels = regexp.MustCompile(`(?i)^(.*[aeiouy][^aeiouy]+)[aeiouy]+([^aeiouy]*)$`)

// clipped says names as the Hillfolk do, without their last vowel: Erwan is Erwn, and Nolwenn is Nolwn.
func clipped(given []string) []string {
	for i, name := range given {
		if parts := lastVowels.FindStringSubmatch(name); parts != nil {
			given[i] = parts[1] + string(slices.Compact([]rune(parts[2])))
		}
	}
	return given
}

// Choices lists the cultures, each with the languages that its names come from.
func (Culture) Choices() []names.Choice {
	choices := make([]names.Choice, len(peoples))
	for i, p := range peoples {
		choices[i] = p.Choice
	}
	return choices
}

// people falls back on Stonetop, where most NPCs are from.
func (c Culture) people() people {
	return peoples[max(slices.IndexFunc(peoples, func(p people) bool { return p.Value == string(c) }), 0)]
}

// Home returns where the culture's people live.
func (c Culture) Home() string { return c.people().home }

// Names returns the culture's given names.
func (c Culture) Names() []string { return slices.Clone(c.people().given) }

// CultureOf returns the culture of someone from this home, or none if it is some other place.
func CultureOf(home string) Culture {
	for _, p := range peoples {
		if names.Same(home, p.home) || names.Same(home, p.Label) {
			return Culture(p.Value)
		}
	}
	return ""
}
