import type { Page } from "../format.ts";
import { children, descendants, type Element } from "../xml/tree.ts";

export interface MetsFile {
  addresses: string[];
  /** All that tells what the file is: its groups' uses, its own, its media type and its name. */
  hints: string;
}

/** Each list starts with the best kind of file. */
const TEXTS = [/alto/, /page\+xml|pagexml|ocr-d.*\.xml$/, /[/.+]xml\b/, /hocr|html/, /text\/plain|\.txt$/, /[/.]pdf\b/];
const IMAGES = [/jp2|jpx/, /\.(?:tiff?|png|jpe?g)$|image\//, /[/.]pdf\b/];
const SMALL_IMAGE = /thumb|preview|teaser|\bmin\b/;
const LARGE_IMAGE = /\bmax\b|master|original|ocr-d-img\s/;

export function metsFiles(mets: Element): Map<string, MetsFile> {
  const files = new Map<string, MetsFile>();
  const visit = (element: Element, uses: string): void => {
    const { ID, USE = "", MIMETYPE = "" } = element.attributes;
    if (element.name === "file") {
      const addresses = children(element, "FLocat").flatMap(
        ({ attributes }) => attributes.href ?? attributes.LOCREF ?? [],
      );
      files.set(ID, { addresses, hints: `${uses} ${USE} ${MIMETYPE} ${addresses[0]}`.toLowerCase() });
    }
    for (const inner of children(element)) visit(inner, `${uses} ${USE}`.slice(-200));
  };
  for (const section of descendants(mets, "fileSec")) visit(section, "");
  return files;
}

export function rankedLinks(files: MetsFile[]): NonNullable<Page["links"]> {
  const ranked = (kinds: RegExp[], candidates: MetsFile[]): string[] => [
    ...new Set(
      kinds.flatMap((kind) => candidates.filter(({ hints }) => kind.test(hints)).flatMap((file) => file.addresses)),
    ),
  ];
  const isImage = ({ hints }: MetsFile): boolean => /\simage\/|\.(?:jp2|tiff?|png|jpe?g)$/.test(hints);
  const size = ({ hints }: MetsFile): number => (SMALL_IMAGE.test(hints) ? -1 : Number(LARGE_IMAGE.test(hints)));
  const texts = files.filter((file) => !isImage(file));
  const images = files.filter((file) => !texts.includes(file) || file.hints.includes("pdf"));
  // In a workspace that keeps every stage of its OCR, the last is the finished one.
  return {
    texts: ranked(TEXTS, texts.reverse()),
    images: ranked(
      IMAGES,
      images.sort((one, other) => size(other) - size(one)),
    ),
  };
}
