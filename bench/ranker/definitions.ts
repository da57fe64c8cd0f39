import type { TuningGenre } from "./tuning-genres.ts";

// Model-written from each genre's name, before any ranking by definition had been run.
const ENGLISH: Record<string, string> = {
  "funeral sermons": "A sermon preached at the funeral of a person, or soon after the death, to comfort the mourners.",
  "election sermons":
    "A sermon preached before the governor and the assembly on the day of the annual election, on the duties of rulers.",
  "Fourth of July": "An oration delivered on the Fourth of July, the anniversary of American independence.",
  juvenile: "A book written for children or young readers, to amuse or to instruct them. Books for parents do not count.",
  "Native Americans":
    "A work about the Indians of North America: their nations and customs, and wars, treaties, missions or captivity among them.",
  Quakers: "A work by or about the Quakers, the Society of Friends, whether it defends or attacks them.",
  crime: "An account of a crime, such as a murder or a robbery, or of the confession and execution of a criminal.",
  conduct: "Advice on the conduct of life: virtue, manners, and one's duties to family and neighbours.",
  treaties: "A treaty between nations, or a work on negotiations and relations with foreign powers.",
  slavery: "A work about slavery or the slave trade, or about the enslaved Africans and their emancipation.",
  novels: "A novel: a long invented story in prose, often about love, and sometimes told in letters.",
  lives: "The life of a real person, told by another or in the person's own memoirs.",
  politics: "A pamphlet or treatise on politics and government: the constitution, taxes, parties and the rights of the people.",
  controversy: "A work of religious controversy, which defends a doctrine or answers an opponent of another church.",
  medicine: "A work on medicine: diseases and epidemics, their causes and their cure.",
  schoolbooks: "A book for use in schools, such as a grammar, a spelling book, a reader, an arithmetic or a catechism.",
  finance: "A work on money and trade: banks, paper currency, public debt and commerce.",
  addresses: "An oration or address delivered before a public audience on some occasion. Sermons do not count.",
  law: "A work on the law, a collection of statutes, or the report of a trial in court.",
  sermon: "A sermon: a discourse on a text of scripture, preached by a minister to a congregation.",
  "short stories": "A collection of short stories or tales, each complete in itself.",
  "love stories": "A novel whose main plot is the love between a man and a woman, their courtship and marriage.",
  mysteries: "A story in which a detective solves a murder or another mysterious crime.",
  adventures: "A story of adventure and danger, at sea, in the wilderness or in the American West.",
  fiction: "A novel or a story: an invented narrative in prose, with characters and dialogue.",
  poetry: "A book of poems: songs, ballads, sonnets and other verse.",
  fine_arts: "A work on the fine arts: painting, sculpture, architecture, music or the theatre as an art.",
  reference: "A work of reference, such as a dictionary, a catalogue, an almanac or a directory.",
  science: "A work on medicine, natural philosophy or technology, with observations and experiments.",
  history: "A work of history or geography: past reigns and wars, the lives of the great, and descriptions of countries.",
  religion: "A work on religion or philosophy: sermons, theology, morals and the nature of the mind.",
  letters: "A book that consists of letters, real or invented, from one correspondent to another.",
};

const BY_CORPUS: Record<string, Record<string, string>> = {
  "de-dibilit": {
    theory: "Eine Abhandlung zur Theorie der Literatur und Kunst: Ästhetik, Poetik und Kritik.",
    novel: "Ein Roman: eine lange, erfundene Erzählung in Prosa, meist in Kapiteln.",
    drama: "Ein Drama für die Bühne, Trauerspiel oder Lustspiel, in Akten und Szenen.",
    folk_tale: "Eine Sammlung von Märchen oder Sagen, wie sie im Volk erzählt werden.",
  },
  "de-pg": { fiction: "Ein Roman, eine Novelle oder eine andere erfundene Erzählung in Prosa." },
  "de-onb-ocr": {
    Egypt: "Der Bericht einer Reise nach Ägypten, an den Nil und zu seinen Altertümern.",
    Persia: "Der Bericht einer Reise nach Persien oder einer Gesandtschaft an den persischen Hof.",
  },
  adhd: { included: "A controlled trial that compares drugs for attention deficit hyperactivity disorder." },
  antipsychotics: { included: "A trial that compares atypical antipsychotic drugs in patients with schizophrenia." },
  betablockers: { included: "A randomised trial of a beta blocker that reports mortality or other health outcomes." },
  calcium: { included: "A randomised trial that compares a calcium channel blocker with another drug for hypertension or angina." },
  depression: { included: "An experiment on living animals, such as rats or mice, that uses a model of depression." },
  hypoglycemics: { included: "A trial that compares oral hypoglycemic drugs in patients with type 2 diabetes." },
  kitchenham: { included: "A systematic literature review or mapping study in software engineering." },
  opioids: { included: "A trial of long-acting opioids in patients with chronic pain that is not caused by cancer." },
  protonpump: { included: "A trial that compares proton pump inhibitors for healing reflux oesophagitis or ulcers." },
  triptans: { included: "A randomised trial that compares one triptan with another for the treatment of migraine." },
};

/** Some genres have none, since no words could define them. */
export function definitionOf({ corpus, name }: TuningGenre): string | undefined {
  return (BY_CORPUS[corpus] ?? ENGLISH)[name];
}
