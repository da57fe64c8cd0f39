// Synthetic copy, written for Gleaner's demo. No such newspapers, towns or events ever existed.

export const TITLES = ["The Synthetic Courier", "The Imaginary Gazette", "The Specimen Herald"];

export interface Poem {
  title: string;
  /** Each stanza's lines are parted by slashes. */
  stanzas: string[];
}

export const POEMS: Poem[] = [
  {
    title: "THE GLEANER.",
    stanzas: [
      "The reapers all have left the hill,/The wagons creak away,/But one goes up the furrow still/To keep the end of day.",
      "She stoops for what the sickle spared,/An ear, and then an ear;/So little is the portion shared,/And yet it feeds the year.",
      "O ye who count your harvest in/By cartload and by stack,/Leave something for the empty bin,/And do not call it back.",
    ],
  },
  {
    title: "THE NIGHT FERRY.",
    stanzas: [
      "A lantern swings upon the pier,/The tide is running low,/And all the voices that I hear/Are those of long ago.",
      "The boatman neither sings nor speaks,/But leans upon his oar,/While, softly as the rowlock creaks,/We draw away from shore.",
      "I ask him not how wide the stream,/Nor what the fare may be;/I only watch one window gleam,/And know it shines for me.",
      "Then pull, old friend, the hour is late,/The stars are growing few;/A hand is lifting up the gate,/And I am overdue.",
    ],
  },
  {
    title: "FIRST SNOW.",
    stanzas: [
      "It came without a word last night,/When every door was fast,/And turned the blackest chimney white,/And hushed the mill at last./The orchard wears a borrowed bloom,/The pump a bishop's hat,/And wonder sits in every room,/Excepting with the cat.",
      "By noon the carts will churn it brown,/By dusk it will be rain;/But for an hour our sooty town/Was newly made again.",
    ],
  },
  {
    title: "TO AN OLD CLOCK.",
    stanzas: [
      "For sixty years upon the stair/Thou hast not missed a beat,/Though dark has turned to silver hair,/And slow the flying feet.",
      "The same for wedding as for wake/Thy patient hammer fell;/Whatever news the day might break,/Thou hadst but one to tell.",
      "Teach me, when I am wound no more,/And all my chimes are done,/To stand as upright by the door,/With face toward the sun.",
    ],
  },
  {
    title: "IN MEMORY.",
    stanzas: [
      "Put by the needle and the thread,/Draw in the empty chair;/The kindest words were never said,/And now she is not there.",
      "Yet plant the border as she planned,/And when the spring is green,/We still shall trace her quiet hand/In every row between.",
    ],
  },
];

export const HEADINGS = [
  "LOCAL INTELLIGENCE.",
  "FROM THE COAST.",
  "THE TOWN MEETING.",
  "RURAL AFFAIRS.",
  "LATEST BY THE MAIL.",
  "THE NEW BRIDGE.",
];

export const SENTENCES = [
  "The committee met on Tuesday evening at the school house, and sat until a late hour without coming to any decision.",
  "We are informed that the road by the lower mill is again passable for loaded teams.",
  "A quantity of wool, said to be the largest ever brought to this market, was sold on Saturday at a small advance.",
  "The weather continues cold for the season, and our farmers begin to be uneasy about their fruit.",
  "It is to be hoped that the proper authorities will give the matter their early attention.",
  "The packet was detained two days by fog, but landed all her passengers in good health.",
  "No blame is attached to the driver, who did all that a man could do to stop the horses.",
  "Subscribers who are in arrears will oblige us by calling at this office before the first of the month.",
  "After some remarks from the chair it was voted to lay the question on the table.",
  "The loss is put at four hundred dollars, of which about one half is covered by insurance.",
  "A correspondent asks why the lamps on the common are never lighted, and we confess that we cannot tell him.",
  "The lecture was well attended, and was heard to the end with every mark of satisfaction.",
  "Work on the eastern pier will be resumed as soon as the water falls.",
  "Those who remember the freshet of ten years ago will need no further warning.",
];

export const GOODS = ["Flour", "Rye meal", "Oats", "Butter", "Cheese", "Tallow", "Wool", "Hay", "Salt pork", "Apples"];
