import type { Task } from "../../basics/task.ts";
import type { KnownItem } from "../../catalogue/content-identity.ts";
import {
  addOtherDigest,
  identicalItems,
  isIdentical,
  itemsWithOtherDigest,
  knownItems,
  namesakesOf,
} from "../../catalogue/content-identity.ts";
import { addName } from "../../catalogue/item-ids.ts";
import type { PageFingerprint } from "../../content/page-fingerprint.ts";
import { carryBox, pageLikeness, storeFingerprint } from "../../content/page-fingerprint.ts";
import type { StoredPage } from "../../content/stored-pages.ts";
import { addPage, numberPastEnd, storedPages } from "../../content/stored-pages.ts";
import { fingerprintsOfItem } from "../../content/take-fingerprints.ts";
import { fingerprintsOfTextPages } from "../../content/text-page-fingerprints.ts";
import type { Box } from "../../formats/format.ts";
import { changeBetween } from "../../import/records/recognise-records.ts";
import { randomId } from "../../project/digest.ts";
import type { Project } from "../../project/project.ts";
import { textLikeness } from "../../text/text-sketch.ts";
import { regionAt } from "../../units/regions.ts";
import { unitKindOf } from "../../units/unit-kinds.ts";
import type { Genre } from "../genres.ts";
import type { Target } from "../label.ts";
import type { TargetName } from "../targets.ts";
import { pageForBox, passageTarget } from "../targets.ts";
import { parseContentCell, parsePageContentCell } from "./label-content.ts";

/** A unit as another project names it. */
export interface ForeignUnit {
  id: string;
  title?: string;
  content: string;
  page?: number;
  pageContent?: string;
}

/** Finds the items and pages that another project speaks of. Content that is not here gets a place to wait in. */
export class ContentLocator {
  readonly #project: Project;
  readonly #genre: Genre;
  /** The genre counts pages of text, not scans. */
  readonly #isText: boolean;
  /** The fingerprints of pages here that had to be looked at, by item and number. */
  readonly #looked = new Map<number, Map<number, PageFingerprint>>();
  readonly #items = new Map<string, KnownItem>();

  constructor(project: Project, genre: Genre) {
    this.#project = project;
    this.#genre = genre;
    this.#isText = unitKindOf(genre).pages === "text_pages";
  }

  /** Does all that needs the scans, so that `locate` can run inside a transaction. */
  async prepare(units: readonly ForeignUnit[], task: Task): Promise<void> {
    for (const unit of units) {
      task.signal?.throwIfAborted();
      if (!unit.pageContent || !/^c~/.test(unit.content) || !/^p~/.test(unit.pageContent)) continue;
      const item = this.#byContent(unit);
      const candidates = item ? [item] : this.#namesakes(unit).filter(({ sketch }) => !sketch);
      for (const candidate of candidates) {
        const all = storedPages(this.#project, candidate.key, { isText: this.#isText }).flatMap(
          ({ key, number, isLost }) => (key && !isLost ? number : []),
        );
        for (const numbers of [[unit.page ?? 1], all]) {
          if (!this.#pageIn(candidate, unit)) await this.#lookAt(candidate.key, numbers, task);
        }
        if (!item && this.#pageIn(candidate, unit)) this.#items.set(keyOf(unit), candidate);
      }
    }
  }

  async #lookAt(item: number, numbers: number[], task: Task): Promise<void> {
    const looked = this.#looked.get(item) ?? new Map<number, PageFingerprint>();
    const lacking = numbers.filter((number) => !looked.has(number));
    const take = this.#isText ? fingerprintsOfTextPages : fingerprintsOfItem;
    const taken = lacking.length > 0 ? await take(this.#project, item, lacking, task) : undefined;
    for (const number of lacking) looked.set(number, taken?.get(number) ?? {});
    this.#looked.set(item, looked);
  }

  /** The key of the item, if it is in the project. */
  itemOf(unit: ForeignUnit): number | undefined {
    const item = this.#byContent(unit);
    return item?.removed ? undefined : item?.key;
  }

  /** The key of the item, or of the place in which it waits. */
  locateItem(unit: ForeignUnit): number {
    return (this.#byContent(unit) ?? this.#addAbsent(unit)).key;
  }

  /** `isHere` is false for content that waits. */
  locate(unit: ForeignUnit, { box, passage }: Pick<TargetName, "box" | "passage"> = {}): Target & { isHere: boolean } {
    const genre = this.#genre;
    const item = this.#byContent(unit) ?? this.#addAbsent(unit);
    const isHere = item.removed !== "absent";
    if (passage) return { ...passageTarget(this.#project, genre, item.key, passage), isHere };
    const place = unitKindOf(genre).choosePage(() => this.#locatePage(item, unit, box));
    if (box) pageForBox(genre, place?.page ?? null);
    return { item: item.key, page: null, region: null, ...place, isHere };
  }

  #locatePage(item: KnownItem, unit: ForeignUnit, box?: Box): Omit<Target, "item"> {
    const project = this.#project;
    const isHere = item.removed !== "absent";
    const theirs = unit.pageContent ? parsePageContentCell(unit.pageContent) : undefined;
    const found = this.#pageIn(item, unit);
    const number = found?.number ?? (isHere ? numberPastEnd(project, item.key, item.pages ?? 0) : (unit.page ?? 1));
    const page =
      found?.key ??
      addPage(project, item.key, { number, hasLayout: false, isText: this.#isText }, isHere ? "page" : "item");
    const ours = found?.fingerprint ?? theirs;
    if (ours) storeFingerprint(project, { item: item.key, number, page }, ours);
    const isRescan = theirs && ours && JSON.stringify(theirs) !== JSON.stringify(ours);
    // Scaling there and back may move a box by a pixel, and must not make two of it.
    const slack = isRescan ? Math.ceil((ours.size?.width ?? 0) / (theirs.size?.width ?? 1)) + 1 : 0;
    const region = box && regionAt(project, page, isRescan ? carryBox(box, theirs, ours) : box, slack).key;
    return { page, region: region ?? null };
  }

  #namesakes({ id }: ForeignUnit): KnownItem[] {
    // The other project may have had to lengthen the id.
    const names = new Set([
      id,
      id.replace(/~\d+$/, ""),
      id.slice(id.indexOf("-") + 1),
      id.slice(id.lastIndexOf("-") + 1),
    ]);
    return [...names].flatMap((name) => namesakesOf(this.#project, name));
  }

  #byContent(unit: ForeignUnit): KnownItem | undefined {
    const project = this.#project;
    const known = this.#items.get(keyOf(unit));
    if (known) return known;
    const content = parseContentCell(unit.content);
    const { digest, sketch, otherDigests } = content;
    // Two volumes may have one record, so a record speaks only where one side has nothing else.
    const withDigest = (other: string): KnownItem[] =>
      [...knownItems(project, "digest = ?", other), ...itemsWithOtherDigest(project, other)].filter(
        (item) => !other.startsWith("record ") || !digest || !item.digest,
      );
    const isVersion = (item: KnownItem): boolean =>
      digest && item.digest
        ? !!sketch && !!item.sketch && textLikeness(sketch, item.sketch) > 0
        : !!unit.title && !!item.title && Number.isFinite(changeBetween({ title: unit.title }, { title: item.title }));
    const searches = [
      (): KnownItem[] => (digest ? identicalItems(project, content) : []),
      (): KnownItem[] => (digest ? itemsWithOtherDigest(project, digest) : []),
      (): KnownItem[] => otherDigests.flatMap(withDigest),
      (): KnownItem[] => this.#namesakes(unit).filter(isVersion),
    ];
    const fit = ({ id, title, removed }: KnownItem): number =>
      4 * Number(!removed) + 2 * Number(id === unit.id) + Number(title === unit.title);
    for (const search of searches) {
      const [item] = search().sort((one, other) => fit(other) - fit(one));
      if (!item) continue;
      // The user has said that another item is its new version.
      const successor =
        item.removed &&
        knownItems(
          project,
          "all_items.key = (SELECT to_item FROM hand_overs WHERE hand_overs.item = ? AND page = 0)",
          item.key,
        ).at(0);
      return this.#items.set(keyOf(unit), successor || item).get(keyOf(unit));
    }
    return undefined;
  }

  #pageIn(item: KnownItem, { page: number = 1, content, pageContent }: ForeignUnit): StoredPage | undefined {
    const looked = this.#looked.get(item.key);
    const pages = storedPages(this.#project, item.key, { isText: this.#isText })
      .filter(({ key }) => key !== null)
      .map((page) => ({
        ...page,
        fingerprint: page.fingerprint ?? (page.isLost ? undefined : looked?.get(page.number)),
      }));
    const [numbered] = pages
      .filter((page) => page.number === number)
      .sort((one, other) => Number(one.isLost) - Number(other.isLost));
    // The digest of a book of separate scans does not fix their order.
    const isFixed =
      isIdentical(item, parseContentCell(content)) &&
      numbered?.isLost === false &&
      numbered.image?.version === undefined &&
      !item.removed;
    if (!pageContent || isFixed) return numbered;
    const theirs = parsePageContentCell(pageContent);
    const likeness = ({ fingerprint }: StoredPage): number => (fingerprint ? pageLikeness(theirs, fingerprint) : 0);
    const distance = (page: StoredPage): number => Math.abs(page.number - number);
    return pages
      .filter((page) => likeness(page) > 0)
      .sort((one, other) => likeness(other) - likeness(one) || distance(one) - distance(other))[0];
  }

  /** A removed item that comes to life, with its labels, when its content is imported. */
  #addAbsent(unit: ForeignUnit): KnownItem {
    const project = this.#project;
    const { digest, checksum, sketch, otherDigests } = parseContentCell(unit.content);
    const key = project.database.run(
      "INSERT INTO all_items (id, name, title, digest, checksum, removed) VALUES (?, ?, ?, ?, ?, 'absent')",
      ...[randomId("a"), unit.id, unit.title ?? null, digest, checksum],
    );
    project.database.run("UPDATE all_items SET id = name || '~' || key WHERE key = ?", key);
    project.database.run("INSERT INTO item_details (item, own, fields, sketch) VALUES (?, '{}', '{}', ?)", key, sketch);
    addName(project, key, unit.id, { secondary: true });
    for (const other of otherDigests) addOtherDigest(project, key, other);
    const [item] = knownItems(project, "all_items.key = ?", key);
    this.#items.set(keyOf(unit), item);
    return item;
  }
}

function keyOf({ id, content }: ForeignUnit): string {
  return `${content} ${id}`;
}
