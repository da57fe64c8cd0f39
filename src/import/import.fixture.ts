import { join } from "node:path";
import { scratchFolder, scratchProject } from "../../test/gleaner.fixture.ts";
import { itemText } from "../content/item-text.ts";
import { importSources } from "./import-sources.ts";

/** A project beside `files`, with short ways to import some of them and to see what came of it. */
export function collection(files) {
  const folder = scratchFolder(files);
  const project = scratchProject();
  const notices = [];
  return {
    folder,
    project,
    notices,
    add: (paths = ["."], options = {}) =>
      importSources(
        project,
        paths.map((path) => join(folder, path)),
        { detectLanguage: false, ...options },
        { onNotice: (notice) => notices.push(notice) },
      ),
    items: () =>
      project.database
        .all("SELECT id, title, year, date, pages, has_text FROM items ORDER BY key")
        .map((item) => ({ ...item })),
    ids: () => project.database.all("SELECT id FROM items ORDER BY key").map(({ id }) => id),
    images: () =>
      project.database
        .all("SELECT image ->> 'location' AS location FROM pages ORDER BY key")
        .map(({ location }) => location?.replace(folder, "").replaceAll("\\", "/")),
    text: (id, page) => itemText(project, id, { page }),
  };
}
