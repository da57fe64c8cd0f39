import type { Genre } from "../../labels/genres.ts";

const paper = (name: string): string =>
  `${name} on hashed words and word pairs of the text alone, without titles, as in Rörden et al. 2019`;

const RANDOM = "a baseline that scores at random";

/** What each model is, by what its genre is judged by. It follows "The … model is". */
const MODELS: Record<Genre["evidence"], Record<string, string>> = {
  words: {
    default:
      "Gleaner’s own: a linear model, fitted by ridge regression to the verdicts, with unlabelled books as weak " +
      "counterexamples. It sees the first six letters of the words of the text, of its opening and of the catalogue’s " +
      "title, and the lengths of its lines, but no other catalogue field",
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
      "Gleaner’s own: it weighs the words and the shape of each line, and scores a page by its best run of lines. " +
      "It does not see the catalogue’s titles",
    random: RANDOM,
  },
};

/** Labels that came from elsewhere may name a model that this release does not have. */
export function describeModel(genre: Genre, name: string): string {
  const models = MODELS[genre.evidence];
  return Object.hasOwn(models, name)
    ? `The ${name} model is ${models[name]}.`
    : `The model “${name}” is not one of Gleaner’s.`;
}
