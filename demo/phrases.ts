/** Sentence patterns for made-up books. Each {slot} is filled from WORDS. */
export const GENRES = {
  travel: {
    subject: "Voyages and travels",
    titles: [
      "A journey from {place} to {place}",
      "Travels in {land}",
      "A voyage to {land}",
      "Letters from {land}",
      "Eleven months among the people of {land}",
      "Remarks made on the road to {place}",
    ],
    sentences: [
      "We left {place} on the {day} of {month}, and rode {number} leagues before the {weather} overtook us.",
      "Our guide assured us that the {landscape} could be passed in {number} hours, in which he was much mistaken.",
      "The inn at {place} afforded nothing but {food} and a bed of straw, for which we paid {number} crowns.",
      "On the {day} we weighed anchor, and by evening the {landscape} of {land} had sunk astern.",
      "The inhabitants of this province live chiefly upon {food}, and are {quality} toward strangers.",
      "I climbed the {landscape} above the town, whence I could trace our whole road back to {place}.",
      "Having hired fresh mules, we crossed the {landscape} and arrived at {place} very wet and hungry.",
      "The {weather} detained us {number} days in the harbour, which I spent in drawing the coast.",
      "At the frontier our baggage was searched, and my journal narrowly escaped the fire.",
    ],
  },
  history: {
    subject: "History",
    titles: [
      "The history of {land}",
      "Annals of the city of {place}",
      "An account of the late war in {land}",
      "The reign of the dukes of {place}",
    ],
    sentences: [
      "In the {day} year of his reign the duke laid siege to {place}, which held out {number} months.",
      "The council of {place}, being {quality}, refused the tax, and the province rose in arms.",
      "The army marched {number} leagues through the {landscape}, and lost a third of its horse to the {weather}.",
      "By the treaty signed in {month}, {land} gave up the harbour and all claim to the {landscape}.",
      "The old chronicles disagree upon the cause, but all allow that the famine followed.",
      "The inhabitants were reduced to {food}, yet the garrison would not hear of surrender.",
      "His successor, a {quality} prince, restored the charter and rebuilt the walls.",
    ],
  },
  sermon: {
    subject: "Sermons",
    titles: [
      "A sermon preached at {place}",
      "The duty of {virtue}",
      "The soul's voyage to its haven",
      "A discourse upon {virtue}",
    ],
    sentences: [
      "Consider, my brethren, how little {virtue} avails the heart that will not repent.",
      "The text sets before us {number} duties, of which I shall speak in their order.",
      "We are all pilgrims upon this road, and the {weather} falls alike on the just and the unjust.",
      "Let the {quality} sinner ask his conscience what answer he will make at the last.",
      "Grace is not bought with {food} nor with gold, but is freely given to the humble.",
      "I come now to the application, and beseech this congregation to practise {virtue}.",
    ],
  },
  novel: {
    subject: "Fiction",
    titles: [
      "The heiress of {place}",
      "The orphan, or {virtue} rewarded",
      "The adventures of a {quality} gentleman",
      "The travels of a shilling",
    ],
    sentences: [
      '"You are very {quality}, sir," said she, and turned to the window to hide her tears.',
      "The letter lay unopened {number} days, for her aunt had hidden it in the workbox.",
      'He started from his chair. "Then she is gone to {place}," cried he, "and I am undone!"',
      "Nothing could exceed the {virtue} with which our heroine bore this new misfortune.",
      "The {weather} beat upon the casement while the captain told her the secret of her birth.",
      "They were married in {month}, and the whole parish dined upon {food}.",
    ],
  },
  husbandry: {
    subject: "Agriculture",
    titles: ["The complete farmer of {land}", "Directions for keeping {food}", "A calendar for the kitchen garden"],
    sentences: [
      "Sow in {month}, in drills {number} inches apart, and guard the seedlings from the {weather}.",
      "Land that lies near the {landscape} wants lime, and should rest every {day} year.",
      "To keep {food} through the winter, take salt and vinegar, and stop the jar close.",
      "A {quality} farmer will mend his hedges before he thinks of enlarging his flock.",
      "The dung should be turned {number} times, and spread before the ground is ploughed.",
    ],
  },
};

export const COMMON_SENTENCES = [
  "Of this I shall have more to say in its proper place.",
  "It was the {day} of {month}, and the {weather} had not yet ceased.",
  "The reader will judge for himself whether this was {quality} or no.",
  "Much has been written of {place}, and little of it with care.",
  "There were {number} of them in all, as near as could be told.",
];

export const WORDS: Record<string, string[]> = {
  land: [
    "Norrowland",
    "Esterania",
    "the Pale Islands",
    "the Amber Coast",
    "Marrenia",
    "the Sundered Provinces",
    "Tolmark",
  ],
  day: ["second", "fourth", "seventh", "ninth", "twelfth", "fifteenth", "twentieth"],
  month: ["January", "March", "April", "June", "August", "September", "November"],
  number: ["two", "three", "five", "six", "eight", "eleven", "fourteen", "twenty"],
  weather: ["rain", "snow", "fog", "hail", "east wind", "frost", "thunder"],
  landscape: ["mountains", "marshes", "cliffs", "forest", "heath", "sands", "hills"],
  food: ["barley bread", "salt fish", "chestnuts", "goat's cheese", "dried figs", "onions"],
  quality: ["proud", "prudent", "idle", "generous", "obstinate", "civil", "careless"],
  virtue: ["patience", "charity", "constancy", "temperance", "humility", "gratitude"],
};

/** Each {place} is one part from each list, so that no two books visit the same towns. */
export const PLACE_PARTS = [
  "Or Vel Car Tes Mar Sen Ald Quil Dra Hal Bris Om Fen Gor Lun Pem Ros Thal Ur Wen Yar Zel Kir Nor".split(" "),
  "a e i o u an en in or ul ar is ov el um ith".split(" "),
  "say mouth dun wick mere gate haven brey ford holm stead vale ness by ton ley moor shaw".split(" "),
];
