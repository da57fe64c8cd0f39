import type { Genre } from "../../labels/genres.ts";

const paper = (name: string): string =>
  `${name} on hashed words and word pairs of the text alone, without titles, as in Rörden et al. 2019`;

const RANDOM = "a baseline that scores at random";

/** What each model is, by what its genre is judged by. It follows "The … model is". */
const MODELS: Record<Genre["evidence"], Record<string, string>> = {
  words: {
    default:
      "Gleaner’s own: a ridge regression on each book’s most distinctive word stems, the catalogue’s title, the opening " +
      "words and word pairs, the lengths of the lines and latent themes. Subject headings were not used. Unread books " +
      "served as weak counterexamples, and stems that look like misreadings counted less. A book with one stretch " +
      "strongly of the genre was moved up, and where a part of a book was marked, the model learned from that part alone",
    bayes: paper("multinomial naive Bayes"),
    svm: paper("a linear support vector machine"),
    logistic: paper("logistic regression"),
    mlp: paper("a multilayer perceptron"),
    random: RANDOM,
  },
  shape: {
    default:
      "Gleaner’s own: a small convolutional network that judges each line of a column by its shape and that of its " +
      "neighbours. It sees neither words nor titles",
    aida: "a network on the margins and line spacing of blurred snippets, after Lorang, Soh et al",
    random: RANDOM,
  },
  lines: {
    default:
      "Gleaner’s own: ridge regressions on the words of a page, the shape of its lines, how passages open and close, " +
      "and the page’s place in its book, with a built-in network for verse. It does not see the catalogue’s titles",
    random: RANDOM,
  },
};

/** Rankings that were made before there was an example to learn from. */
const STARTS: Record<string, string> = {
  "default from a definition":
    "Some proposals were ranked by their likeness to the genre’s definition, with no example.",
  "default from a passage": "Some proposals were ranked by their likeness to a sample passage.",
};

/** Labels that came from elsewhere may name a model that this release does not have. */
export function describeModel(genre: Genre, name: string): string {
  if (Object.hasOwn(STARTS, name)) return STARTS[name];
  const models = MODELS[genre.evidence];
  return Object.hasOwn(models, name)
    ? `The ${name} model is ${models[name]}.`
    : `The model “${name}” is not one of Gleaner’s.`;
}
