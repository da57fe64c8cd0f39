import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect, useState } from "react";
import type { Box } from "../../src/formats/format.ts";
import { api, credentials, succeeded } from "../api/client.ts";
import { Problem } from "./states.tsx";

export interface PictureOf {
  /** The page's key. */
  page: number;
  /** The most pixels on its longer side. */
  side: number;
  box?: Box;
}

export function pictureAddress({ box, ...query }: PictureOf): string {
  return `/api${api.picture.$path({ query: { ...query, box: box && [box.x, box.y, box.w, box.h].join() } })}`;
}

/** A browser opens six connections to a server. Pictures take turns on half, so that a verdict never queues behind them. */
const lanes: Promise<unknown>[] = Array(3).fill(Promise.resolve());

/** The browser's cache keeps it, so this also fetches ahead. */
export function fetchPicture(of: PictureOf, signal?: AbortSignal): Promise<Blob> {
  const picture = (lanes.shift() as Promise<unknown>).then(async () =>
    (await succeeded(fetch(pictureAddress(of), { headers: credentials(), signal }))).blob(),
  );
  lanes.push(picture.catch(() => {}));
  return picture;
}

/** An image that only a request with the visitor's secret can get. */
export function Picture({ of, alt }: { of: PictureOf; alt: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["lasting", "picture", pictureAddress(of)],
    queryFn: ({ signal }) => fetchPicture(of, signal),
    gcTime: 30_000,
  });
  const [source, setSource] = useState<string>();
  useLayoutEffect(() => {
    const address = data && URL.createObjectURL(data);
    setSource(address);
    return () => URL.revokeObjectURL(address ?? "");
  }, [data]);
  return source ? <img src={source} alt={alt} /> : <Problem of={error} />;
}
