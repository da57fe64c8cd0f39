import type { ReactNode } from "react";
import type { Place } from "../../src/review/excerpts.ts";
import type { BookPreview } from "../review/subject.ts";

interface StripProps {
  preview: BookPreview;
  /** How far along the reader is, from 0 to 1. */
  at: number;
  /** Where a search has hit. */
  hits?: readonly number[];
  onGo: (place: Place) => void;
}

const STEPS = 96;
const across = (along: number): string => `${100 * along}%`;

/** The whole book from left to right, high where the model sees the genre. */
export function Strip({ preview: { strip, excerpts }, at, hits = [], onGo }: StripProps): ReactNode {
  const highest = Math.max(0, ...strip.map(({ score }) => score));
  const lowest = Math.min(0, ...strip.map(({ score }) => score));
  const go = (along: number): void => {
    const within = Math.min(0.999, Math.max(0, along));
    onGo(strip.findLast((stretch) => stretch.along <= within) ?? { page: -1, start: 0, along: within });
  };
  const step = 1 / (strip.length || STEPS);
  return (
    <div
      className="strip"
      data-weighed={strip.length > 0}
      role="slider"
      tabIndex={0}
      aria-label="Place in the book"
      aria-valuenow={Math.round(100 * at)}
      onClick={({ clientX, currentTarget }) => {
        const { left, width } = currentTarget.getBoundingClientRect();
        go((clientX - left) / width);
      }}
      onKeyDown={({ key }) => {
        const target = { ArrowLeft: at - step / 2, ArrowRight: at + 1.5 * step, Home: 0, End: 1 }[key];
        if (target !== undefined) go(target);
      }}
    >
      <div className="stretches">
        {strip.map(({ along, score }) => (
          <span
            key={along}
            data-speaks={score > 0}
            style={{ height: across(0.06 + (0.94 * (score - lowest)) / (highest - lowest || 1)) }}
          />
        ))}
      </div>
      {hits.length === 0 && excerpts.map(({ along }) => <b key={along} style={{ left: across(along) }} />)}
      {[...new Set(hits.map((along) => along.toFixed(3)))].map((along) => (
        <i key={along} style={{ left: across(Number(along)) }} />
      ))}
      <u style={{ left: across(at) }} />
    </div>
  );
}
