import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect, useState } from "react";
import type { Box } from "../../src/formats/format.ts";
import { api, credentials, succeeded } from "../link/client.ts";
import { Problem } from "./empty.tsx";

export interface PictureOf {
  id: string;
  page: number;
  /** The most pixels on its longer side. */
  side: number;
  box?: Box;
}

export function pictureAddress({ box, ...query }: PictureOf): string {
  return api.picture.$path({ query: { ...query, box: box && [box.x, box.y, box.w, box.h].join() } });
}

/** The browser's cache keeps it, so this also fetches ahead. */
export async function fetchPicture(of: PictureOf, signal?: AbortSignal): Promise<Blob> {
  return (await succeeded(fetch(pictureAddress(of), { headers: credentials(), signal }))).blob();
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
