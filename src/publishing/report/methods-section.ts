import { html } from "hono/html";
import { groupBy } from "../../basics/collections.ts";
import { VERSION } from "../../basics/installation.ts";
import { counted } from "../../basics/wording.ts";
import { DRAWS } from "../../evaluation/curve.ts";
import { evidenceOf } from "../../models/evidence.ts";
import { whole } from "../figures.ts";
import type { ReportContents } from "./contents.ts";
import { type Markup, section } from "./exhibits.ts";

/** By the words with which the paragraph cites them. */
const REFERENCES = {
  "Lorang, Soh et al.":
    "Lorang, E., Soh, L.-K. et al. Detection of Poetic Content in Historic Newspapers through Image Analysis. Project Aida.",
  "Platt 1999":
    "Platt, J. (1999). Probabilistic outputs for support vector machines and comparisons to regularized likelihood methods. In Advances in Large Margin Classifiers, 61–74.",
  "Rörden et al. 2019":
    "Rörden, J., Gruber, D., Krickl, M. and Haslhofer, B. (2019). Identifying Historical Travelogues in Large Text Corpora Using Machine Learning. arXiv:2001.01673.",
  "Wilson 1927":
    "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. Journal of the American Statistical Association 22(158), 209–212.",
  "Yalniz et al. 2011":
    "Yalniz, I. Z., Can, E. F. and Manmatha, R. (2011). Partial duplicate detection for large book collections. Proceedings of CIKM. doi:10.1145/2063576.2063647.",
};

const listed = (names: Iterable<string>): string => new Intl.ListFormat("en-GB").format(names);

function searching({ genre, totals, rounds, samples }: ReportContents): string[] {
  const noun = genre.countedBy;
  const settings = groupBy(rounds, ({ model, by, seed, features }) =>
    [`model ${model}`, ...(by ? [`one for each ${by}`] : []), `seed ${seed}`, `features “${features}”`].join(", "),
  );
  return [
    `We sought “${genre.name}” among ${counted(totals.collection, noun)} with Gleaner ${VERSION} on Node.js ${process.versions.node},`,
    evidenceOf(genre).wording.sought,
    `We judged ${counted(totals.judged, noun)} and found ${whole(totals.found)} wanted.`,
    rounds.length > 0 ? `Ranking took ${counted(rounds.length, "round")} (${[...settings.keys()].join("; ")}).` : "",
    samples.length > 0
      ? `We drew ${listed(samples.map(({ purpose, drawn, seed }) => `${drawn.length} at random for the ${purpose === "chance" ? "chance rate" : "estimate of recall"} (seed ${seed})`))}.`
      : "",
  ];
}

function testing({ genre, evaluation, seed, by }: ReportContents): string[] {
  if (evaluation.rows.length === 0) return [];
  const models = new Set(evaluation.rows.map(({ model }) => model));
  return [
    `To test the ${models.size > 1 ? "models" : "model"} (${listed(models)}), we split the settled labels${by ? ` of each ${by}` : ""}`,
    `75 to 25 and cross-validated on five folds of the larger part, pooling the folds (seed ${seed}).`,
    evidenceOf(genre).wording.split,
    "Intervals are 95% score intervals (Wilson 1927) that count such a group once; they leave out the variation between training sets.",
    models.has("mlp") ? "The perceptron stopped on its training loss alone, after at most 200 epochs." : "",
  ];
}

function estimating({ curve, reliability, recall, agreement }: ReportContents): string[] {
  return [
    curve.rows.length > 0
      ? `Each point of the learning curve is the mean of ${DRAWS} random draws, tested on the remaining labels with weights that restore their balance.`
      : "",
    reliability.rows.length > 0
      ? "Scores became probabilities by a logistic curve on cross-validated scores (Platt 1999), whose intercept was fitted to the randomly drawn labels alone."
      : "",
    agreement.length > 0 ? "Agreement between annotators was measured before any joint decision." : "",
    recall.figures && recall.sample
      ? "What is left was estimated from a random sample of the unread, stratified by score, with a 95% gamma interval."
      : "",
  ];
}

/** A paragraph to adapt for a paper. It says only what was done in this project. */
export function methodsSection(contents: ReportContents): Markup {
  const paragraph = [searching, testing, estimating].flatMap((part) => part(contents).filter(Boolean)).join(" ");
  const cited = Object.entries(REFERENCES).filter(([citation]) => paragraph.includes(citation));
  return section(
    "Methods",
    [],
    html`<p>${paragraph}</p>`,
    html`<ul class="references">${cited.map(([, reference]) => html`<li>${reference}</li>`)}</ul>`,
  );
}
