import { renameSync } from "node:fs";
import { join } from "node:path";
import { listItems } from "../src/catalogue/items.ts";
import { csvText } from "../src/formats/table/spreadsheet-text.ts";
import { exportLabels, LABEL_COLUMNS } from "../src/labels/files/export-labels.ts";
import { importLabels } from "../src/labels/files/import-labels.ts";
import { addGenre, genreNamed } from "../src/labels/genres.ts";
import { addLabel } from "../src/labels/record.ts";
import { standings } from "../src/labels/verdicts.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { describeUnits } from "../src/units/units.ts";
import { scratchFolder, scratchProject, writeFiles } from "./gleaner.fixture.ts";

const FORMAT_1_COLUMNS = LABEL_COLUMNS.slice(0, LABEL_COLUMNS.indexOf("genre"));

/** A project with the genre `travel` beside `files`, and short ways to handle both. */
export function study(files, genreOptions = {}) {
  const folder = scratchFolder(files);
  const project = scratchProject(folder);
  addGenre(project, "travel", genreOptions);
  const notices = [];
  const task = { onNotice: (notice) => notices.push(notice) };
  const within = (paths) => paths.map((path) => join(folder, path));
  const importText = (text, { genre = "travel", ...options } = {}) => {
    writeFiles(folder, { "labels.csv": text });
    return importLabels(project, genre, join(folder, "labels.csv"), options, task);
  };
  return {
    ...{ folder, project, notices, importText },
    load: (sources, catalogues = [], options = {}) =>
      importCollection(
        project,
        within(sources),
        { catalogues: within(catalogues), detectLanguage: false, ...options },
        task,
      ),
    /** Takes pairs of an old and a new path. */
    move(...paths) {
      for (let at = 0; at < paths.length; at += 2) renameSync(...within(paths.slice(at, at + 2)));
    },
    ids: () => listItems(project).map(({ id }) => id),
    label: (id, verdict, { genre = "travel", ...more } = {}) => addLabel(project, genre, { id, verdict, ...more }),
    merge: (other, { asFormat1 = false, from = "travel", ...options } = {}) =>
      importText(csvText(exportLabels(other.project, from), asFormat1 ? FORMAT_1_COLUMNS : LABEL_COLUMNS), options),
    verdicts(name = "travel") {
      const genre = genreNamed(project, name);
      const settled = [...standings(project, genre)];
      const described = describeUnits(
        project,
        genre,
        settled.map(([unit]) => unit),
      );
      return Object.fromEntries(settled.map(([, { verdict }], at) => [described[at].id, verdict]));
    },
  };
}
