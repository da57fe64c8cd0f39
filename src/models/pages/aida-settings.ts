import { UsageError } from "../../basics/errors.ts";
import { AIDA_SETTINGS, type AidaSettings } from "../../image/aida/model.ts";
import { type Genre, genreNamed } from "../../labels/genres.ts";
import type { Project } from "../../project/project.ts";

const MOST_HIDDEN = 256;

export function aidaSettings(project: Project, genre: Genre): AidaSettings {
  return { ...AIDA_SETTINGS, ...JSON.parse(project.setting(`aida ${genre.key}`) ?? "{}") };
}

export function checkAidaSettings({ hidden, rate, momentum }: AidaSettings): void {
  if (!(Number.isInteger(hidden) && hidden >= 1 && hidden <= MOST_HIDDEN)) {
    throw new UsageError(`Give --hidden as a whole number from 1 to ${MOST_HIDDEN}.`);
  }
  if (!(rate > 0 && rate <= 10)) throw new UsageError("Give --rate as a number above 0 and up to 10.");
  if (!(momentum >= 0 && momentum < 1)) throw new UsageError("Give --momentum as a number from 0 to below 1.");
}

/** Changes the network that `--model aida` trains for a genre, in every command. Returns the settings in force. */
export function setAidaSettings(
  project: Project,
  genreName: string,
  changes: Partial<AidaSettings> = {},
): AidaSettings {
  const genre = genreNamed(project, genreName);
  const old = aidaSettings(project, genre);
  const { hidden = old.hidden, rate = old.rate, momentum = old.momentum } = changes;
  const settings = { hidden, rate, momentum };
  checkAidaSettings(settings);
  project.saveSetting(`aida ${genre.key}`, JSON.stringify(settings));
  return settings;
}
